import type { LossKind, Rule, VersionVerdict } from '../../src-shared/domain/model.ts';
import type { FileFormat } from '../../src-shared/domain/stores.ts';
import type { Doc, Line } from '../../src-shared/text/lines.ts';

/** A text that the file, or an older session's copy of it, once held. */
export interface Past {
  readonly doc: Doc;
  /** For a copy, `first` means that it held this text before anything was known of the shared file. */
  readonly verdict: VersionVerdict;
  readonly at: number;
}

/** Instructions are the user's to write; notes and their index are Claude's. */
export type Role = 'instructions' | 'index' | 'note' | 'other';

/** How the bytes of the two versions end, which their lines do not show. */
export interface Ending {
  readonly hadLineEnd: boolean;
  readonly hasLineEnd: boolean;
  readonly isSameSize: boolean;
}

/** All that the rules may know of one change. */
export interface Change {
  /** The file's latest versions, oldest first, ending with the one that was replaced. */
  readonly history: readonly Past[];
  readonly after: Doc;
  readonly role?: Role;
  /** Markdown, unless it is given. */
  readonly format?: FileFormat;
  /** The file's name, without its folder. */
  readonly name?: string;
  readonly ending?: Ending | undefined;
  /** When the file last said exactly what it says now, however long ago. */
  readonly twinAt?: number | undefined;
  /** What Cowork's session copies said before the replaced version was written. */
  readonly olderCopies?: readonly Past[];
  /** One of those says exactly what the file says now. */
  readonly matchesOlderCopy?: boolean;
  /** A session made this very text in its own copy since, so it is no leftover. */
  readonly matchesNewerCopy?: boolean;
  /** Lines that appeared in a neighbouring file at the same moment. */
  readonly elsewhere?: readonly Line[];
  /** Keys of lines that are right to go: secrets, and index entries of notes that were removed. */
  readonly unwanted?: ReadonlySet<string>;
}

/** A change with what every rule needs worked out once. */
export interface Facts extends Change {
  readonly before: Doc;
  /** Lines that are no longer there and that nothing accounts for. */
  readonly gone: readonly Line[];
  /** Lines that are gone from their place, but stand in another too. */
  readonly repeats: readonly Line[];
  readonly arrived: readonly Line[];
}

export interface LossVerdict {
  readonly kind: LossKind;
  readonly rule: Rule;
  readonly lost: readonly Line[];
  /** Old lines that came back with the loss. */
  readonly returned: readonly Line[];
  /** When the text that came back was written. */
  readonly backTo?: number | undefined;
}

export type Verdict = { readonly kind: 'edit' } | LossVerdict;
