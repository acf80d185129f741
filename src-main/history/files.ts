/** The files that have a history, and the projects that they belong to. */
import type { Filter } from '../../src-shared/api/methods.ts';
import type { Id, MemoryFile, Project } from '../../src-shared/domain/model.ts';
import { storesWhere } from '../../src-shared/domain/stores.ts';
import type { Store, StoreSpec } from '../../src-shared/domain/stores.ts';
import type { FileName } from '../claude/naming.ts';
import { Refusal } from '../system/refusal.ts';
import type { Database, Value } from './database.ts';

export interface FileRecord extends MemoryFile {
  readonly realPath: string;
  /** Size, times and inode when it was last read. */
  readonly signature: string;
  readonly mode: number | null;
}

type Row = Omit<FileRecord, 'project' | 'guarded'> & { projectId: Id | null; projectName: string; guarded: number };

export const LAST_CHARACTER = '\u{10FFFF}';

/** A condition on `files f`. */
export function storeCondition(test: (spec: StoreSpec) => boolean | undefined): string {
  return `f.store IN ('${storesWhere(test).join("', '")}')`;
}

export const IS_TASK_COPY = storeCondition(({ holds }) => holds === 'copies');
const IS_COWORKS = storeCondition(({ product }) => product === 'cowork');

/** A file that only another computer has had. Its `latest` is an imported version, and it has no hash and no deletion. */
const NEVER_HERE = `(f.sha256 IS NULL AND EXISTS (SELECT 1 FROM versions h WHERE h.id = f.latest_id AND h.source = 'import'))`;

const SELECT = `
  SELECT f.id, f.path, f.real_path AS realPath, f.store, f.name, f.latest_id AS latest, f.sha256, f.signature, f.mode,
    f.guarded, p.id AS projectId, p.name AS projectName
  FROM files f LEFT JOIN projects p ON p.id = f.project_id`;

function fromRow({ projectId, projectName, ...row }: Row): FileRecord {
  return {
    ...row,
    guarded: row.guarded === 1,
    project: projectId === null ? null : { id: projectId, name: projectName },
  };
}

export function publicFile({ id, path, store, name, project, latest, sha256, guarded }: MemoryFile): MemoryFile {
  return { id, path, store, name, project, latest, sha256, guarded };
}

/** A condition on `files f`. */
export function fileCondition({ project, store, file }: Filter): { sql: string; values: Value[] } {
  const terms = Object.entries({ 'f.project_id': project, 'f.store': store, 'f.id': file }).flatMap(([column, value]) =>
    value === undefined ? [] : { column, value },
  );
  const sql = terms.map(({ column }) => `${column} = ?`).join(' AND ') || `NOT ${IS_TASK_COPY}`;
  return { sql, values: terms.map(({ value }) => value) };
}

export class Files {
  readonly #db: Database;

  readonly #withImported: boolean;

  constructor(db: Database, { withImported = false } = {}) {
    this.#db = db;
    this.#withImported = withImported;
  }

  /** The same, but its lists also hold the files that never lay here. Otherwise only `get` knows of those. */
  get withImported(): Files {
    return new Files(this.#db, { withImported: true });
  }

  get(id: Id): FileRecord {
    const row = this.#db.get<Row>(`${SELECT} WHERE f.id = ?`, id);
    if (!row) throw new Refusal('That file is no longer in the history.');
    return fromRow(row);
  }

  at(path: string): FileRecord | undefined {
    return this.#where('f.path = ?', path)[0];
  }

  /** Also of a file that never lay here. */
  idAt(path: string): Id | undefined {
    return this.#db.get<{ id: Id }>('SELECT id FROM files WHERE path = ?', path)?.id;
  }

  /** Every path that leads to one real file. */
  leadingTo(realPath: string): FileRecord[] {
    return this.#where('f.real_path = ?', realPath);
  }

  all(): FileRecord[] {
    return this.#where('1');
  }

  matching(filter: Filter): FileRecord[] {
    const { sql, values } = fileCondition(filter);
    return this.#where(sql, ...values);
  }

  inStores(test: (spec: StoreSpec) => boolean | undefined): FileRecord[] {
    return this.#where(storeCondition(test));
  }

  /** `prefix` ends with a separator. */
  under(prefix: string): FileRecord[] {
    return this.#where('f.path >= ? AND f.path < ?', prefix, prefix + LAST_CHARACTER);
  }

  /** Those that exist and are still watched. */
  present(): FileRecord[] {
    return this.#where('f.sha256 IS NOT NULL AND f.watched');
  }

  countPresent(): number {
    return this.#db.number('SELECT count(*) FROM files WHERE sha256 IS NOT NULL AND watched');
  }

  anyOfCowork(): boolean {
    return this.#db.number(`SELECT 1 FROM files f WHERE ${IS_COWORKS} AND sha256 IS NOT NULL LIMIT 1`) === 1;
  }

  signatures(): [string, string][] {
    return this.#db
      .all<{ path: string; signature: string }>('SELECT path, signature FROM files WHERE sha256 IS NOT NULL')
      .map(({ path, signature }) => [path, signature]);
  }

  /** A file that was only imported until now keeps its id. */
  add(path: string, store: Store, { name, project }: FileName): Id {
    const update = 'UPDATE files SET store = ?, name = ?, project_id = ?, watched = 1 WHERE path = ? RETURNING id';
    const projectId = this.#projectId(project);
    const sql = 'INSERT INTO files (path, real_path, store, name, project_id) VALUES (?, ?, ?, ?, ?)';
    return (
      this.#db.number(update, store, name, projectId, path) || this.#db.run(sql, path, path, store, name, projectId)
    );
  }

  /**
   * Asks for each file's store and name as they are now. Null is for one that is memory no more; its history stays.
   * Returns the files that were watched until now and no longer are.
   */
  renameAll(nameOf: (path: string) => (FileName & { readonly store: Store }) | null): Id[] {
    const dropped: Id[] = [];
    type Named = Pick<FileRecord, 'id' | 'path' | 'store' | 'name'> & { project: Id | null; watched: number };
    const projects = new Map<string | undefined, Id | null>();
    const sql = 'SELECT id, path, store, name, project_id AS project, watched FROM files';
    for (const file of this.#db.all<Named>(sql)) {
      const now = nameOf(file.path);
      if (!now) {
        if (file.watched) dropped.push(file.id);
        continue;
      }
      if (!projects.has(now.project?.key)) projects.set(now.project?.key, this.#projectId(now.project));
      const project = projects.get(now.project?.key) ?? null;
      if (file.watched && file.store === now.store && file.name === now.name && file.project === project) continue;
      const update = 'UPDATE files SET store = ?, name = ?, project_id = ?, watched = 1 WHERE id = ?';
      this.#db.run(update, now.store, now.name, project, file.id);
    }
    for (const id of dropped) this.#db.run('UPDATE files SET watched = 0 WHERE id = ?', id);
    return dropped;
  }

  /** Only for a file that never lay here. */
  relocate(id: Id, { path, realPath }: Pick<FileRecord, 'path' | 'realPath'>): void {
    this.#db.run('UPDATE files SET path = ?, real_path = ? WHERE id = ?', path, realPath, id);
  }

  dropEmptyProjects(): void {
    this.#db.run('DELETE FROM projects WHERE NOT EXISTS (SELECT 1 FROM files WHERE project_id = projects.id)');
  }

  noteReading(id: Id, { realPath, signature, mode }: Pick<FileRecord, 'realPath' | 'signature' | 'mode'>): void {
    const sql = 'UPDATE files SET real_path = ?, signature = ?, mode = coalesce(?, mode) WHERE id = ?';
    this.#db.run(sql, realPath, signature, mode, id);
  }

  /** Every path that leads to the same real file is guarded with it. */
  setGuarded({ realPath }: FileRecord, on: boolean): void {
    this.#db.run('UPDATE files SET guarded = ? WHERE real_path = ?', Number(on), realPath);
  }

  /** The session copies under `prefix` that do not say what `version` says. */
  copiesUnlike(version: Id, prefix: string): string[] {
    const sql = `SELECT f.path FROM files f JOIN versions v ON v.id = f.latest_id
      WHERE f.path >= ? AND f.path < ? AND ${IS_TASK_COPY} AND f.sha256 IS NOT NULL
        AND v.fingerprint <> (SELECT fingerprint FROM versions WHERE id = ?)`;
    return this.#db.all<{ path: string }>(sql, prefix, prefix + LAST_CHARACTER, version).map((row) => row.path);
  }

  /** Whether some file under `prefix` is there, and has not changed since before that time. */
  anyUnchangedSince(time: number, prefix: string): boolean {
    const sql = `SELECT 1 FROM files f CROSS JOIN versions v ON v.id = f.latest_id
      WHERE f.path >= ? AND f.path < ? AND f.sha256 IS NOT NULL AND f.watched AND v.at < ? LIMIT 1`;
    return this.#db.number(sql, prefix, prefix + LAST_CHARACTER, time) === 1;
  }

  isWatched(id: Id): boolean {
    return this.#db.number('SELECT watched FROM files WHERE id = ?', id) === 1;
  }

  projectKeys(): { id: Id; key: string; name: string }[] {
    return this.#db.all('SELECT id, key, name FROM projects');
  }

  projects(): Project[] {
    return this.#db.all<Project>(`
      SELECT p.id, p.name, p.product, p.folder, count(f.sha256) AS files
      FROM projects p JOIN files f ON f.project_id = p.id GROUP BY p.id ORDER BY p.name COLLATE NOCASE`);
  }

  #where(condition: string, ...values: Value[]): FileRecord[] {
    const isListed = this.#withImported ? '1' : `NOT ${NEVER_HERE}`;
    return this.#db.all<Row>(`${SELECT} WHERE (${condition}) AND ${isListed} ORDER BY f.path`, ...values).map(fromRow);
  }

  #projectId(project: FileName['project']): Id | null {
    if (!project) return null;
    const { key, name, product, folder } = project;
    const known = this.#db.get<Project>('SELECT id, name FROM projects WHERE key = ?', key);
    const insert = 'INSERT INTO projects (key, name, product, folder) VALUES (?, ?, ?, ?)';
    if (!known) return this.#db.run(insert, key, name, product, folder);
    if (known.name !== name) this.#db.run('UPDATE projects SET name = ? WHERE id = ?', name, known.id);
    return known.id;
  }
}
