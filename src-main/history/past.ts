/** Puts a version that was not watched, but rebuilt or imported, into a file's past. */
import type { Id, VersionSource } from '../../src-shared/domain/model.ts';
import type { Database } from './database.ts';
import { summariseAgain } from './pruning.ts';
import type { Tables } from './tables.ts';

export interface UnwatchedVersion {
  readonly fileId: Id;
  /** Null for a deletion. */
  readonly bytes: Uint8Array | null;
  /** When it happened. */
  readonly at: number;
  readonly source: Exclude<VersionSource, 'watched'>;
  readonly exact: boolean;
  readonly loadedOnly?: boolean;
  readonly byClaude: boolean;
}

/** The file's head stays where it is, and no verdict is asked for. Call it in a transaction. */
export function addToPast(db: Database, history: Tables, { bytes, ...version }: UnwatchedVersion): Id {
  const { versions, blobs } = history;
  const unsummarised = { added: 0, removed: 0, gist: '', fingerprint: 0 };
  const id = versions.add({
    ...version,
    ...unsummarised,
    sha256: bytes && blobs.put(bytes),
    changedAt: version.at,
    modifiedAt: version.at,
    origin: 'change',
    verdict: 'edit',
    operation: null,
  });
  summariseAgain(db, history, id, bytes);
  const next = versions.next({ fileId: version.fileId, id });
  if (next) summariseAgain(db, history, next.id);
  return id;
}
