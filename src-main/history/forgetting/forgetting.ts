/** Takes a file or a text out of the database for good. The caller holds the `work` lock, and ends with `purge`. */
import type { Id } from '../../../src-shared/domain/model.ts';
import { FORGOTTEN } from '../../../src-shared/domain/storage.ts';
import type { Line } from '../../../src-shared/text/lines.ts';
import { Refusal } from '../../system/refusal.ts';
import type { Work } from '../../system/slices.ts';
import type { Database } from '../database.ts';
import type { FileRecord } from '../files.ts';
import { DROP_PREVENTED_WITHOUT_FILE } from '../prevented.ts';
import { dropBlobIfUnused, HOLDS_BLOB, summariseAgain } from '../pruning.ts';
import { takeRepeats } from '../repeats.ts';
import type { Tables } from '../tables.ts';
import type { Eraser } from './eraser.ts';

/** Every other column that can quote what a person or Claude wrote. */
const QUOTING_COLUMNS = [
  ['versions', 'gist', 'erased_text'],
  ['versions', 'author', 'erased_json'],
  ['incidents', 'suspects', 'erased_json'],
  ['incidents', 'details', 'erased_json'],
  ['losses', 'lost', 'erased_json'],
  ['losses', 'returned', 'erased_json'],
  ['files', 'name', 'erased_text'],
  ['projects', 'name', 'erased_text'],
  ['memos', 'value', 'erased_json'],
] as const;

/** The blobs that hold a text, among those up to a row. */
export interface Sightings {
  readonly hashes: readonly string[];
  readonly upTo: number;
}

export class Forgetting {
  readonly #db: Database;
  readonly #history: Tables;
  #noticed: number;
  #eraser: Eraser | null = null;

  constructor(db: Database, history: Tables) {
    this.#db = db;
    this.#history = history;
    this.#noticed = this.count;
    db.define('erased_text', (text) => this.#eraser?.fromText(text) ?? text);
    db.define('erased_json', (json) => this.#eraser?.fromJson(json) ?? json);
  }

  get count(): number {
    return Number(this.#history.memos.read('storage', 'forgettings') ?? 0);
  }

  /** Drops what this process holds in memory, if any process has forgotten something since. True if so. */
  notice(): boolean {
    if (this.#noticed === this.count) return false;
    this.#noticed = this.count;
    this.#history.docs.clear();
    this.#history.memos.reload();
    return true;
  }

  /** The files that were on disk when their history was forgotten. */
  get paths(): string[] {
    return this.#history.memos.keys('forgotten-files');
  }

  /** Whether this is a forgotten file that has not changed since. */
  covers(path: string, signature: string): boolean {
    return this.#history.memos.read('forgotten-files', path) === signature;
  }

  /** Only reads, so it may take its time beside a watcher. */
  *look(eraser: Eraser, earlier: Sightings = { hashes: [], upTo: 0 }): Work<Sightings> {
    const hashes = [...earlier.hashes];
    const sql = 'SELECT rowid AS id, sha256 FROM blobs WHERE rowid > ? ORDER BY rowid LIMIT 1';
    let { upTo } = earlier;
    while (true) {
      const row = this.#db.get<{ id: number; sha256: string }>(sql, upTo);
      if (!row) return { hashes, upTo };
      const bytes = this.#history.blobs.find(row.sha256);
      if (bytes && eraser.fromBytes(bytes)) hashes.push(row.sha256);
      upTo = row.id;
      yield;
    }
  }

  /** The file of each version that has one of these blobs. */
  filesOfVersionsWith(hashes: readonly string[]): Id[] {
    const sql = `SELECT file_id AS file FROM versions WHERE ${HOLDS_BLOB}`;
    return hashes.flatMap((hash) => this.#db.all<{ file: Id }>(sql, hash)).map(({ file }) => file);
  }

  /** Returns how many versions were changed. Call it in a transaction. */
  eraseText(eraser: Eraser, hashes: readonly string[]): number {
    const { versions, search } = this.#history;
    const changed = hashes.flatMap((hash) => this.#redact(eraser, hash)).map((id) => versions.get(id));
    for (const id of new Set(changed.flatMap((version) => [version.id, versions.next(version)?.id ?? version.id])))
      summariseAgain(this.#db, this.#history, id);
    for (const file of new Set(changed.map((version) => version.fileId))) {
      search.indexAgain(file);
      this.#requote(file);
    }
    this.#eraser = eraser;
    try {
      for (const [table, column, erased] of QUOTING_COLUMNS)
        this.#db.exec(`UPDATE ${table} SET ${column} = ${erased}(${column}) WHERE ${column} <> ${erased}(${column})`);
    } finally {
      this.#eraser = null;
    }
    return changed.length;
  }

  /** Returns how many versions went, and the other files that have had the same bytes. Call it in a transaction. */
  eraseFiles(files: readonly FileRecord[]): { versions: number; twins: string[] } {
    const erased = files.map((file) => this.#eraseFile(file));
    const twins = new Set<string>();
    for (const hash of new Set(erased.flatMap(({ hashes }) => hashes))) {
      dropBlobIfUnused(this.#db, hash);
      if (this.#history.blobs.sizeOf(hash) === 0) continue;
      const sql = `SELECT path FROM files WHERE id IN (SELECT file_id FROM versions WHERE ${HOLDS_BLOB})`;
      for (const { path } of this.#db.all<{ path: string }>(sql, hash)) twins.add(path);
    }
    this.#db.run(DROP_PREVENTED_WITHOUT_FILE);
    this.#history.files.dropEmptyProjects();
    return { versions: erased.reduce((sum, { versions }) => sum + versions, 0), twins: [...twins].sort() };
  }

  /** Deleted rows linger in the index's segments, in the unused parts of pages and in the log, so all are rewritten. */
  purge(): void {
    this.#history.memos.write('storage', 'forgettings', this.count + 1);
    this.#history.docs.clear();
    this.#db.exec("INSERT INTO line_index (line_index) VALUES ('optimize')");
    this.#db.exec("INSERT INTO word_index (word_index) VALUES ('optimize')");
    this.#db.exec('VACUUM');
    const isBusy = this.#db.number('PRAGMA wal_checkpoint(TRUNCATE)');
    if (isBusy) throw new Refusal('another program is reading the database');
  }

  /** Returns the versions that had these bytes. */
  #redact(eraser: Eraser, hash: string): Id[] {
    const { blobs } = this.#history;
    const bytes = blobs.find(hash);
    const redacted = bytes && eraser.fromBytes(bytes);
    if (!redacted) return [];
    const fresh = blobs.put(redacted);
    this.#db.run(
      `UPDATE operations SET redacted = 1
        WHERE id IN (SELECT operation_id FROM steps WHERE ? IN (before_sha256, after_sha256))`,
      hash,
    );
    for (const column of ['before_sha256', 'after_sha256'])
      this.#db.run(`UPDATE steps SET ${column} = ?2 WHERE ${column} = ?1`, hash, fresh);
    this.#db.run('UPDATE files SET sha256 = ?2 WHERE sha256 = ?1', hash, fresh);
    this.#db.run('DELETE FROM blobs WHERE sha256 = ?', hash);
    const sql = `UPDATE versions SET sha256 = ?2, redacted = 1 WHERE ${HOLDS_BLOB} RETURNING id`;
    return this.#db.all<{ id: Id }>(sql, hash, fresh).map(({ id }) => id);
  }

  /** An incident quotes single lines, in which a text of several cannot be found. So it quotes the versions anew. */
  #requote(file: Id): void {
    const { versions, docs, files } = this.#history;
    const { store } = files.get(file);
    const requoted = (json: string, from: Id): Line[] => {
      const quoted = JSON.parse(json) as Line[];
      const version = versions.get(from);
      const now = docs.of(store, version.sha256);
      if (!version.redacted || quoted.every((line) => now.keys.has(line.key))) return quoted;
      const keys = new Set(quoted.map((line) => line.key));
      return now.lines.filter((line) => keys.has(line.key) || line.text.includes(FORGOTTEN));
    };
    const losses = this.#db.all<{ id: number; kind: string; before: Id; after: Id; lost: string; returned: string }>(
      'SELECT rowid AS id, kind, before_id AS before, after_id AS after, lost, returned FROM losses WHERE file_id = ?',
      file,
    );
    for (const { id, kind, before, after, lost, returned } of losses) {
      this.#db.run(
        `UPDATE losses SET lost_count = lost_count - json_array_length(lost) + json_array_length(?1), lost = ?1,
          returned = ?2 WHERE rowid = ?3`,
        JSON.stringify(requoted(lost, kind === 'index-overflow' ? after : before)),
        JSON.stringify(requoted(returned, after)),
        id,
      );
    }
  }

  #eraseFile({ id, path, realPath, sha256, signature }: FileRecord): { versions: number; hashes: (string | null)[] } {
    const db = this.#db;
    const itsSteps = 'FROM steps WHERE path = ? OR real_path = ?';
    db.run(`UPDATE operations SET redacted = 1 WHERE id IN (SELECT operation_id ${itsSteps})`, path, realPath);
    const steps = db.all<Record<string, string | null>>(
      `DELETE ${itsSteps} RETURNING before_sha256, after_sha256`,
      path,
      realPath,
    );
    const losses = db.all<{ incident: Id }>(
      'DELETE FROM losses WHERE file_id = ? RETURNING incident_id AS incident',
      id,
    );
    for (const { incident } of losses) this.#history.incidents.dropIfEmpty(incident);
    for (const version of this.#history.versions.ofFile(id)) takeRepeats(db, version.id);
    this.#history.imports.dropFile(id);
    db.run('DELETE FROM unindexed WHERE version_id IN (SELECT id FROM versions WHERE file_id = ?)', id);
    const versions = db.all<Record<string, string | null>>(
      'DELETE FROM versions WHERE file_id = ? RETURNING sha256',
      id,
    );
    this.#history.search.indexAgain(id);
    db.run('DELETE FROM files WHERE id = ?', id);
    db.run("DELETE FROM memos WHERE topic = 'forgotten-files' AND key = ?", path);
    if (sha256 !== null) this.#history.memos.write('forgotten-files', path, signature);
    return { versions: versions.length, hashes: [...steps, ...versions].flatMap((row) => Object.values(row)) };
  }
}
