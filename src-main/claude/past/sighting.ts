/** What a transcript shows of one file at one moment. */
import type { Suspect } from '../../../src-shared/domain/model.ts';

/**
 * - `written`: the session left the file like this.
 * - `seen`: the whole file as the session found it; who wrote it is unknown.
 * - `loaded`: what reached the model, without frontmatter, comments or a cut tail. Evidence, and never exact.
 */
export type SightingKind = 'written' | 'seen' | 'loaded';

export interface Sighting {
  /** The same at every reading, and in a forked session's copy of the record. It holds nothing of the text. */
  readonly id: string;
  readonly path: string;
  readonly at: number;
  readonly kind: SightingKind;
  /** Null where the file did not exist. */
  readonly bytes: Uint8Array | null;
  /** The bytes are proven. Otherwise line ends, the BOM, the encoding or Claude Code's stamps may have differed. */
  readonly exact: boolean;
  /** Only of what was `written`. */
  readonly author: Omit<Suspect, 'certainty'> | null;
}
