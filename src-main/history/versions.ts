/** Every version of every file. An id names a version and says when it was stored; its `Position` gives the order. */
import type { Filter } from '../../src-shared/api/methods.ts';
import type { Id, Suspect, VersionVerdict } from '../../src-shared/domain/model.ts';
import type { StoreSpec } from '../../src-shared/domain/stores.ts';
import { Refusal } from '../system/refusal.ts';
import type { Database, Value } from './database.ts';
import { fileCondition, IS_TASK_COPY, LAST_CHARACTER, storeCondition } from './files.ts';
import type { NewVersion, Position, VersionRecord } from './version-record.ts';
import {
  authorCondition,
  chainOf,
  exactnessOf,
  IS_AFTER,
  IS_BEFORE,
  IS_IMPORTED,
  NEWEST_FIRST,
  OLDEST_FIRST,
  recordOf,
  SELECT,
  valuesOf,
} from './version-rows.ts';
import type { Condition, PositionInChain, Row } from './version-rows.ts';

export { happenedAt, publicVersion } from './version-record.ts';
export type { NewVersion, Origin, Position, VersionRecord } from './version-record.ts';

/** A whole record still knows its position after its row is gone. */
type VersionOfFile = Pick<VersionRecord, 'fileId' | 'id'> | VersionRecord;

const NEARBY_PAGES = 3;

export const NEWEST = Number.MAX_SAFE_INTEGER;
export const BEFORE_ALL: Position = { place: -Infinity, at: 0, id: 0 };
const AFTER_ALL: Position = { place: Infinity, at: 0, id: 0 };

interface Neighbours {
  readonly earlier: VersionRecord | undefined;
  readonly later: VersionRecord | undefined;
}

function placeBetween({ earlier, later }: Neighbours, at: number): number {
  const beforeLater = Math.min(at, (later?.place ?? Infinity) - 1);
  return Math.max(earlier?.place ?? -Infinity, beforeLater);
}

export interface VersionQuery {
  readonly files?: readonly Id[];
  readonly since?: number;
  /** Part of a session's title or id, in any case; `claude` for any session, and `stillkept` for own writes. */
  readonly author?: string;
  readonly limit?: number;
}

export class Versions {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** A watched version goes after all others, and any other at its time. Neither moves the file's head. */
  add(version: NewVersion, givenPlace?: number): Id {
    const { fileId, sha256, fingerprint, added, removed, gist, verdict, source, origin } = version;
    const at = Math.floor(version.at);
    const place = givenPlace ?? (source === 'watched' ? this.#placeAtEnd(at) : this.#placeInPast(fileId, at));
    return this.#db.run(
      `INSERT INTO versions (file_id, sha256, place, at, changed_at, modified_at, fingerprint, added, removed, gist,
        source, exact, origin, verdict, by_claude, operation_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      fileId,
      sha256,
      place,
      at,
      Math.floor(version.changedAt),
      Math.floor(version.modifiedAt),
      fingerprint,
      added,
      removed,
      gist,
      source,
      exactnessOf(version),
      origin,
      verdict,
      Number(version.byClaude),
      version.operation,
    );
  }

  /** Makes a version the one that its file holds now. */
  moveHead(id: Id): void {
    const sql = `UPDATE files SET latest_id = v.id, sha256 = v.sha256 FROM versions v
      WHERE v.id = ? AND files.id = v.file_id`;
    this.#db.run(sql, id);
  }

  get(id: Id): VersionRecord {
    const [version] = this.#where('v.id = ?', id);
    if (!version) throw new Refusal(`There is no version ${id}. “stillkept log” lists them.`);
    return version;
  }

  /** Newest first: the file's own, unless `before` is an imported one. */
  ofFile(file: Id, before = NEWEST, limit = -1): VersionRecord[] {
    return this.#ofFileBefore(file, this.#positionOf(before), limit);
  }

  /** Newest first, own and imported alike. */
  allOfFile(file: Id, before = NEWEST, limit = -1): VersionRecord[] {
    const sql = `v.file_id = ? AND ${IS_BEFORE} ${NEWEST_FIRST} LIMIT +?`;
    return this.#where(sql, file, ...valuesOf(this.#positionOf(before)), limit);
  }

  lastImported(file: Id, upToPlace = Infinity): VersionRecord | undefined {
    return this.#ofFileBefore(file, { ...AFTER_ALL, place: upToPlace + 1, source: 'import' }, 1)[0];
  }

  /** The imported version that a file's first own one carries on: it says the same, or Stillkept made the file from it. */
  importedBefore(first: VersionRecord): VersionRecord | undefined {
    if (first.source === 'import') return undefined;
    const sql = `v.file_id = ? AND ${IS_IMPORTED} AND v.sha256 IS NOT NULL AND v.place <= ? AND (v.fingerprint = ? OR ?)
      ${NEWEST_FIRST} LIMIT 1`;
    return this.#where(sql, first.fileId, first.place, first.fingerprint, Number(first.origin === 'own'))[0];
  }

  /** Of either chain. */
  atTime(file: Id, at: number): VersionRecord[] {
    return this.#where('v.at = ? AND +v.file_id = ? ORDER BY v.id', at, file);
  }

  /** The version and those before it, newest first. */
  upTo({ fileId, id }: VersionOfFile, limit = -1): VersionRecord[] {
    return this.#ofFileBefore(fileId, { ...this.#positionOf(id), id: id + 1 }, limit);
  }

  previous(version: VersionOfFile): VersionRecord | undefined {
    const position = 'place' in version ? version : this.#positionOf(version.id);
    return this.#ofFileBefore(version.fileId, position, 1)[0];
  }

  next(version: VersionOfFile): VersionRecord | undefined {
    const position = 'place' in version ? version : this.#positionOf(version.id);
    return this.#ofFileAfter(version.fileId, position);
  }

  /** The file's versions before and after a time. A head that stands for what is on disk stays last, whatever its time. */
  around(file: Id, at: number): Neighbours {
    const sql = `v.file_id = ? AND v.at <= ? AND v.id IS NOT f.latest_id AND NOT ${IS_IMPORTED} ${NEWEST_FIRST} LIMIT 1`;
    const [earlier] = this.#where(sql, file, at);
    return { earlier, later: this.#ofFileAfter(file, earlier ?? BEFORE_ALL) };
  }

  /** The earliest that Stillkept saw for itself. */
  first(file: Id): VersionRecord | undefined {
    return this.#where(`v.file_id = ? AND v.source = 'watched' ${OLDEST_FIRST} LIMIT 1`, file)[0];
  }

  /** Newest first; without a filter, session copies too. */
  page(filter: Filter | null, before = NEWEST, limit = -1): VersionRecord[] {
    const { sql, values } = filter ? fileCondition(filter) : { sql: '1', values: [] };
    const end = valuesOf(this.#positionOf(before));
    const onePage = `${IS_BEFORE} ${NEWEST_FIRST} LIMIT +?`;
    // An operation has its row even if it wrote only to task copies.
    if (values.length === 0) return this.#where(`(${sql} OR v.operation_id IS NOT NULL) AND ${onePage}`, ...end, limit);
    if (limit >= 0) {
      // A filter that most versions pass fills its page from the next few, without a look at each of its files.
      const nearby = `v.id IN (SELECT v.id FROM versions v WHERE ${onePage}) AND ${sql} ${NEWEST_FIRST} LIMIT +?`;
      const page = this.#where(nearby, ...end, NEARBY_PAGES * limit, ...values, limit);
      if (page.length === limit) return page;
    }
    // Picking the ids from the index alone keeps a page of a busy project as quick as any other.
    const index = this.#db.format === 1 ? '' : 'INDEXED BY versions_of_file';
    const ids = `SELECT v.id FROM versions v ${index}
      WHERE v.file_id IN (SELECT id FROM files f WHERE ${sql}) AND ${onePage}`;
    return this.#where(`v.id IN (${ids}) ${NEWEST_FIRST}`, ...values, ...end, limit);
  }

  /** Newest first, by when they happened: a version that was added to the past has a high id. */
  matching({ files, since, author, limit = -1 }: VersionQuery): VersionRecord[] {
    const conditions: Condition[] = [{ sql: '1', values: [] }];
    if (files)
      conditions.push({ sql: 'v.file_id IN (SELECT value FROM json_each(?))', values: [JSON.stringify(files)] });
    if (since !== undefined) conditions.push({ sql: 'v.at >= ?', values: [since] });
    if (author !== undefined) conditions.push(authorCondition(author));
    const sql = conditions.map((condition) => condition.sql).join(' AND ');
    const ids = `SELECT v.id FROM versions v WHERE ${sql} ${NEWEST_FIRST} LIMIT +?`;
    return this.#where(`v.id IN (${ids}) ${NEWEST_FIRST}`, ...conditions.flatMap(({ values }) => values), limit);
  }

  /** The versions of all files after a position, oldest first. */
  following(position: Position, limit: number): VersionRecord[] {
    return this.#where(`${IS_AFTER} ${OLDEST_FIRST} LIMIT +?`, ...valuesOf(position), limit);
  }

  /** The latest exact version of the file before `version` that says the same. */
  earlierTwin(version: VersionRecord): VersionRecord | undefined {
    const twins = 'SELECT id FROM versions WHERE fingerprint = ? AND file_id = ? AND exact = 1';
    const sql = `v.id IN (${twins}) AND NOT ${IS_IMPORTED} AND ${IS_BEFORE} ${NEWEST_FIRST} LIMIT 1`;
    return this.#where(sql, version.fingerprint, version.fileId, ...valuesOf(version))[0];
  }

  /** For each session copy under `prefix` that ever said this, the first version that did. */
  copiesSaying(fingerprint: number, prefix: string): VersionRecord[] {
    return this.#where(
      `v.id IN (SELECT min(id) FROM versions v WHERE fingerprint = ? AND sha256 IS NOT NULL AND NOT ${IS_IMPORTED}
        GROUP BY file_id)
        AND ${IS_TASK_COPY} AND instr(f.path, ?) = 1 ORDER BY v.id`,
      fingerprint,
      prefix,
    );
  }

  /** One version for each distinct text that session copies under `prefix` held by `time`; the latest texts first. */
  copyTextsBy(time: number, prefix: string, limit: number): VersionRecord[] {
    return this.#where(
      `v.id IN (SELECT min(v.id) FROM files f JOIN versions v ON v.file_id = f.id
        WHERE f.path >= ? AND f.path < ? AND ${IS_TASK_COPY} AND v.changed_at <= ? AND v.sha256 IS NOT NULL
        AND NOT ${IS_IMPORTED} GROUP BY v.fingerprint ORDER BY max(v.modified_at) DESC LIMIT +?) ORDER BY v.id`,
      prefix,
      prefix + LAST_CHARACTER,
      time,
      limit,
    );
  }

  /** What the file held at a moment. A ctime runs a few milliseconds behind the clock, hence the margin. */
  asOf(file: Id, time: number): VersionRecord | undefined {
    const sql = `v.file_id = ? AND min(v.at, v.changed_at + 10) <= ? AND NOT ${IS_IMPORTED} ${NEWEST_FIRST} LIMIT 1`;
    return this.#where(sql, file, time)[0];
  }

  /** The same, but before this history began, the past is that of the computer which it was imported from. */
  asOfAnywhere(file: Id, time: number): VersionRecord | undefined {
    const sql = `v.file_id = ?1 AND v.at <= ?2 AND ${IS_IMPORTED}
      AND ?2 < coalesce((SELECT at FROM versions WHERE source = 'watched' ORDER BY id LIMIT 1), ?2 + 1)
      ${NEWEST_FIRST} LIMIT 1`;
    return this.asOf(file, time) ?? this.#where(sql, file, time)[0];
  }

  /** The id of the version that was stored last, or 0. */
  get lastStored(): Id {
    return this.#db.number('SELECT max(id) FROM versions');
  }

  /** In the order in which they were stored, for work that must see each version once. */
  after(id: Id, limit: number): VersionRecord[] {
    return this.#where('v.id > ? ORDER BY v.id LIMIT +?', id, limit);
  }

  between(from: number, to: number): VersionRecord[] {
    return this.#where(`v.at BETWEEN ? AND ? AND NOT ${IS_IMPORTED} ORDER BY v.at`, from, to);
  }

  /** Those that added text to a file that still exists, newest first. Null is for the files of no project. */
  inProjectSince(project: Id | null, time: number, limit: number): VersionRecord[] {
    // From the project's files, so that a burst in other projects costs nothing. A watched version's place is no
    // earlier than its time, which lets the index pass over a file's older versions.
    const ids = `SELECT v.id FROM files f CROSS JOIN versions v ON v.file_id = f.id
      WHERE f.project_id IS ? AND f.sha256 IS NOT NULL AND NOT ${IS_TASK_COPY} AND v.place >= ? AND v.at >= ?`;
    const sql = `v.id IN (${ids}) AND v.added > 0 AND NOT ${IS_IMPORTED} ORDER BY v.at DESC, v.id DESC LIMIT +?`;
    return this.#where(sql, project, time, time, limit);
  }

  unjudged(inStores: (spec: StoreSpec) => boolean | undefined = () => true): VersionRecord[] {
    return this.#where(`v.verdict IS NULL AND ${storeCondition(inStores)} ORDER BY v.id`);
  }

  writtenBy(operation: Id): VersionRecord[] {
    return this.#where('v.operation_id = ?', operation);
  }

  setAuthor(id: Id, author: Suspect | null): void {
    this.#db.run('UPDATE versions SET author = ? WHERE id = ?', author && JSON.stringify(author), id);
  }

  /** For a rebuilt version, of which a more faithful account has turned up. */
  setBytes(id: Id, account: Pick<NewVersion, 'sha256' | 'exact' | 'loadedOnly'>): void {
    this.#db.run('UPDATE versions SET sha256 = ?, exact = ? WHERE id = ?', account.sha256, exactnessOf(account), id);
  }

  /** For a rebuilt version. The time lies between those of its neighbours. */
  setTime(version: VersionRecord, at: number): void {
    const place = placeBetween({ earlier: this.previous(version), later: this.next(version) }, at);
    const sql = 'UPDATE versions SET place = ?1, at = ?2, changed_at = ?2, modified_at = ?2 WHERE id = ?3';
    this.#db.run(sql, place, at, version.id);
  }

  setVerdict(id: Id, verdict: VersionVerdict): void {
    this.#db.run('UPDATE versions SET verdict = ? WHERE id = ?', verdict, id);
  }

  /** Changes, alerts and the last version from `from` up to `to`. Finding a file is not a change. */
  activity(filter: Filter, from: number, to: number): { changes: number; losses: number; latest: Id | null } {
    const { sql, values } = fileCondition(filter);
    // With one max() in the query, SQLite takes `v.id` from the row that has it.
    const row = this.#db.get<{ changes: number; losses: number; latest: Id | null }>(
      `SELECT count(*) FILTER (WHERE v.origin <> 'first') AS changes, max(v.place), v.id AS latest,
        count(*) FILTER (WHERE v.verdict NOT IN ('edit', 'git') AND EXISTS (
          SELECT 1 FROM losses l JOIN incidents i ON i.id = l.incident_id WHERE l.after_id = v.id AND i.level = 'alert'
        )) AS losses
      FROM versions v CROSS JOIN files f ON f.id = v.file_id WHERE v.at >= ? AND v.at < ? AND ${sql}`,
      from,
      to,
      ...values,
    );
    return { changes: row?.changes ?? 0, losses: row?.losses ?? 0, latest: row?.latest ?? null };
  }

  #placeAtEnd(at: number): number {
    return Math.max(at, this.#db.number('SELECT max(place) FROM versions') + 1);
  }

  #placeInPast(file: Id, at: number): number {
    return placeBetween(this.around(file, at), at);
  }

  /** A cursor may name a version that is gone. It then stands just before the next one that was watched. */
  #positionOf(id: Id): PositionInChain {
    const sql = `SELECT place, at, source, ?1 AS id FROM versions v WHERE v.id >= ?1 AND (v.id = ?1 OR source = 'watched')
      ORDER BY v.id LIMIT 1`;
    return this.#db.get<PositionInChain>(sql, id) ?? AFTER_ALL;
  }

  #ofFileBefore(file: Id, position: PositionInChain, limit: number): VersionRecord[] {
    const sql = `v.file_id = ? AND ${chainOf(position)} AND ${IS_BEFORE} ${NEWEST_FIRST} LIMIT +?`;
    return this.#where(sql, file, ...valuesOf(position), limit);
  }

  #ofFileAfter(file: Id, position: PositionInChain): VersionRecord | undefined {
    const sql = `v.file_id = ? AND ${chainOf(position)} AND ${IS_AFTER} ${OLDEST_FIRST} LIMIT 1`;
    return this.#where(sql, file, ...valuesOf(position))[0];
  }

  #where(condition: string, ...values: Value[]): VersionRecord[] {
    return this.#db.all<Row>(`${SELECT} WHERE ${condition}`, ...values).map(recordOf);
  }
}
