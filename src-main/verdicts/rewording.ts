/** Does a line that is gone live on in other words? */
import type { Line } from '../../src-shared/lines.ts';
import { linkOf, shareIn, vocabularyOf, weightOf, wordsOf } from '../../src-shared/words.ts';

/** Rules read this many lines closely, spread evenly over a larger text, so that their time has a bound. */
const CLOSELY_READ = 600;

/** The share of a line's words that must be found in one new line, or in all the new lines together. */
export interface Likeness {
  readonly inOneLine: number;
  readonly inAll: number;
}

/** Enough doubt to stay quiet. */
export const PLAUSIBLY: Likeness = { inOneLine: 0.45, inAll: 0.7 };
/** Enough certainty to leave the line out of a repair. */
export const CLEARLY: Likeness = { inOneLine: 0.75, inAll: Infinity };

export function sample(lines: readonly Line[], most = CLOSELY_READ): readonly Line[] {
  const step = Math.ceil(lines.length / most);
  return step <= 1 ? lines : lines.filter((_, i) => i % step === 0);
}

export function bulkOf(lines: readonly Line[]): number {
  const read = sample(lines);
  return read.length && (read.reduce((sum, line) => sum + weightOf(wordsOf(line)), 0) * lines.length) / read.length;
}

/** The lines that none of `successors` rewords. */
export function notReworded(lines: readonly Line[], successors: readonly Line[], like: Likeness): readonly Line[] {
  if (successors.length === 0) return lines;
  const links = new Set(successors.map(linkOf));
  const read = sample(successors);
  const vocabulary = vocabularyOf(read);
  return lines.filter((line, i) => {
    const link = linkOf(line);
    if (link !== null && links.has(link)) return false;
    if (i >= CLOSELY_READ) return true;
    const words = wordsOf(line);
    const inAll = shareIn(words, vocabulary);
    if (inAll < like.inOneLine) return true;
    // Two index entries that lead to different notes are different entries, however alike they sound.
    const rivals = link === null ? read : read.filter((other) => linkOf(other) === null);
    if (rivals.length === 0) return true;
    return inAll < like.inAll && !rivals.some((other) => shareIn(words, wordsOf(other)) >= like.inOneLine);
  });
}
