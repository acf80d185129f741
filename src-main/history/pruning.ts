/** What thinning and forgetting share: keeping the rest of the history true when a version goes or changes. */
import type { Id } from '../../src-shared/domain/model.ts';
import type { Database } from './database.ts';
import type { Tables } from './tables.ts';

/** Works out a version's gist and counts again, from the version that now comes before it. */
export function summariseAgain(
  db: Database,
  { versions, files, docs }: Tables,
  id: Id,
  knownBytes?: Uint8Array | null,
): void {
  const version = versions.get(id);
  const { store } = files.get(version.fileId);
  const before = versions.previous(version)?.sha256 ?? null;
  const { added, removed, gist, fingerprint } = docs.summary(store, before, version.sha256, knownBytes);
  const sql = 'UPDATE versions SET added = ?, removed = ?, gist = ?, fingerprint = ? WHERE id = ?';
  db.run(sql, added, removed, gist, fingerprint, id);
}

/** A condition on `versions` that `versions_by_blob` serves. The hash is the first parameter. */
export const HOLDS_BLOB = 'substr(sha256, 1, 8) = substr(?1, 1, 8) AND sha256 = ?1';

export function dropBlobIfUnused(db: Database, hash: string | null): void {
  db.run(
    `DELETE FROM blobs WHERE sha256 = ?1 AND NOT EXISTS (SELECT 1 FROM versions WHERE ${HOLDS_BLOB})
      AND NOT EXISTS (SELECT 1 FROM steps WHERE ?1 IN (before_sha256, after_sha256))`,
    hash,
  );
}
