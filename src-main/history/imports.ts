/** The ledger of imports: which file here stands for which file of another computer, and what that file last held there. */
import type { Id } from '../../src-shared/domain/model.ts';
import type { Database, Value } from './database.ts';
import { LAST_CHARACTER } from './files.ts';
import { FIRST_FORMAT_WITH_IMPORTS } from './schema.ts';

/** A file that has no place here yet is kept under its old path behind this mark, where nothing can write to it. */
export const WAITING = 'waiting:';

export interface OldFile {
  readonly computer: string;
  /** As that computer spelt it. */
  readonly oldPath: string;
  readonly oldStore: string;
  /** The `ProjectMatch.key` of its project. */
  readonly project: string | null;
  readonly mode: number | null;
}

export interface ImportedFile extends OldFile {
  readonly id: Id;
  readonly fileId: Id;
  /** Its path here. */
  readonly path: string;
  readonly waits: boolean;
  /** The version that it last held there, which may be a deletion. Null if it never lay there, or was forgotten. */
  readonly last: Id | null;
}

/** What one set-up took from an imported file. */
export interface Brought {
  readonly operation: Id;
  readonly version: Id;
}

export class Imports {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  all(): ImportedFile[] {
    return this.#where('1');
  }

  waiting(): ImportedFile[] {
    return this.#where('f.path >= ? AND f.path < ?', WAITING, WAITING + LAST_CHARACTER);
  }

  /** One for each computer that has had this file. */
  ofFile(file: Id): ImportedFile[] {
    return this.#where('i.file_id = ?', file);
  }

  find({ computer, oldPath }: Pick<OldFile, 'computer' | 'oldPath'>): ImportedFile | undefined {
    return this.#where('i.computer = ? AND i.old_path = ?', computer, oldPath)[0];
  }

  /** The imported versions in which a text was forgotten. */
  redactedVersions(): { oldPath: string; at: number; sha256: string }[] {
    return this.#db.all(`SELECT i.old_path AS oldPath, v.at, v.sha256 FROM imported_versions l
      CROSS JOIN versions v ON v.id = l.version_id CROSS JOIN imports i ON i.id = l.import_id WHERE v.redacted = 1`);
  }

  /** What set-ups have taken from it, oldest first, undone or not. Thinning keeps those versions. */
  brought(imported: Id): Brought[] {
    const sql = `SELECT operation_id AS operation, version_id AS version FROM brought
      WHERE import_id = ? ORDER BY operation_id`;
    return this.#db.all<Brought>(sql, imported);
  }

  noteBrought(imported: Id, { operation, version }: Brought): void {
    this.#db.run('INSERT OR REPLACE INTO brought VALUES (?, ?, ?)', imported, operation, version);
  }

  /** A file that is in the ledger keeps its place there. */
  enter(old: OldFile, file: Id): Id {
    const sql = `INSERT INTO imports (computer, old_path, old_store, project, mode, file_id) VALUES (?, ?, ?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET project = excluded.project, mode = coalesce(excluded.mode, mode) RETURNING id`;
    return this.#db.number(sql, old.computer, old.oldPath, old.oldStore, old.project, old.mode, file);
  }

  /** Notes that the old file had this version, so that the version can follow it to another place. */
  link(imported: Id, version: Id): void {
    this.#db.run('INSERT OR IGNORE INTO imported_versions VALUES (?, ?)', version, imported);
  }

  /** Oldest first. */
  versionsOf({ id, fileId }: ImportedFile): Id[] {
    const sql = `SELECT v.id FROM versions v CROSS JOIN imported_versions l ON l.version_id = v.id
      WHERE v.file_id = ? AND l.import_id = ? ORDER BY v.place, v.at, v.id`;
    return this.#db.all<{ id: Id }>(sql, fileId, id).map((row) => row.id);
  }

  setLast(imported: Id, version: Id | null): void {
    this.#db.run('UPDATE imports SET last_id = ? WHERE id = ?', version, imported);
  }

  /** Nothing has been brought to the new place yet. */
  move(imported: Id, { file, last }: { readonly file: Id; readonly last: Id | null }): void {
    this.#db.run('UPDATE imports SET file_id = ?, last_id = ? WHERE id = ?', file, last, imported);
    this.#db.run('DELETE FROM brought WHERE import_id = ?', imported);
  }

  drop(imported: Id): void {
    this.#db.run('DELETE FROM brought WHERE import_id = ?', imported);
    this.#db.run('DELETE FROM imports WHERE id = ?', imported);
  }

  /** Call it before the file's versions go. */
  dropFile(file: Id): void {
    this.#db.run('DELETE FROM imported_versions WHERE version_id IN (SELECT id FROM versions WHERE file_id = ?)', file);
    this.#db.run('DELETE FROM brought WHERE import_id IN (SELECT id FROM imports WHERE file_id = ?)', file);
    this.#db.run('DELETE FROM imports WHERE file_id = ?', file);
  }

  #where(condition: string, ...values: Value[]): ImportedFile[] {
    if (this.#db.format < FIRST_FORMAT_WITH_IMPORTS) return [];
    const sql = `SELECT i.id, i.computer, i.old_path AS oldPath, i.old_store AS oldStore, i.project, i.mode,
        i.file_id AS fileId, i.last_id AS last, f.path
      FROM imports i CROSS JOIN files f ON f.id = i.file_id WHERE ${condition} ORDER BY i.id`;
    const rows = this.#db.all<Omit<ImportedFile, 'waits'>>(sql, ...values);
    return rows.map((row) => ({ ...row, waits: row.path.startsWith(WAITING) }));
  }
}
