/**
 * The times at which a transcript showed what a version already says. Transcripts are read in any order, so another
 * text may turn up between the two, and the repeat then becomes a version of its own.
 */
import type { Id, Suspect } from '../../src-shared/domain/model.ts';
import type { Database } from './database.ts';
import type { Fidelity } from './likeness.ts';

export interface Repeat {
  readonly at: number;
  readonly fidelity: Fidelity;
  readonly author: Suspect | null;
}

const TOPIC = 'repeats';
const TIME_DIGITS = 15;
const LAST_TIME = 10 ** TIME_DIGITS - 1;
const BETWEEN = `FROM memos WHERE topic = '${TOPIC}' AND key BETWEEN ? AND ?`;

function keyOf(version: Id, at: number): string {
  return `${version} ${String(at).padStart(TIME_DIGITS, '0')}`;
}

export function noteRepeat(db: Database, version: Id, { at, fidelity, author }: Repeat): void {
  const value = JSON.stringify({ at, fidelity, author } satisfies Repeat);
  db.run('INSERT OR IGNORE INTO memos VALUES (?, ?, ?)', TOPIC, keyOf(version, at), value);
}

/** Removes those from one time to another, and returns them oldest first. */
export function takeRepeats(db: Database, version: Id, { from = 0, to = LAST_TIME } = {}): Repeat[] {
  const keys = [keyOf(version, from), keyOf(version, to)];
  const rows = db.all<{ value: string }>(`SELECT value ${BETWEEN} ORDER BY key`, ...keys);
  if (rows.length > 0) db.run(`DELETE ${BETWEEN}`, ...keys);
  return rows.map(({ value }) => JSON.parse(value) as Repeat);
}

export function firstAuthorOfRepeats(db: Database, version: Id): Suspect | null {
  const sql = `SELECT value ${BETWEEN} AND value ->> 'author' IS NOT NULL ORDER BY key LIMIT 1`;
  const row = db.get<{ value: string }>(sql, keyOf(version, 0), keyOf(version, LAST_TIME));
  return row ? (JSON.parse(row.value) as Repeat).author : null;
}

export function dropRepeatsBefore(db: Database, time: number): void {
  db.run("DELETE FROM memos WHERE topic = ? AND value ->> 'at' < ?", TOPIC, time);
}
