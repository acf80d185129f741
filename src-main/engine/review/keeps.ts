/** What the user has kept, as memos. They hold short hashes of lines, and no memory text. */
import type { Keep } from '../../../src-shared/api/review-methods.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import { iso } from '../../history/database.ts';
import type { History } from '../../history/history.ts';
import { Refusal } from '../../system/refusal.ts';

const KEEPS = 'review-keeps';
const REVIEW = 'review';
export const WEEK_MS = 7 * 86_400_000;

export interface KeepRecord {
  readonly lessons: number;
  readonly marks: readonly string[];
  /** When the oldest of its lines arrived. */
  readonly oldest: number;
  /** The edit that it came with. It counts for as long as that is not undone. */
  readonly operation?: Id;
  readonly undone?: boolean;
}

/** No lesson from before this time waits. A review that never began starts with the last week. */
export function reviewStart({ memos }: History, now: number): number {
  const stored = memos.read(REVIEW, 'start') as number | undefined;
  if (stored === undefined) memos.write(REVIEW, 'start', now - WEEK_MS);
  return stored ?? now - WEEK_MS;
}

export function moveReviewStart({ memos }: History, time: number): void {
  memos.write(REVIEW, 'start', time);
}

/** A keep's id is its time. */
export function addKeep({ memos }: History, record: KeepRecord, now: number): Keep {
  let id = Math.floor(now);
  while (memos.read(KEEPS, String(id))) id++;
  memos.write(KEEPS, String(id), record);
  return publicKeep(id, record);
}

export function undoKeep(history: History, id: Id, now: number): void {
  const record = history.memos.read(KEEPS, String(id)) as KeepRecord | undefined;
  if (!record) throw new Refusal('That is no longer in the history, so it cannot be undone.');
  history.memos.write(KEEPS, String(id), { ...record, undone: true });
  moveReviewStart(history, Math.min(reviewStart(history, now), record.oldest));
}

export function keptMarks(history: History, since: number): Set<string> {
  const standing = recordsBetween(history, since, Infinity).filter(
    ({ undone, operation }) => !undone && (operation === undefined || !history.operations.isUndone(operation)),
  );
  return new Set(standing.flatMap(({ marks }) => marks));
}

/** For the timeline, where an edit has the row of its operation. */
export function keepsBetween(history: History, after: number, upTo: number): Keep[] {
  return recordsBetween(history, after + 1, upTo)
    .filter(({ operation }) => operation === undefined)
    .map((record) => publicKeep(record.id, record));
}

function recordsBetween({ memos }: History, from: number, to: number): (KeepRecord & { id: Id })[] {
  const ids = memos.keys(KEEPS).map(Number).filter((id) => id >= from && id <= to);
  return ids.map((id) => ({ ...(memos.read(KEEPS, String(id)) as KeepRecord), id }));
}

function publicKeep(id: Id, { lessons, undone = false }: KeepRecord): Keep {
  return { id, at: iso(id), lessons, undone };
}
