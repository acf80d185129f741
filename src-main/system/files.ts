/** Reading files that may be anything: pipes, devices, huge, half-written or gone. */
import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { decode } from '../../src-shared/text/encoding.ts';
import { messageOf } from '../../src-shared/wording/phrases.ts';

export const LARGEST_FILE = 16 * 2 ** 20;
/** Linux's own limits. */
const MOST_LINKS = 40;
const LONGEST_PATH = 4096;

export type Reading =
  | { readonly state: 'read'; readonly bytes: Uint8Array; readonly stats: fs.Stats }
  | { readonly state: 'missing' }
  | { readonly state: 'unreadable'; readonly cause: string };

export function readRegular(file: string, limit = LARGEST_FILE): Reading {
  let fd: number | undefined;
  try {
    // Without O_NONBLOCK, opening a pipe waits for a writer for ever.
    fd = fs.openSync(file, fs.constants.O_RDONLY | (fs.constants.O_NONBLOCK ?? 0));
    const stats = fs.fstatSync(fd);
    if (!stats.isFile()) return { state: 'unreadable', cause: 'it is not a regular file' };
    if (stats.size > limit) return { state: 'unreadable', cause: `it is larger than ${limit / 2 ** 20} MiB` };
    const bytes = new Uint8Array(stats.size);
    let filled = 0;
    for (let got = 1; got > 0 && filled < bytes.length; filled += got) {
      got = fs.readSync(fd, bytes, filled, bytes.length - filled, filled);
    }
    return { state: 'read', bytes: bytes.subarray(0, filled), stats };
  } catch (error) {
    return isMissing(error) ? { state: 'missing' } : { state: 'unreadable', cause: causeOf(error) };
  } finally {
    if (fd !== undefined) fs.closeSync(fd);
  }
}

export function readText(file: string, limit?: number): string | null {
  const reading = readRegular(file, limit);
  return reading.state === 'read' ? decode(reading.bytes).text : null;
}

export function statOrNull(file: string, { follow = true } = {}): fs.Stats | null {
  try {
    return (follow ? fs.statSync : fs.lstatSync)(file, { throwIfNoEntry: false }) ?? null;
  } catch {
    return null;
  }
}

export function isFolder(folder: string): boolean {
  return statOrNull(folder)?.isDirectory() ?? false;
}

export function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}

/** Nothing has this name, not even a link. A file that cannot be looked at is not gone. */
export function isGone(file: string): boolean {
  try {
    return !fs.lstatSync(file, { throwIfNoEntry: false });
  } catch (error) {
    return isMissing(error);
  }
}

/** Where a path leads, even if it or a link's target does not exist. Links in a circle lead to themselves. */
export function realPathOf(file: string): string {
  let current = file;
  for (let hops = 0; hops < MOST_LINKS && current.length < LONGEST_PATH; hops++) {
    const real = existingPathOf(current);
    if (real) return real;
    const nearest = [current, ...ancestorsOf(current)].find((each) => statOrNull(each, { follow: false }));
    if (!nearest) return current;
    const rest = path.relative(nearest, current);
    const resolved = existingPathOf(nearest);
    if (resolved) return path.join(resolved, rest);
    const folder = existingPathOf(path.dirname(nearest)) ?? path.dirname(nearest);
    const target = targetOf(nearest);
    if (target === null) return path.join(folder, path.basename(nearest), rest);
    current = path.resolve(folder, target, rest);
  }
  return file;
}

function existingPathOf(file: string): string | null {
  try {
    return fs.realpathSync.native(file);
  } catch {
    return null;
  }
}

function targetOf(link: string): string | null {
  try {
    return fs.readlinkSync(link);
  } catch {
    return null;
  }
}

/** The folders above a path, nearest first. */
export function ancestorsOf(file: string): string[] {
  const ancestors: string[] = [];
  for (let each = file; path.dirname(each) !== each; each = path.dirname(each)) ancestors.push(path.dirname(each));
  return ancestors;
}

export function isWithin(folder: string, file: string): boolean {
  if (!file.startsWith(folder)) return false;
  return file.length === folder.length || file[folder.length] === path.sep || folder.endsWith(path.sep);
}

/** The ctime is what shows a rewrite that kept the size and the mtime. */
export function signatureOf({ dev, ino, size, mtimeMs, ctimeMs }: fs.Stats): string {
  return [dev, ino, size, mtimeMs, ctimeMs].join(':');
}

function inClaudesFolder(folder: string): boolean {
  return folder.split(path.sep).some((name) => name === '.claude' || name === 'local-agent-mode-sessions');
}

/** Whether a missing file went with its drive: what is left of its path is on another device than the file was. */
export function driveIsAbsent(file: string, lastSignature: string): boolean {
  const real = realPathOf(file);
  const nearest = ancestorsOf(real).find(isFolder);
  if (!nearest) return true;
  if (String(statOrNull(nearest)?.dev) === lastSignature.split(':')[0]) return false;
  // Device numbers change with a new disk, or at a restart. So what is left must also look like a mount point, bare or
  // removed, and no drive is mounted inside Claude's own folders.
  if (namesIn(nearest).length === 0) return !inClaudesFolder(path.dirname(nearest));
  const topmostMissing = ancestorsOf(real).findLast((folder) => !isFolder(folder));
  return topmostMissing !== undefined && !inClaudesFolder(topmostMissing);
}

export function sha256(bytes: Uint8Array): string {
  return hash('sha256', bytes);
}

/** Stands for a text in a name or a key. */
export function shortHash(text: string): string {
  return sha256(Buffer.from(text)).slice(0, 16);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | null)?.code;
}

export function isMissing(error: unknown): boolean {
  return codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR';
}

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission was denied',
  EPERM: 'the system did not permit it',
  ELOOP: 'its link leads in a circle',
  EEXIST: 'a file of that name is in the way',
  ENOTDIR: 'a file stands where a folder should be',
  EISDIR: 'it is not a regular file',
  ENXIO: 'it is not a regular file',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EROFS: 'the disk is read-only',
  EBUSY: 'another program is using it',
  EIO: 'the disk reported an error',
};

/** A clause that follows "because". */
export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error) ?? ''] ?? messageOf(error);
}
