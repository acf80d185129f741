/** A history that was made elsewhere, whatever it came in. It has been checked for damage, but its paths are still untrusted. */
import type { Computer, ImportPreview, LeftOut } from '../../../src-shared/domain/backup.ts';
import type { Suspect } from '../../../src-shared/domain/model.ts';
import type { OldPlaces } from '../../claude/moving/old-places.ts';
import type { Origin } from '../../history/versions.ts';

export interface ForeignVersion {
  /** Null for a deletion. */
  readonly sha256: string | null;
  readonly at: number;
  readonly author: Suspect | null;
  readonly byClaude: boolean;
  readonly origin: Origin;
  readonly exact: boolean;
  readonly loadedOnly: boolean;
  readonly redacted: boolean;
}

export interface ForeignFile {
  /** As the old computer spelt it. */
  readonly path: string;
  readonly store: string;
  readonly mode: number | null;
  readonly versionCount: number;
  /** What the file last held there. Null if it never lay on that computer, which had only imported it. */
  readonly head: ForeignVersion | null;
  /** Oldest first. */
  versions(): Iterable<ForeignVersion>;
}

export interface ForeignHistory {
  readonly kind: ImportPreview['kind'];
  readonly computer: Computer;
  /** The id that the computer goes by until its first backup. */
  readonly origin: string;
  /** A backup states them. Of a data folder or an export, only some are known. */
  readonly places: Partial<OldPlaces>;
  readonly files: readonly ForeignFile[];
  /** Versions that an export lists as damaged. They are not among its files' versions. */
  readonly skipped: readonly LeftOut[];
  /** The files that it had imported and that still waited there, under the computers that they came from. */
  readonly inherited?: readonly ForeignHistory[];
  /** Refuses bytes that do not match their hash. */
  bytesOf(sha256: string): Uint8Array;
  close(): void;
}
