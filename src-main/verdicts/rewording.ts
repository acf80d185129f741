/** Does a line that is gone live on in other words? */
import type { Line } from '../../src-shared/text/lines.ts';
import { linkOf, shareIn, weightOf, wordsOf } from '../../src-shared/text/words.ts';

/** Rules read this many lines closely, spread evenly over a larger text, so that their time has a bound. */
const CLOSELY_READ = 600;

/** The share of a line's words that must be found in one new line, or in all the new lines together. */
export interface Likeness {
  readonly inOneLine: number;
  readonly inAll: number;
}

/** Enough doubt to stay quiet. */
export const PLAUSIBLY: Likeness = { inOneLine: 0.45, inAll: 0.7 };
/** Among many new lines on the same subject, most words turn up somewhere by chance. */
export const SENTENCE_FOR_SENTENCE: Likeness = { inOneLine: 0.45, inAll: 0.95 };
/** Enough certainty to leave the line out of a repair. */
export const CLEARLY: Likeness = { inOneLine: 0.75, inAll: Infinity };

export function sample(lines: readonly Line[], most = CLOSELY_READ): readonly Line[] {
  const step = Math.ceil(lines.length / most);
  return step <= 1 ? lines : lines.filter((_, i) => i % step === 0);
}

export function bulkOf(lines: readonly Line[]): number {
  const read = sample(lines);
  if (read.length === 0) return 0;
  return (read.reduce((sum, line) => sum + weightOf(wordsOf(line)), 0) * lines.length) / read.length;
}

/** For each word, the places of the lines that hold it. */
function concordanceOf(lines: readonly Line[]): Map<string, number[]> {
  const places = new Map<string, number[]>();
  for (const [place, line] of lines.entries()) {
    for (const word of wordsOf(line).keys()) {
      const holders = places.get(word) ?? [];
      holders.push(place);
      places.set(word, holders);
    }
  }
  return places;
}

/** The lines that none of `successors` rewords. */
export function notReworded(lines: readonly Line[], successors: readonly Line[], like: Likeness): readonly Line[] {
  if (successors.length === 0 || lines.length === 0) return lines;
  const links = new Set(successors.map(linkOf));
  const read = sample(successors);
  const hasLink = read.map((line) => linkOf(line) !== null);
  const concordance = concordanceOf(read);
  return lines.filter((line, i) => {
    const link = linkOf(line);
    if (link !== null && links.has(link)) return false;
    if (i >= CLOSELY_READ) return true;
    const words = wordsOf(line);
    const inAll = shareIn(words, concordance);
    if (inAll < like.inOneLine) return true;
    const shared = new Uint32Array(read.length);
    for (const [word, weight] of words) {
      for (const place of concordance.get(word) ?? []) shared[place] = (shared[place] ?? 0) + weight;
    }
    // Two index entries that lead to different notes are different entries, however alike they sound.
    const rivals = link === null ? shared : shared.filter((_, place) => !hasLink[place]);
    if (rivals.length === 0) return true;
    return inAll < like.inAll && Math.max(...rivals) / weightOf(words) < like.inOneLine;
  });
}
