/** A process that writes the backup of its first argument, and kills itself at its nth step. */
import { writeBackup } from '../engine/backup/write.ts';
import type { BackupJob } from '../engine/backup/write.ts';
import { intercept } from './calls.ts';

const [job = '', n = ''] = process.argv.slice(2);
let stepsLeft = Number(n);

function countDown(): void {
  if (--stepsLeft === 0) process.kill(process.pid, 'SIGKILL');
}

intercept(countDown);
let hasBegun = false;
await writeBackup(JSON.parse(job) as BackupJob, () => {
  // Once, in the middle of the copy.
  if (!hasBegun) countDown();
  hasBegun = true;
});
