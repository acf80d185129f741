/** Finds the versions that can tell where a line came from. */
import type { Id } from '../../src-shared/domain/model.ts';
import type { Database } from './database.ts';
import { IS_TASK_COPY } from './files.ts';
import type { FileRecord } from './files.ts';
import type { VersionRecord } from './versions.ts';

export interface Removal {
  readonly version: Id;
  readonly file: Id;
  readonly project: Id | null;
  readonly at: number;
}

export class Arrivals {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  countOf(file: Id): number {
    return this.#db.number('SELECT count(*) FROM versions WHERE file_id = ?', file);
  }

  /** The files that exist and have a version from `time` on, the latest changed first. */
  filesChangedSince(time: number, project: Id | undefined): Id[] {
    const sql = `SELECT f.id FROM files f JOIN versions v ON v.id = f.latest_id
      WHERE f.sha256 IS NOT NULL AND f.watched AND NOT ${IS_TASK_COPY} AND v.place >= ?1
        AND (?2 IS NULL OR f.project_id = ?2) ORDER BY v.place DESC`;
    return this.#db.all<{ id: Id }>(sql, time, project ?? null).map(({ id }) => id);
  }

  /** Versions that took lines from their file. */
  removalsBetween(from: number, to: number, limit: number): Removal[] {
    const sql = `SELECT v.id AS version, f.id AS file, f.project_id AS project, v.at
      FROM versions v CROSS JOIN files f ON f.id = v.file_id
      WHERE v.at >= ? AND v.at < ? AND v.removed > 0 AND v.source <> 'import' AND NOT ${IS_TASK_COPY} LIMIT +?`;
    return this.#db.all<Removal>(sql, from, to, limit);
  }

  /** Earlier versions of other files that say the same, the latest first. */
  twinsOf({ fingerprint, fileId, place }: VersionRecord, limit: number): Id[] {
    const sql = `SELECT v.id FROM versions v CROSS JOIN files f ON f.id = v.file_id
      WHERE v.fingerprint = ? AND v.file_id <> ? AND +v.place < ? AND v.sha256 IS NOT NULL AND NOT ${IS_TASK_COPY}
      AND v.source <> 'import' ORDER BY +v.place DESC LIMIT +?`;
    return this.#db.all<{ id: Id }>(sql, fingerprint, fileId, place, limit).map(({ id }) => id);
  }

  /** Whether another file of the same project, or like this one of none, had been seen by then. */
  knewProjectBy({ id, project }: FileRecord, time: number): boolean {
    const sql = `SELECT 1 FROM files f CROSS JOIN versions v ON v.file_id = f.id
      WHERE f.project_id IS ? AND f.id <> ? AND v.place <= ? AND v.source = 'watched' LIMIT 1`;
    return this.#db.number(sql, project?.id ?? null, id, time) === 1;
  }
}
