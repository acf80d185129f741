/** Windows refuses to rename or delete a file while a scanner, an indexer or a sync tool has it open. */
import { codeOf } from './files.ts';

const TRIES = 10;
const PAUSE_MS = 50;

/** Runs `change` again for up to half a second, and blocks meanwhile. */
export function retryWhileBusy(change: () => void, platform = process.platform): void {
  for (let tries = 1; ; tries++) {
    try {
      return change();
    } catch (error) {
      const isBusy = platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(codeOf(error) ?? '');
      if (!isBusy || tries >= TRIES) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}
