/** What can go wrong with the database itself, in words for a person. */
import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../system/refusal.ts';

/** The disk is full, read-only or failing. It may pass, so what was to be stored is held and tried again. */
export class StorageFault extends Refusal {}

/** The database is damaged, and is set aside at the next start. */
export class Damage extends Refusal {}

export const BUSY = 5;
const CORRUPT = 11;
export const NOT_A_DATABASE = 26;

const STORAGE_CAUSES: Readonly<Record<number, string>> = {
  [BUSY]: 'another program keeps it locked',
  8: 'its disk or its folder is read-only',
  10: 'its disk is full or reports an error',
  13: 'its disk is full',
  14: 'it cannot be opened: its disk is full or read-only, or permission was denied',
};

/** SQLite's primary result code, if the error is SQLite's. */
export function resultCodeOf(error: unknown): number | null {
  const code = (error as { errcode?: unknown } | null)?.errcode;
  return typeof code === 'number' ? code & 0xff : null;
}

/** The disk is full, read-only or failing, which waiting for a lock does not mend. */
export function isStorageError(error: unknown): boolean {
  const code = resultCodeOf(error);
  return code !== null && code !== BUSY && code in STORAGE_CAUSES;
}

export function isDamageError(error: unknown): boolean {
  const code = resultCodeOf(error);
  return code === CORRUPT || code === NOT_A_DATABASE;
}

export function storageFault(folder: string, cause: string): StorageFault {
  return new StorageFault(
    `Cannot write to the history in ${folder}, because ${cause}. Make room there, or check who may write to it.`,
  );
}

/** Any other error comes back as it is. */
export function faultOf(error: unknown, file: string): unknown {
  const code = resultCodeOf(error);
  const cause = code === null ? undefined : STORAGE_CAUSES[code];
  if (cause) return storageFault(path.dirname(file), cause);
  if (!isDamageError(error)) return error;
  mark(file, 'damaged');
  return new Damage(
    `The history in ${file} is damaged. Stillkept will set it aside and salvage what it can. Try again in a moment.`,
  );
}

/** A note beside the database, since a damaged one cannot hold it. `suspect` asks for a full check at the next start. */
export type Mark = 'damaged' | 'suspect';

export function mark(file: string, as: Mark): void {
  try {
    fs.writeFileSync(`${file}.${as}`, '', { mode: 0o600 });
  } catch {
    // The fault will show again.
  }
}

export function isMarked(file: string, as: Mark): boolean {
  return fs.existsSync(`${file}.${as}`);
}

export function unmark(file: string): void {
  for (const as of ['damaged', 'suspect'] as const) if (isMarked(file, as)) fs.rmSync(`${file}.${as}`, { force: true });
}
