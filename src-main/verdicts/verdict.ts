import type { Doc, Line } from '../../src-shared/lines.ts';
import type { LossKind, Rule, VersionVerdict } from '../../src-shared/model.ts';

/** A text that the file, or an older session's copy of it, once held. */
export interface Past {
  readonly doc: Doc;
  readonly verdict: VersionVerdict;
  readonly at: number;
}

/** An earlier text that says exactly what the file says now. */
export interface Twin {
  readonly source: 'version' | 'copy';
  /** When it was written, if that is known. */
  readonly at: number | null;
}

export interface Change {
  /** The file's latest versions, oldest first, ending with the one that was replaced. */
  readonly history: readonly Past[];
  readonly after: Doc;
  readonly twin: Twin | null;
}

export interface LossVerdict {
  readonly kind: LossKind;
  readonly rule: Rule;
  readonly lost: readonly Line[];
  /** Old lines that came back with the loss. */
  readonly returned: readonly Line[];
  /** When the text that came back was written. */
  readonly backTo: number | null;
}

export type Verdict = { readonly kind: 'edit' } | LossVerdict;
