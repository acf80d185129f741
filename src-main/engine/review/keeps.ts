/** What the user has kept, as memos. They hold places of lines, and nothing of their text. */
import type { Id } from '../../../src-shared/domain/model.ts';
import type { History } from '../../history/history.ts';
import { Refusal } from '../../system/refusal.ts';

const KEEPS = 'review-keeps';
const REVIEW = 'review';
export const WEEK_MS = 7 * 86_400_000;

export interface KeepRecord {
  readonly lessons: number;
  /** The file, if its lessons are all in one. */
  readonly file?: Id;
  readonly marks: readonly string[];
  /** When the oldest of its lines arrived. */
  readonly oldest: number;
  /** The edit or drop that it came with. It counts for as long as that is not undone. */
  readonly operation?: Id;
  /** That was undone, and the stored start has since taken account of it. */
  readonly isSettled?: true;
}

/** No lesson from before this time waits. A review that never began starts with the last week. */
export function reviewStart(history: History, now: number): number {
  const stored = history.memos.read(REVIEW, 'start') as number | undefined;
  if (stored === undefined) history.memos.write(REVIEW, 'start', now - WEEK_MS);
  return reopened(history).reduce((start, { oldest }) => Math.min(start, oldest), stored ?? now - WEEK_MS);
}

export function moveReviewStart(history: History, time: number): void {
  history.memos.write(REVIEW, 'start', time);
  for (const { id, ...record } of reopened(history))
    history.memos.write(KEEPS, String(id), { ...record, isSettled: true });
}

/** An edit or a drop can be undone anywhere, and its lesson then waits again. */
function reopened(history: History): (KeepRecord & { id: Id })[] {
  return keepsSince(history, 0).filter(
    ({ operation, isSettled }) => operation !== undefined && !isSettled && history.operations.isUndone(operation),
  );
}

/** A keep's id is its time. */
export function addKeep({ memos }: History, record: KeepRecord, now: number): Id {
  let id = Math.floor(now);
  while (memos.read(KEEPS, String(id))) id++;
  memos.write(KEEPS, String(id), record);
  return id;
}

export function undoKeep(history: History, id: Id, now: number): void {
  const record = history.memos.read(KEEPS, String(id)) as KeepRecord | undefined;
  if (!record) throw new Refusal('That has already been undone.');
  history.memos.delete(KEEPS, String(id));
  moveReviewStart(history, Math.min(reviewStart(history, now), record.oldest));
}

export function keptMarks(history: History, since: number): Set<string> {
  const standing = keepsSince(history, since).filter(
    ({ operation }) => operation === undefined || !history.operations.isUndone(operation),
  );
  return new Set(standing.flatMap(({ marks }) => marks));
}

export function keepsSince({ memos }: History, since: number): (KeepRecord & { id: Id })[] {
  const ids = memos
    .keys(KEEPS)
    .map(Number)
    .filter((id) => id >= since);
  return ids.map((id) => ({ ...(memos.read(KEEPS, String(id)) as KeepRecord), id }));
}

export function isReminderDue({ memos }: History, now: number): boolean {
  const last = memos.read(REVIEW, 'reminded') as number | undefined;
  return last === undefined || Math.abs(now - last) >= WEEK_MS;
}

export function noteReminder({ memos }: History, now: number): void {
  memos.write(REVIEW, 'reminded', now);
}
