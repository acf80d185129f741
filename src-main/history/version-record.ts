/** A version as the history holds it. */
import type { Id, Version, VersionVerdict } from '../../src-shared/domain/model.ts';
import { iso } from './database.ts';

/** Versions are ordered by these three, in turn. */
export interface Position {
  /** Its time, moved as far as is needed to keep the order true when the clock has jumped. */
  readonly place: number;
  readonly at: number;
  readonly id: Id;
}

/** What the file held when it was first seen, a write by Stillkept, or a change that somebody else made. */
export type Origin = 'first' | 'own' | 'change';

/** What a change is judged to be. A first sight and an own write are never judged, and are stored as `edit`. */
type Judgement = Exclude<VersionVerdict, Origin>;

export interface VersionRecord extends Omit<Version, 'at'>, Position {
  readonly origin: Origin;
  /** When it was seen, when the file's ctime says that it changed, and its mtime; for a deletion, its folder's ctime. */
  readonly at: number;
  readonly changedAt: number;
  readonly modifiedAt: number;
  /** Equal for versions that say the same, however they were typed. */
  readonly fingerprint: number;
  readonly byClaude: boolean;
}

export interface NewVersion extends Omit<
  VersionRecord,
  'id' | 'place' | 'path' | 'author' | 'redacted' | 'loadedOnly'
> {
  readonly loadedOnly?: boolean;
  readonly verdict: Judgement | null;
}

export function publicVersion(version: VersionRecord): Version {
  const { id, fileId, path, sha256, author, verdict, added, removed, gist, operation, redacted } = version;
  const { source, exact, loadedOnly } = version;
  const at = iso(version.at);
  return {
    id,
    fileId,
    path,
    sha256,
    at,
    author,
    verdict,
    added,
    removed,
    gist,
    operation,
    redacted,
    source,
    exact,
    loadedOnly,
  };
}

/** When the change was made, by the file's own times, however much later it was found. */
export function happenedAt({ sha256, changedAt, modifiedAt }: VersionRecord): number {
  return sha256 === null ? modifiedAt : changedAt;
}
