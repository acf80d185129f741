/** Joins two indexes that have no past in common. */
import { lineKey } from '../../src-shared/lines.ts';
import { frontmatterLength } from '../../src-shared/text/blocks.ts';
import { proseOf } from './links.ts';

const HEADING = /^#{1,6}\s/;

/** Every line of `ours` stays. The new lines of `theirs` go under the same heading, or else at the end. */
export function mergeIndexes(ours: readonly string[], theirs: readonly string[]): readonly string[] {
  if (!ours.some((line) => line.trim())) return theirs;
  const known = new Set(ours.map(lineKey));
  const merged = sectionsOf(ours);
  for (const section of sectionsOf(theirs.slice(frontmatterLength(theirs)))) {
    const heading = HEADING.test(section[0] ?? '') ? section.shift() : undefined;
    const prose = proseOf(section);
    const isNew = (line: string): boolean => lineKey(line) !== '' && !known.has(lineKey(line));
    if (!section.some(isNew)) continue;
    // Code is taken whole: a line of it that the other index has too is no double.
    const fresh = section.filter((line, i) => isNew(line) || (line.trim() !== '' && !prose[i]?.trim()));
    const home =
      heading === undefined ? merged.at(-1) : merged.find(([first = '']) => lineKey(first) === lineKey(heading));
    if (home) home.splice(home.findLastIndex((line) => line.trim()) + 1, 0, ...fresh);
    else merged.push(['', heading ?? '', ...fresh]);
  }
  return merged.flat();
}

function sectionsOf(lines: readonly string[]): string[][] {
  const prose = proseOf(lines);
  const starts = lines.flatMap((_, i) => (i === 0 || HEADING.test(prose[i] ?? '') ? i : []));
  return starts.map((start, i) => lines.slice(start, starts[i + 1]));
}
