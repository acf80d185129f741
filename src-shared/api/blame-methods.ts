/** When each line came, and who wrote it. */
import * as z from 'zod/mini';
import type { Id, MemoryFile, Suspect } from '../domain/model.ts';
import { id, reads } from './method.ts';

/** A text, and the version that brought it. That version may be of another file, if the line has moved. */
export interface Wording {
  readonly line: string;
  readonly version: Id;
  readonly at: string;
  readonly author: Suspect | null;
  /**
   * `already-there`: it was written at some time before `at`, and has no author. `in-stillkept`: an edit or a repair
   * wrote it anew.
   */
  readonly arrival: 'written' | 'already-there' | 'in-stillkept';
}

export interface BlamedLine extends Wording {
  /** From 1, in the whole file with its frontmatter. */
  readonly number: number;
  /** What the line said before, the latest first. */
  readonly earlier: readonly Wording[];
}

export interface LearnedLine extends BlamedLine {
  /** Where it is now. */
  readonly path: string;
  readonly file: MemoryFile;
}

export const blameMethods = {
  /** Every line of the file as it is now, blank ones too. A deleted file has none. */
  blame: reads({ file: id }).returns<readonly BlamedLine[]>(),
  /**
   * Lines that arrived at or after `since`, in milliseconds, and are still there. The file with the latest comes first,
   * and its lines are in its own order.
   */
  learned: reads({ since: z.optional(z.number()), project: z.optional(id) }).returns<readonly LearnedLine[]>(),
};

export type BlameMethodName = keyof typeof blameMethods;
