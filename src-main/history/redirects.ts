/** Which real file each version was read from, for the few paths that have come to lead to another. */
import path from 'node:path';
import type { Id } from '../../src-shared/domain/model.ts';
import { realPathOf, sha256, signatureOf, statOrNull } from '../system/files.ts';
import type { FileRecord } from './files.ts';
import type { History } from './history.ts';
import type { HistoryView } from './view.ts';

const PERIODS = 'earlier-real-files';

/** The versions up to this one, and after those of the period before, were read from the file with this mark. */
interface Period {
  readonly upTo: Id;
  readonly mark: string;
}

/** Where a path leads now, and the hash of what is there. */
export interface Sighting {
  readonly realPath: string;
  readonly sha256: string | null;
}

/** A hash, so that forgetting a file leaves no name behind. */
function markOf(realPath: string): string {
  return sha256(Buffer.from(realPath));
}

function storedPeriods({ memos }: HistoryView, file: FileRecord): Period[] {
  return (memos.read(PERIODS, String(file.id)) as Period[] | undefined) ?? [];
}

/** Whether the last text up to that version is the one seen now. An empty file proves nothing. */
function endedWith({ versions, docs }: HistoryView, file: FileRecord, upTo: Id, now: Sighting): boolean {
  const last = versions.upTo({ fileId: file.id, id: upTo }, 2).find((version) => version.sha256 !== null);
  return last?.sha256 === now.sha256 && docs.of(file.store, now.sha256).lines.length > 0;
}

/** A file that turns up elsewhere with the same text has only moved, and takes its periods with it. */
function periodsOf(history: HistoryView, file: FileRecord, now: Sighting): Period[] {
  const periods = storedPeriods(history, file);
  if (file.realPath !== now.realPath) periods.push({ upTo: file.latest, mark: markOf(file.realPath) });
  const moved = new Set(periods.filter(({ upTo }) => endedWith(history, file, upTo, now)).map(({ mark }) => mark));
  return periods.map((period) => (moved.has(period.mark) ? { ...period, mark: markOf(now.realPath) } : period));
}

/** Call it with each reading of a known file, before that is stored. */
export function noteRedirect(history: History, file: FileRecord, now: Sighting): void {
  const periods = periodsOf(history, file, now);
  if (periods.length === 0) return;
  history.memos.write(PERIODS, String(file.id), periods);
  if (file.realPath === now.realPath || !endedWith(history, file, file.latest, now)) return;
  // A deleted file has no text to be known by, so it follows the files that were beside it.
  const deleted = history.files.under(path.dirname(file.path) + path.sep).filter((each) => each.sha256 === null);
  const leftBehind = deleted.filter((each) => !statOrNull(each.path));
  follow(history, leftBehind, new Set([moveOf(file.realPath, now.realPath)]));
}

/**
 * Moving a folder leaves its files untouched, so no scan reads them again. One untouched file in the new place proves
 * the move for all. Call it before what a scan finds is stored.
 */
export function followMovedFolders(history: History, mayLookAt: (file: string) => boolean): void {
  const watched = history.files.all().filter((file) => mayLookAt(file.path));
  const byFolder = Map.groupBy(watched, (file) => path.dirname(file.path));
  const displaced = [...byFolder].flatMap(([folder, files]) => {
    const realFolder = realPathOf(folder);
    return files.filter(
      (file) => path.dirname(file.realPath) !== realFolder && file.realPath !== realPathOf(file.path),
    );
  });
  const untouched = displaced.filter((file) => {
    const stats = statOrNull(file.path);
    return stats !== null && signatureOf(stats) === file.signature;
  });
  if (untouched.length === 0) return;
  const moves = new Set(untouched.map((file) => moveOf(file.realPath, realPathOf(file.path))));
  history.transaction(() => follow(history, displaced, moves));
}

/** The same for all files that moved with one folder: the two paths without the end that they share. */
function moveOf(from: string, to: string): string {
  const name = path.basename(from);
  const sharesEnd = name !== '' && name === path.basename(to);
  return sharesEnd ? moveOf(path.dirname(from), path.dirname(to)) : JSON.stringify([from, to]);
}

function follow({ files }: History, candidates: readonly FileRecord[], moves: ReadonlySet<string>): void {
  for (const file of candidates) {
    const realPath = realPathOf(file.path);
    if (moves.has(moveOf(file.realPath, realPath))) files.noteReading(file.id, { ...file, realPath });
  }
}

/** Whether a version was read from another file than the one that its path leads to now. */
export function cameFromElsewhere(history: HistoryView, file: FileRecord, version: Id, now: Sighting): boolean {
  const period = periodsOf(history, file, now).find(({ upTo }) => version <= upTo);
  return period !== undefined && period.mark !== markOf(now.realPath);
}
