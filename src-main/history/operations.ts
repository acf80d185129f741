/** The journal of Stillkept's own writes. An operation is recorded, with its bytes, before any file is touched. */
import type { Id } from '../../src-shared/domain/model.ts';
import { Refusal } from '../system/refusal.ts';
import type { Database } from './database.ts';

export interface Step {
  readonly path: string;
  readonly realPath: string;
  /** Hashes; null where there is no file. */
  readonly before: string | null;
  readonly after: string | null;
  readonly mode: number | null;
  /** The topmost folder that was made for this file, and that goes with it if nothing else has moved in. */
  readonly madeFolder: string | null;
}

export interface Operation {
  readonly id: Id;
  readonly kind: string;
  readonly at: number;
  readonly finishedAt: number | null;
  readonly incident: Id | null;
  readonly undoes: Id | null;
}

/** The kind of operation that reverses the written part of one that failed. */
export const TAKE_BACK = 'take-back';

const SELECT = 'SELECT id, kind, at, finished_at AS finishedAt, incident_id AS incident, undoes FROM operations';
const CHAIN = `WITH RECURSIVE chain (id, depth) AS (
  SELECT ?, 0 UNION ALL SELECT o.id, depth + 1 FROM operations o JOIN chain ON o.undoes = chain.id)`;

export class Operations {
  readonly #db: Database;
  /** When this process began each operation, by a clock that never jumps. */
  readonly #begunAt = new Map<Id, number>();

  constructor(db: Database) {
    this.#db = db;
  }

  begin({ kind, at, incident, undoes }: Omit<Operation, 'id' | 'finishedAt'>, steps: readonly Step[]): Id {
    const sql = 'INSERT INTO operations (kind, at, incident_id, undoes) VALUES (?, ?, ?, ?)';
    const id = this.#db.run(sql, kind, at, incident, undoes);
    for (const { path, realPath, before, after, mode, madeFolder } of steps) {
      const values = [id, path, realPath, before, after, mode, madeFolder];
      this.#db.run('INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)', ...values);
    }
    this.#begunAt.set(id, performance.now());
    return id;
  }

  /** The newest version's id marks the operation's place in the history, whatever the clock does later. */
  finish(id: Id, at: number): void {
    const sql = `UPDATE operations SET finished_at = ?, last_version_id = (SELECT coalesce(max(id), 0) FROM versions)
      WHERE id = ?`;
    this.#db.run(sql, at, id);
  }

  /** For a step that was not carried out. */
  dropStep(id: Id, step: Step): void {
    this.#db.run('DELETE FROM steps WHERE operation_id = ? AND real_path = ?', id, step.realPath);
  }

  get(id: Id): Operation {
    const operation = this.#db.get<Operation>(`${SELECT} WHERE id = ?`, id);
    if (!operation) throw new Refusal(`There is no operation ${id}. “stillkept operations” lists them.`);
    return operation;
  }

  /** Newest first. */
  latest(limit = -1): Operation[] {
    return this.#db.all<Operation>(`${SELECT} ORDER BY id DESC LIMIT ?`, limit);
  }

  /** Oldest first. */
  ofKind(kind: string, since: number): Operation[] {
    return this.#db.all<Operation>(`${SELECT} WHERE kind = ? AND at >= ? ORDER BY id`, kind, since);
  }

  /** It, its undos, their undos and so on. */
  chainOf(id: Id): Id[] {
    return this.#db.all<{ id: Id }>(`${CHAIN} SELECT id FROM chain`, id).map((row) => row.id);
  }

  /** The latest of its chain decides. */
  isUndone(id: Id): boolean {
    return this.#db.number(`${CHAIN} SELECT depth % 2 FROM chain ORDER BY id DESC LIMIT 1`, id) === 1;
  }

  /** The operation that a chain of undos began with, and whether this one takes that back or does it again. */
  originOf(id: Id): { original: Operation; isReversed: boolean } {
    const operation = this.get(id);
    const isKept =
      operation.undoes !== null && this.#db.number('SELECT 1 FROM operations WHERE id = ?', operation.undoes);
    if (!isKept) return { original: operation, isReversed: false };
    const { original, isReversed } = this.originOf(operation.undoes);
    return { original, isReversed: !isReversed };
  }

  /** Whether something that it replaced or wrote has been forgotten. */
  isRedacted(id: Id): boolean {
    return this.#db.number('SELECT redacted FROM operations WHERE id = ?', id) === 1;
  }

  steps(id: Id): Step[] {
    return this.#db.all<Step>(
      `SELECT path, real_path AS realPath, before_sha256 AS before, after_sha256 AS after, mode,
          made_folder AS madeFolder
        FROM steps WHERE operation_id = ? ORDER BY rowid`,
      id,
    );
  }

  /** How many operations of a kind this process has begun on a file within the last `spanMs`. */
  countRecent(kind: string, realPath: string, spanMs: number): number {
    const sql =
      'SELECT o.id FROM steps s JOIN operations o ON o.id = s.operation_id WHERE s.real_path = ? AND o.kind = ?';
    const since = performance.now() - spanMs;
    const isRecent = ({ id }: { id: Id }): boolean => (this.#begunAt.get(id) ?? -Infinity) >= since;
    return this.#db.all<{ id: Id }>(sql, realPath, kind).filter(isRecent).length;
  }

  unfinished(): Operation[] {
    return this.#db.all<Operation>(`${SELECT} WHERE finished_at IS NULL ORDER BY id`);
  }

  /**
   * The step that explains a change, if any. It wrote these bytes there; the file has claimed neither it nor a later
   * one; and nobody else has written since, which shows in one of three ways: no version was stored after the operation,
   * the last one is what the step replaced, or the file still has the mtime that the step gave it.
   */
  explaining({ file, realPath, sha256, modifiedAt, previous, earlierThan }: ObservedWrite): Claim | undefined {
    return this.#db.get<Claim>(
      `SELECT o.id AS operation, s.before_sha256 AS before FROM steps s JOIN operations o ON o.id = s.operation_id
        WHERE s.real_path = ?1 AND s.after_sha256 IS ?2 AND s.before_sha256 IS NOT ?2 AND coalesce(o.id < ?3, 1)
          AND (coalesce(o.last_version_id >= ?4, 1) OR s.before_sha256 IS ?5 OR ?6 BETWEEN o.at AND o.finished_at)
          AND NOT EXISTS (SELECT 1 FROM versions v INDEXED BY versions_by_operation
            WHERE v.operation_id >= o.id AND v.file_id = ?7)
        ORDER BY o.id DESC LIMIT 1`,
      realPath,
      sha256,
      earlierThan ?? null,
      previous?.id ?? 0,
      previous?.sha256 ?? null,
      modifiedAt === undefined ? null : Math.round(modifiedAt),
      file,
    );
  }
}

export interface ObservedWrite {
  readonly file: Id;
  readonly realPath: string;
  readonly sha256: string | null;
  readonly modifiedAt?: number;
  /** The file's latest version. */
  readonly previous: { readonly id: Id; readonly sha256: string | null } | undefined;
  /** Leaves out this operation and later ones. */
  readonly earlierThan?: Id;
}

export interface Claim {
  readonly operation: Id;
  /** What was on disk when it wrote. */
  readonly before: string | null;
}
