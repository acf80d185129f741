/** The files of a source, any of which may be a link, a pipe, or still on its way through a sync service. */
import fs from 'node:fs';
import path from 'node:path';
import { damaged, ForeignFault } from '../../../history/foreign-faults.ts';
import { isGone, isWithin } from '../../../system/files.ts';

/** What iCloud leaves in the place of a file that it has not downloaded. */
function placeholderOf(file: string): string {
  return path.join(path.dirname(file), `.${path.basename(file)}.icloud`);
}

export function holds(folder: string, name: string): boolean {
  const file = path.join(folder, name);
  return !isGone(file) || !isGone(placeholderOf(file));
}

/** A regular file inside `folder`, which is a real path. */
export function fileIn(folder: string, name: string): { readonly file: string; readonly size: number } {
  const outside = (): ForeignFault => damaged(`“${name}” leads outside its folder`);
  if (path.win32.isAbsolute(name) || /[:\0]/.test(name) || name.split(/[\\/]/).includes('..')) throw outside();
  const given = path.join(folder, name);
  if (isGone(given)) {
    const state = isGone(placeholderOf(given)) ? 'is missing' : 'is only in the cloud';
    throw new ForeignFault('incomplete', `“${name}” ${state}`);
  }
  if (fs.lstatSync(given).isSymbolicLink()) throw damaged(`“${name}” is a link`);
  const file = fs.realpathSync.native(given);
  if (!isWithin(folder, file)) throw outside();
  const stats = fs.statSync(file);
  if (!stats.isFile()) throw damaged(`“${name}” is not a regular file`);
  return { file, size: stats.size };
}

export function filledFileIn(folder: string, name: string): ReturnType<typeof fileIn> {
  const found = fileIn(folder, name);
  if (found.size === 0) throw new ForeignFault('incomplete', `“${name}” is empty`);
  return found;
}

const CHUNK_BYTES = 2 ** 18;

/** Each chunk is overwritten by the next. */
export function* chunksOf(fd: number): Generator<Buffer> {
  const buffer = Buffer.alloc(CHUNK_BYTES);
  for (let position = 0; ;) {
    const length = fs.readSync(fd, buffer, 0, buffer.length, position);
    if (length === 0) return;
    yield buffer.subarray(0, length);
    position += length;
  }
}
