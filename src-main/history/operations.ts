/** The journal of Stillkept's own writes. An operation is recorded, with its bytes, before any file is touched. */
import type { Id } from '../../src-shared/model.ts';
import { Refusal } from '../refusal.ts';
import type { Database } from './database.ts';

export interface Step {
  readonly path: string;
  readonly realPath: string;
  /** Hashes; null where there is no file. */
  readonly before: string | null;
  readonly after: string | null;
  readonly mode: number | null;
}

export interface Operation {
  readonly id: Id;
  readonly kind: string;
  readonly at: number;
  readonly finishedAt: number | null;
  readonly incident: Id | null;
  readonly undoes: Id | null;
}

const SELECT = 'SELECT id, kind, at, finished_at AS finishedAt, incident_id AS incident, undoes FROM operations';

export class Operations {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  begin({ kind, at, incident, undoes }: Omit<Operation, 'id' | 'finishedAt'>, steps: readonly Step[]): Id {
    const sql = 'INSERT INTO operations (kind, at, incident_id, undoes) VALUES (?, ?, ?, ?)';
    const id = this.#db.run(sql, kind, at, incident, undoes);
    for (const { path, realPath, before, after, mode } of steps) {
      this.#db.run('INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)', id, path, realPath, before, after, mode);
    }
    return id;
  }

  finish(id: Id, at: number): void {
    this.#db.run('UPDATE operations SET finished_at = ? WHERE id = ?', at, id);
  }

  /** For a step that was not carried out. */
  dropStep(id: Id, step: Step): void {
    this.#db.run('DELETE FROM steps WHERE operation_id = ? AND real_path = ?', id, step.realPath);
  }

  /** Turns a step around, so that taking a write back is known as Stillkept's own too. */
  reverseStep(id: Id, step: Step): void {
    const sql = 'UPDATE steps SET before_sha256 = ?, after_sha256 = ? WHERE operation_id = ? AND real_path = ?';
    this.#db.run(sql, step.after, step.before, id, step.realPath);
  }

  get(id: Id): Operation {
    const operation = this.#db.get<Operation>(`${SELECT} WHERE id = ?`, id);
    if (!operation) throw new Refusal(`There is no operation ${id}. A restore prints its number.`);
    return operation;
  }

  steps(id: Id): Step[] {
    return this.#db.all<Step>(
      `SELECT path, real_path AS realPath, before_sha256 AS before, after_sha256 AS after, mode
        FROM steps WHERE operation_id = ? ORDER BY rowid`,
      id,
    );
  }

  countSince(kind: string, realPath: string, since: number): number {
    const sql = `SELECT count(*) FROM steps s JOIN operations o ON o.id = s.operation_id
      WHERE s.real_path = ? AND o.kind = ? AND o.at >= ?`;
    return this.#db.number(sql, realPath, kind, since);
  }

  unfinished(): Operation[] {
    return this.#db.all<Operation>(`${SELECT} WHERE finished_at IS NULL ORDER BY id`);
  }

  /**
   * The step that explains a change, if any: it wrote these bytes there, this file has not claimed it yet,
   * and nobody else has written the file since.
   */
  explaining(change: { file: Id; realPath: string; sha256: string | null; lastChangedAt: number }): Claim | undefined {
    return this.#db.get<Claim>(
      `SELECT o.id AS operation, s.before_sha256 AS before FROM steps s JOIN operations o ON o.id = s.operation_id
        WHERE s.real_path = ? AND s.after_sha256 IS ? AND coalesce(o.finished_at >= ?, 1)
          AND NOT EXISTS (SELECT 1 FROM versions v INDEXED BY versions_by_operation
            WHERE v.operation_id = o.id AND v.file_id = ? AND v.sha256 IS s.after_sha256)
        ORDER BY o.id DESC LIMIT 1`,
      change.realPath,
      change.sha256,
      Math.floor(change.lastChangedAt),
      change.file,
    );
  }
}

export interface Claim {
  readonly operation: Id;
  /** What was on disk when it wrote. */
  readonly before: string | null;
}
