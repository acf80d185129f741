import path from 'node:path';
import { Worker } from 'node:worker_threads';
import type { BackupJob, BackupResult } from './write.ts';

/** The thread's file lies beside this one, in the source as in the build. */
const ENTRY = `./backup-thread${path.extname(import.meta.url)}`;

export interface ToBackup {
  readonly job: BackupJob;
  /** Shared, since the thread reads no message while it works. */
  readonly isStopped: Int32Array;
}

export type FromBackup = { readonly percent: number } | { readonly result: BackupResult } | { readonly cause: string };

/** The message of its error is a clause that follows "because". */
export function writeInThread(
  job: BackupJob,
  signal: AbortSignal,
  onProgress: (percent: number) => void,
): Promise<BackupResult> {
  signal.throwIfAborted();
  const isStopped = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  signal.addEventListener('abort', () => Atomics.store(isStopped, 0, 1));
  const worker = new Worker(new URL(ENTRY, import.meta.url), { workerData: { job, isStopped } satisfies ToBackup });
  return new Promise((resolve, reject) => {
    worker.on('message', (message: FromBackup) => {
      if ('percent' in message) onProgress(message.percent);
      else if ('result' in message) resolve(message.result);
      else reject(new Error(message.cause));
    });
    worker.on('error', reject);
    worker.on('exit', () => reject(new Error('it ended early')));
  });
}
