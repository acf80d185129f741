/** The rows of `versions`, and the pieces of SQL that select and order them. */
import type { Suspect, Version } from '../../src-shared/domain/model.ts';
import type { Value } from './database.ts';
import type { NewVersion, Position, VersionRecord } from './version-record.ts';

export type Row = Omit<VersionRecord, 'author' | 'byClaude' | 'redacted' | 'exact' | 'loadedOnly'> & {
  exact: number;
  author: string | null;
  byClaude: number;
  redacted: number;
};

// `LIMIT +?`: with a bare parameter there, SQLite plans the query anew each time that it runs.
export const SELECT = `
  SELECT v.id, v.file_id AS fileId, f.path, v.sha256, v.at, v.changed_at AS changedAt, v.modified_at AS modifiedAt,
    v.fingerprint, v.added, v.removed, v.gist, v.by_claude AS byClaude, v.author, v.operation_id AS operation,
    v.redacted, v.place, v.source, v.exact, v.origin, iif(v.origin = 'change', v.verdict, v.origin) AS verdict
  FROM versions v CROSS JOIN files f ON f.id = v.file_id`;

export const IS_BEFORE = '(v.place, v.at, v.id) < (?, ?, ?)';
export const IS_AFTER = '(v.place, v.at, v.id) > (?, ?, ?)';
export const OLDEST_FIRST = 'ORDER BY v.place, v.at, v.id';
export const NEWEST_FIRST = 'ORDER BY v.place DESC, v.at DESC, v.id DESC';

/** A file's own versions and its imported ones are two chains, and neither is the other's past. */
export const IS_IMPORTED = "(v.source = 'import')";

/** In the column `exact`, beside 1 and 0. */
const LOADED_ONLY = -1;

export function valuesOf({ place, at, id }: Position): Value[] {
  return [place, at, id];
}

export type PositionInChain = Position & Partial<Pick<Version, 'source'>>;

export function chainOf({ source }: PositionInChain): string {
  return source === 'import' ? IS_IMPORTED : `NOT ${IS_IMPORTED}`;
}

export function exactnessOf({ exact, loadedOnly }: Pick<NewVersion, 'exact' | 'loadedOnly'>): number {
  return loadedOnly ? LOADED_ONLY : Number(exact);
}

export interface Condition {
  readonly sql: string;
  readonly values: readonly Value[];
}

export function authorCondition(author: string): Condition {
  if (author.toLowerCase() === 'stillkept') return { sql: "v.origin = 'own'", values: [] };
  if (author.toLowerCase() === 'claude') return { sql: '(v.by_claude OR v.author IS NOT NULL)', values: [] };
  // LIKE ignores case only in ASCII, so each letter becomes a set of its two cases.
  const pattern = `*${author.replace(/[\p{L}*?[]/gu, (sign) => `[${sign.toLowerCase()}${sign.toUpperCase()}]`)}*`;
  return { sql: "(v.author ->> 'title' GLOB ? OR v.author ->> 'session' GLOB ?)", values: [pattern, pattern] };
}

export function recordOf(row: Row): VersionRecord {
  return {
    ...row,
    byClaude: row.byClaude === 1,
    redacted: row.redacted === 1,
    exact: row.exact === 1,
    loadedOnly: row.exact === LOADED_ONLY,
    author: row.author === null ? null : (JSON.parse(row.author) as Suspect),
  };
}
