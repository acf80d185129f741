import type { Sides } from '../../../src-shared/merge/stretches.ts';
import type { Line } from '../../../src-shared/text/lines.ts';

/** Says whether a line is meant. `place` is its place in `Doc.all`. */
export type LineChoice = (line: Line, place: number) => boolean;

export interface MergedText {
  readonly text: string;
  readonly doubts: readonly string[];
}

/** How texts of one kind are merged. Everything here is pure, and keeps the line ends of the text that is on disk. */
export interface Format {
  merge(texts: Sides<string>): MergedText;
  /** `current` with the chosen lines of `source` in their old places. */
  withLines(current: string, source: string, isChosen: LineChoice): string;
  withoutLines(text: string, isChosen: LineChoice): string;
}

/** Its message says why, and follows “because”. */
export class NoCleanMerge extends Error {}
