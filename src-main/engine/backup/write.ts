/**
 * Writes one computer's folder in a backup. Renaming the manifest is the one step that changes which snapshot counts,
 * so the backup is whole wherever this stops.
 */
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { OldPlaces } from '../../claude/moving/old-places.ts';
import { iso } from '../../history/database.ts';
import { checkSnapshot, takeSnapshot } from '../../history/snapshot.ts';
import type { SnapshotFacts } from '../../history/snapshot.ts';
import { retryWhileBusy } from '../../system/busy-files.ts';
import { codeOf, namesIn, readText, statOrNull } from '../../system/files.ts';
import { parseObject } from '../../system/json.ts';
import { Refusal } from '../../system/refusal.ts';
import { atOnce } from '../../system/slices.ts';
import {
  BACKUP_FORMAT,
  checksumOf,
  computerFolder,
  MANIFEST_FILE,
  manifestSchema,
  matchesChecksum,
  SNAPSHOT_NAME,
  UNFINISHED,
  withChecksum,
} from './manifest.ts';
import type { Manifest } from './manifest.ts';

/** Whatever a sync tool adds to the name of a conflict copy, this part stays. */
const LIKE_SNAPSHOT = /history-[0-9a-f]{16}/;
const UNSUPPORTED = new Set(['EINVAL', 'ENOSYS', 'ENOTSUP', 'EOPNOTSUPP']);
/** The share of the progress that copying takes. Reading back takes the rest. */
const COPYING = 0.8;

export interface BackupJob {
  readonly history: string;
  readonly folder: string;
  readonly computer: Manifest['computer'];
  readonly places: OldPlaces;
  readonly now: number;
  /** When this history last began a backup. A later one is another history's. */
  readonly lastBegun: number;
  /** A snapshot that is to stay if it is still sound. */
  readonly keep: string | null;
}

export interface Written extends SnapshotFacts {
  readonly file: string;
  readonly bytes: number;
}

export type BackupResult =
  | { readonly outcome: 'written'; readonly written: Written }
  | { readonly outcome: 'kept' }
  /** What is there may have versions that this history never had, and was left as it is. */
  | { readonly outcome: 'fuller' };

type OnProgress = (share: number) => void;

/** `job.folder` must exist: it is never made here, since its drive may have gone. */
export async function writeBackup(job: BackupJob, onProgress: OnProgress): Promise<BackupResult> {
  const own = computerFolder(job.folder, job.computer.id);
  for (const folder of [path.dirname(own), own]) makeFolder(folder);
  const before = readManifest(own);
  if (before && Date.parse(before.savedAt) > job.lastBegun) return { outcome: 'fuller' };
  // Without a manifest to say which snapshot is the good one, all stay until there is a new one.
  removeLeftovers(own, (name) => before === null || name === before.history.file);
  if (before && before.history.file === job.keep && isIntact(own, before, onProgress)) return { outcome: 'kept' };

  const file = `history-${randomBytes(8).toString('hex')}.db`;
  const temporary = path.join(own, `${file}.tmp`);
  try {
    fs.writeFileSync(temporary, '', { mode: 0o600, flag: 'wx' });
    const facts = await takeSnapshot(job.history, temporary, (share) => onProgress(COPYING * share));
    if (facts.lastVersion < (before?.history.lastVersion ?? 0)) return { outcome: 'fuller' };
    flush(temporary, 'r+');
    checkSnapshot(temporary, facts);
    const bytes = fs.statSync(temporary).size;
    const checksum = atOnce(checksumOf(temporary, (read) => onProgress(COPYING + ((1 - COPYING) * read) / bytes)));
    retryWhileBusy(() => fs.renameSync(temporary, path.join(own, file)));
    writeManifest(own, {
      format: BACKUP_FORMAT,
      computer: job.computer,
      savedAt: iso(job.now),
      historyFormat: facts.format,
      places: job.places,
      history: { file, bytes, checksum, lastVersion: facts.lastVersion },
    });
    removeLeftovers(own, (name) => name === file);
    return { outcome: 'written', written: { ...facts, file, bytes } };
  } finally {
    tryRemovingUnfinished(own);
  }
}

/** Copies of a snapshot that something else has made in this folder. They are not Stillkept's to delete. */
export async function strayCopiesIn(own: string): Promise<string[]> {
  const names = await fs.promises.readdir(own).catch(() => []);
  return names
    .filter((name) => LIKE_SNAPSHOT.test(name) && !SNAPSHOT_NAME.test(name) && !UNFINISHED.test(name))
    .map((name) => path.join(own, name));
}

/** The mode is asked for and never set, since FAT and many network disks have none. */
function makeFolder(folder: string): void {
  try {
    fs.mkdirSync(folder, { mode: 0o700 });
  } catch (error) {
    if (codeOf(error) !== 'EEXIST' || !statOrNull(folder, { follow: false })?.isDirectory()) throw error;
  }
}

function readManifest(own: string): Manifest | null {
  const stored = parseObject(readText(path.join(own, MANIFEST_FILE)));
  if (Number(stored?.format) > BACKUP_FORMAT) throw new Refusal('a newer Stillkept wrote the backup that is there');
  return matchesChecksum(stored) ? (manifestSchema.safeParse(stored).data ?? null) : null;
}

function isIntact(own: string, { history }: Manifest, onProgress: OnProgress): boolean {
  const file = path.join(own, history.file);
  if (statOrNull(file)?.size !== history.bytes) return false;
  try {
    return atOnce(checksumOf(file, (read) => onProgress(read / history.bytes))) === history.checksum;
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return false;
  }
}

function writeManifest(own: string, manifest: Manifest): void {
  const temporary = path.join(own, `${MANIFEST_FILE}.tmp`);
  const text = `${JSON.stringify(withChecksum(manifest), null, 2)}\n`;
  fs.writeFileSync(temporary, text, { mode: 0o600, flag: 'wx' });
  flush(temporary, 'r+');
  if (fs.readFileSync(temporary, 'utf8') !== text) throw new Refusal('that disk did not give back what was written');
  flushFolder(own);
  retryWhileBusy(() => fs.renameSync(temporary, path.join(own, MANIFEST_FILE)));
  flushFolder(own);
}

function flush(file: string, flags: 'r' | 'r+'): void {
  const fd = fs.openSync(file, flags);
  try {
    fs.fsyncSync(fd);
  } catch (error) {
    if (!UNSUPPORTED.has(codeOf(error) ?? '')) throw error;
  } finally {
    fs.closeSync(fd);
  }
}

function flushFolder(folder: string): void {
  try {
    flush(folder, 'r');
  } catch (error) {
    // Windows and many network disks cannot sync a folder, and each says so in its own way.
    if (codeOf(error) === 'EIO') throw error;
  }
}

function removeLeftovers(own: string, stays: (snapshot: string) => boolean): void {
  for (const name of namesIn(own)) {
    if (UNFINISHED.test(name) || (SNAPSHOT_NAME.test(name) && !stays(name)))
      retryWhileBusy(() => fs.rmSync(path.join(own, name), { force: true }));
  }
}

function tryRemovingUnfinished(own: string): void {
  try {
    removeLeftovers(own, () => true);
  } catch {
    // The first fault is the one to report, and the next backup starts by removing these.
  }
}
