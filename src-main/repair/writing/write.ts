/** The only code that changes a memory file. It is synchronous, so that nothing comes between comparing and renaming. */
import fs from 'node:fs';
import path from 'node:path';
import type { Step } from '../../history/operations.ts';
import {
  ancestorsOf,
  codeOf,
  isFolder,
  isWithin,
  namesIn,
  readRegular,
  realPathOf,
  sha256,
  statOrNull,
} from '../../system/files.ts';
import { Refusal } from '../../system/refusal.ts';

/** Windows refuses a rename while a scanner or an indexer has the file open. */
const RENAME_TRIES = process.platform === 'win32' ? 10 : 1;
const RENAME_PAUSE_MS = 50;

/** Named after its file, so that one left by a crash is found again. It never ends in `.md`. */
function temporaryOf({ realPath }: Step): string {
  const tag = sha256(Buffer.from(realPath)).slice(0, 12);
  return path.join(path.dirname(realPath), `.stillkept-${tag}.tmp`);
}

/** The hash of what is on disk; null if nothing is; undefined if it cannot be told, or the path now leads elsewhere. */
export function hashOnDisk(step: Step): string | null | undefined {
  if (realPathOf(step.path) !== step.realPath) return undefined;
  const reading = readRegular(step.realPath);
  if (reading.state === 'unreadable') return undefined;
  return reading.state === 'read' ? sha256(reading.bytes) : null;
}

/** The topmost folder that writing this file would make. */
export function missingFolderOf(realPath: string): string | null {
  return ancestorsOf(realPath).findLast((folder) => !statOrNull(folder)) ?? null;
}

/** Puts the new bytes on disk beside the file. A full or read-only disk fails here, before anything has changed. */
export function stage(step: Step, bytes: Uint8Array | null): void {
  if (!bytes) return;
  const temporary = temporaryOf(step);
  const made = fs.mkdirSync(path.dirname(temporary), { recursive: true });
  if (made) syncFolder(path.dirname(made));
  unstage(step);
  const fd = fs.openSync(temporary, 'wx', step.mode ?? 0o666);
  try {
    fs.writeFileSync(fd, bytes);
    const replaced = statOrNull(step.realPath);
    if (replaced) keepOwner(fd, replaced);
    if (step.mode !== null) fs.fchmodSync(fd, step.mode);
    fs.fsyncSync(fd);
  } finally {
    fs.closeSync(fd);
  }
}

function unstage(step: Step): void {
  if (statOrNull(temporaryOf(step))) fs.rmSync(temporaryOf(step));
}

/** Removes the temporary files, and the folders that were made for files which are not there. False if the disk refused. */
export function tidy(steps: readonly Step[]): boolean {
  let isTidy = steps.filter((step) => !attempt(() => unstage(step))).length === 0;
  for (const { realPath, madeFolder } of steps) {
    if (madeFolder === null || statOrNull(realPath)) continue;
    for (const folder of ancestorsOf(realPath)) {
      const isSpare = isWithin(madeFolder, folder) && isFolder(folder) && namesIn(folder).length === 0;
      if (isSpare && !attempt(() => fs.rmdirSync(folder))) isTidy = false;
    }
  }
  return isTidy;
}

export function attempt(work: () => unknown): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}

/** Throws, with nothing changed, if the file is no longer what the step was planned from. */
export function commit(step: Step): void {
  const temporary = temporaryOf(step);
  for (let tries = 1; ; tries++) {
    if (step.after !== null) {
      // Claude Code refuses to overwrite a file only if its mtime moved forward.
      const fresh = new Date(Math.max(Date.now(), Math.ceil(statOrNull(step.realPath)?.mtimeMs ?? 0) + 1));
      fs.utimesSync(temporary, fresh, fresh);
    }
    const onDisk = hashOnDisk(step);
    if (onDisk === undefined) throw new Refusal('it could not be checked just before writing');
    if (onDisk !== step.before) throw new Refusal('it changed while it was being written');
    try {
      if (step.after === null) fs.unlinkSync(step.realPath);
      else fs.renameSync(temporary, step.realPath);
      return syncFolder(path.dirname(step.realPath));
    } catch (error) {
      if (tries >= RENAME_TRIES || !['EPERM', 'EBUSY', 'EACCES'].includes(codeOf(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RENAME_PAUSE_MS);
    }
  }
}

function keepOwner(fd: number, { uid, gid }: fs.Stats): void {
  try {
    fs.fchownSync(fd, uid, gid);
  } catch {
    // Only root may give a file away; for anyone else the new file is already their own.
  }
}

function syncFolder(folder: string): void {
  try {
    const fd = fs.openSync(folder, 'r');
    try {
      fs.fsyncSync(fd);
    } finally {
      fs.closeSync(fd);
    }
  } catch {
    // Windows and some network drives cannot sync a folder, and the rename has happened either way.
  }
}
