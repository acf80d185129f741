/** Every version of every file. Ids only grow, so they give the order even when the clock jumps. */
import type { Filter } from '../../src-shared/api/methods.ts';
import type { Id, Suspect, Version, VersionVerdict } from '../../src-shared/domain/model.ts';
import type { StoreSpec } from '../../src-shared/domain/stores.ts';
import { Refusal } from '../system/refusal.ts';
import { iso } from './database.ts';
import type { Database, Value } from './database.ts';
import { fileCondition, IS_TASK_COPY, LAST_CHARACTER, storeCondition } from './files.ts';

export interface VersionRecord extends Omit<Version, 'at'> {
  /** When it was seen, when the file's ctime says that it changed, and its mtime; for a deletion, its folder's ctime. */
  readonly at: number;
  readonly changedAt: number;
  readonly modifiedAt: number;
  /** Equal for versions that say the same, however they were typed. */
  readonly fingerprint: number;
  readonly byClaude: boolean;
}

export type NewVersion = Omit<VersionRecord, 'id' | 'path' | 'author' | 'redacted'>;

type Row = Omit<VersionRecord, 'author' | 'byClaude' | 'redacted'> & {
  author: string | null;
  byClaude: number;
  redacted: number;
};

const SELECT = `
  SELECT v.id, v.file_id AS fileId, f.path, v.sha256, v.at, v.changed_at AS changedAt, v.modified_at AS modifiedAt,
    v.fingerprint, v.added, v.removed, v.gist, v.verdict, v.by_claude AS byClaude, v.author, v.operation_id AS operation,
    v.redacted
  FROM versions v CROSS JOIN files f ON f.id = v.file_id`;

const NEARBY_PAGES = 3;

export const NEWEST = Number.MAX_SAFE_INTEGER;

export function publicVersion(version: VersionRecord): Version {
  const { id, fileId, path, sha256, author, verdict, added, removed, gist, operation, redacted } = version;
  return { id, fileId, path, sha256, at: iso(version.at), author, verdict, added, removed, gist, operation, redacted };
}

/** When the change was made, by the file's own times, however much later it was found. */
export function happenedAt({ sha256, changedAt, modifiedAt }: VersionRecord): number {
  return sha256 === null ? modifiedAt : changedAt;
}

export class Versions {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(version: NewVersion): Id {
    const { fileId, sha256, at, changedAt, modifiedAt, fingerprint, added, removed, gist, verdict } = version;
    const id = this.#db.run(
      `INSERT INTO versions (file_id, sha256, at, changed_at, modified_at, fingerprint, added, removed, gist, verdict,
        by_claude, operation_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      fileId,
      sha256,
      ...[at, changedAt, modifiedAt].map(Math.floor),
      fingerprint,
      added,
      removed,
      gist,
      verdict,
      Number(version.byClaude),
      version.operation,
    );
    this.#db.run('UPDATE files SET latest_id = ?, sha256 = ? WHERE id = ?', id, sha256, fileId);
    return id;
  }

  get(id: Id): VersionRecord {
    const [version] = this.#where('v.id = ?', id);
    if (!version) throw new Refusal(`There is no version ${id}. “stillkept log” lists them.`);
    return version;
  }

  /** Newest first. */
  ofFile(file: Id, before = NEWEST, limit = -1): VersionRecord[] {
    return this.#where('v.file_id = ? AND v.id < ? ORDER BY v.id DESC LIMIT ?', file, before, limit);
  }

  previous({ fileId, id }: Pick<VersionRecord, 'fileId' | 'id'>): VersionRecord | undefined {
    return this.ofFile(fileId, id, 1)[0];
  }

  next({ fileId, id }: Pick<VersionRecord, 'fileId' | 'id'>): VersionRecord | undefined {
    return this.#where('v.file_id = ? AND v.id > ? ORDER BY v.id LIMIT 1', fileId, id)[0];
  }

  first(file: Id): VersionRecord | undefined {
    return this.next({ fileId: file, id: 0 });
  }

  /** Newest first; without a filter, session copies too. */
  page(filter: Filter | null, before = NEWEST, limit = -1): VersionRecord[] {
    const { sql, values } = filter ? fileCondition(filter) : { sql: '1', values: [] };
    if (values.length === 0) {
      // An operation has its row even if it wrote only to task copies.
      return this.#where(
        `(${sql} OR v.operation_id IS NOT NULL) AND v.id < ? ORDER BY v.id DESC LIMIT ?`,
        before,
        limit,
      );
    }
    // A filter that most versions pass fills its page from the next few, without a look at each of its files.
    const nearby = `${sql} AND v.id < ? AND v.id > ? ORDER BY v.id DESC LIMIT ?`;
    const from = Math.min(before, this.#db.number('SELECT max(id) FROM versions')) - NEARBY_PAGES * limit;
    const page = this.#where(nearby, ...values, before, from, limit);
    if (page.length === limit) return page;
    // Picking the ids from the index alone keeps a page of a busy project as quick as any other.
    const ids = `SELECT id FROM versions INDEXED BY versions_by_file
      WHERE file_id IN (SELECT id FROM files f WHERE ${sql}) AND id < ? ORDER BY id DESC LIMIT ?`;
    return this.#where(`v.id IN (${ids}) ORDER BY v.id DESC`, ...values, before, limit);
  }

  /** The latest version of the file before `version` that says the same. */
  earlierTwin({ fingerprint, fileId, id }: VersionRecord): VersionRecord | undefined {
    const sql = 'v.fingerprint = ? AND v.file_id = ? AND v.id < ? ORDER BY v.id DESC LIMIT 1';
    return this.#where(sql, fingerprint, fileId, id)[0];
  }

  /** For each session copy under `prefix` that ever said this, the first version that did. */
  copiesSaying(fingerprint: number, prefix: string): VersionRecord[] {
    return this.#where(
      `v.id IN (SELECT min(id) FROM versions WHERE fingerprint = ? AND sha256 IS NOT NULL GROUP BY file_id)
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
        GROUP BY v.fingerprint ORDER BY max(v.modified_at) DESC LIMIT ?) ORDER BY v.id`,
      prefix,
      prefix + LAST_CHARACTER,
      time,
      limit,
    );
  }

  /** What the file held at a moment. A ctime runs a few milliseconds behind the clock, hence the margin. */
  asOf(file: Id, time: number): VersionRecord | undefined {
    return this.#where(
      'v.file_id = ?1 AND min(v.at, v.changed_at + 10) <= ?2 ORDER BY v.id DESC LIMIT 1',
      file,
      time,
    )[0];
  }

  /** Oldest first. */
  after(id: Id, limit: number): VersionRecord[] {
    return this.#where('v.id > ? ORDER BY v.id LIMIT ?', id, limit);
  }

  between(from: number, to: number): VersionRecord[] {
    return this.#where('v.at BETWEEN ? AND ? ORDER BY v.at', from, to);
  }

  /** Those that added text to a file that still exists, newest first. Null is for the files of no project. */
  inProjectSince(project: Id | null, time: number, limit: number): VersionRecord[] {
    return this.#where(
      `v.at >= ? AND v.added > 0 AND f.project_id IS ? AND f.sha256 IS NOT NULL AND NOT ${IS_TASK_COPY}
        ORDER BY v.at DESC LIMIT ?`,
      time,
      project,
      limit,
    );
  }

  unjudged(inStores: (spec: StoreSpec) => boolean | undefined = () => true): VersionRecord[] {
    return this.#where(`v.verdict IS NULL AND ${storeCondition(inStores)} ORDER BY v.id`);
  }

  writtenBy(operation: Id): VersionRecord[] {
    return this.#where('v.operation_id = ?', operation);
  }

  setAuthor(id: Id, author: Suspect): void {
    this.#db.run('UPDATE versions SET author = ? WHERE id = ?', JSON.stringify(author), id);
  }

  setVerdict(id: Id, verdict: VersionVerdict): void {
    this.#db.run('UPDATE versions SET verdict = ? WHERE id = ?', verdict, id);
  }

  /** Changes, alerts and the last version from `from` up to `to`. Finding a file is not a change. */
  activity(filter: Filter, from: number, to: number): { changes: number; losses: number; latest: Id | null } {
    const { sql, values } = fileCondition(filter);
    const row = this.#db.get<{ changes: number; losses: number; latest: Id | null }>(
      `SELECT count(*) FILTER (WHERE v.verdict IS NOT 'first') AS changes, max(v.id) AS latest,
        count(*) FILTER (WHERE v.verdict NOT IN ('first', 'edit', 'own', 'git') AND EXISTS (
          SELECT 1 FROM losses l JOIN incidents i ON i.id = l.incident_id WHERE l.after_id = v.id AND i.level = 'alert'
        )) AS losses
      FROM versions v CROSS JOIN files f ON f.id = v.file_id WHERE v.at >= ? AND v.at < ? AND ${sql}`,
      from,
      to,
      ...values,
    );
    return { changes: 0, losses: 0, latest: null, ...row };
  }

  #where(condition: string, ...values: Value[]): VersionRecord[] {
    return this.#db.all<Row>(`${SELECT} WHERE ${condition}`, ...values).map((row) => ({
      ...row,
      byClaude: row.byClaude === 1,
      redacted: row.redacted === 1,
      author: row.author === null ? null : (JSON.parse(row.author) as Suspect),
    }));
  }
}
