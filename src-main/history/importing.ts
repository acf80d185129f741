/** Adds another computer's versions to a file, each once, and takes them away again when they have gone elsewhere. */
import type { Id } from '../../src-shared/domain/model.ts';
import type { Database } from './database.ts';
import type { ImportedFile } from './imports.ts';
import { dropBlobIfUnused } from './pruning.ts';
import type { Tables } from './tables.ts';
import type { VersionRecord } from './versions.ts';

export type OldVersion = Pick<
  VersionRecord,
  'sha256' | 'at' | 'author' | 'byClaude' | 'origin' | 'exact' | 'loadedOnly' | 'redacted'
>;

/** How far the versions of one old file have been gone through, oldest first. */
export interface Chain {
  /** The versions here that stand for one of them. */
  readonly taken: Set<Id>;
  place: number;
}

export interface Addition {
  readonly file: Id;
  readonly version: OldVersion;
  readonly bytes: Uint8Array | null;
  readonly now: number;
}

export function newChain(): Chain {
  return { taken: new Set(), place: -Infinity };
}

/** Call what writes in a transaction. */
export class Importing {
  readonly #db: Database;
  readonly #history: Tables;

  constructor(db: Database, history: Tables) {
    this.#db = db;
    this.#history = history;
  }

  /** The same version, if the file has it already. Forgetting a text changes the bytes, and leaves the time. */
  twinOf(file: Id, version: OldVersion, chain: Chain): Id | undefined {
    const free = this.#history.versions.atTime(file, Math.floor(version.at)).filter(({ id }) => !chain.taken.has(id));
    const twin =
      free.find(({ sha256 }) => sha256 === version.sha256) ?? free.find(({ redacted }) => redacted || version.redacted);
    if (twin) chain.taken.add(twin.id);
    if (twin?.source === 'import') chain.place = Math.max(chain.place, twin.place);
    return twin?.id;
  }

  /** Whether the file still has a version from that time or before, as it does after thinning and not after forgetting. */
  reachesBackTo(file: Id, time: number): boolean {
    return this.#db.number('SELECT 1 FROM versions WHERE file_id = ? AND +at <= ? LIMIT 1', file, time) === 1;
  }

  /** The head of a file that is or was here stays where it is. */
  add({ file, version, bytes, now }: Addition, chain: Chain): Id {
    const { versions, blobs, docs, files } = this.#history;
    const { at, origin, exact, loadedOnly, byClaude, author, redacted } = version;
    // A clock that ran ahead there must not push all later versions here into the future.
    chain.place = Math.max(chain.place + 1, Math.floor(Math.min(at, now)));
    const sha256 = bytes && blobs.put(bytes);
    const before = versions.lastImported(file, chain.place)?.sha256 ?? null;
    const summary = docs.summary(files.get(file).store, before, sha256, bytes);
    const facts = { fileId: file, sha256, at, changedAt: at, modifiedAt: at, origin, exact, loadedOnly, byClaude };
    const id = versions.add({ ...facts, ...summary, source: 'import', verdict: 'edit', operation: null }, chain.place);
    if (author) versions.setAuthor(id, author);
    if (redacted) this.#db.run('UPDATE versions SET redacted = 1 WHERE id = ?', id);
    chain.taken.add(id);
    this.#pointAtLastImported(file);
    return id;
  }

  /** Takes a version from the file that an old file has left, unless it is that file's own or another old file's too. */
  withdraw(imported: ImportedFile, id: Id): void {
    const db = this.#db;
    db.run('DELETE FROM imported_versions WHERE version_id = ? AND import_id = ?', id, imported.id);
    const sql = `DELETE FROM versions WHERE id = ?1 AND source = 'import'
      AND NOT EXISTS (SELECT 1 FROM imported_versions WHERE version_id = ?1) RETURNING sha256`;
    const gone = db.get<{ sha256: string | null }>(sql, id);
    if (!gone) return;
    db.run('DELETE FROM unindexed WHERE version_id = ?', id);
    dropBlobIfUnused(db, gone.sha256);
  }

  /** After `withdraw`, and in its transaction. A file that is left with no version goes. */
  tidy(file: Id): void {
    this.#history.search.indexAgain(file);
    this.#pointAtLastImported(file);
    this.#db.run('DELETE FROM files WHERE id = ? AND latest_id IS NULL', file);
    this.#history.files.dropEmptyProjects();
  }

  /** Only for a file that never lay here. It gets no hash, since it holds nothing. */
  #pointAtLastImported(file: Id): void {
    const sql = `UPDATE files SET latest_id = (SELECT id FROM versions WHERE file_id = ?1
        ORDER BY place DESC, at DESC, id DESC LIMIT 1)
      WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM versions WHERE id = files.latest_id AND source <> 'import')`;
    this.#db.run(sql, file);
  }
}
