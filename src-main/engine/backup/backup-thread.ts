/** The entry of the thread that writes one backup, so that a slow or hung disk never holds up the engine. */
import { parentPort, workerData } from 'node:worker_threads';
import { resultCodeOf } from '../../history/faults.ts';
import { Overtaken } from '../../history/snapshot.ts';
import { causeOf } from '../../system/files.ts';
import type { FromBackup, ToBackup } from './in-thread.ts';
import { writeBackup } from './write.ts';

const SQLITE_CAUSES: Readonly<Record<number, string>> = {
  10: 'the disk reported an error',
  11: 'the copy did not verify, so that disk or the history is damaged',
  13: 'the disk is full',
};

const { job, isStopped } = workerData as ToBackup;
const post = (message: FromBackup): void => parentPort?.postMessage(message);
let toldPercent = -1;

function onProgress(share: number): void {
  if (Atomics.load(isStopped, 0)) throw new Error('it was stopped');
  const percent = Math.floor(100 * share);
  if (percent !== toldPercent) post({ percent });
  toldPercent = percent;
}

async function run(): Promise<FromBackup> {
  try {
    return { result: await writeBackup(job, onProgress) };
  } catch (error) {
    if (error instanceof Overtaken) return run();
    return { cause: SQLITE_CAUSES[resultCodeOf(error) ?? 0] ?? causeOf(error) };
  }
}

post(await run());
