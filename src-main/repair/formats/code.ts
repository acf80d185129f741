/** Scripts, TOML, YAML and any other text. White space counts, and nothing is guessed: a merge is clean or refused. */
import { cleanMerge, mapSides } from '../../../src-shared/merge/stretches.ts';
import { align, matchesOf } from '../../../src-shared/text/align.ts';
import { splitLines } from '../../../src-shared/text/lines.ts';
import { keyedLines } from '../../claude/memory-text.ts';
import { debrisOf } from '../../verdicts/damage.ts';
import { NoCleanMerge } from './format.ts';
import type { Format, LineChoice } from './format.ts';
import { endsInsideLine, joined, withoutPadding } from './markdown.ts';

/** So many lines that give way to as many others were edited, and stay so. */
const LONGEST_EDIT = 2;
const PLACE_TAKEN = 'other lines now stand where the old ones were';

export const code: Format = {
  merge(texts) {
    const lines = cleanMerge(mapSides(texts, (text) => splitLines(withoutPadding(text))));
    if (!lines) throw new NoCleanMerge('the same lines have been changed in another way');
    const { base, earlier, later } = mapSides(texts, endsInsideLine);
    return { text: joined(lines, [texts.later, texts.earlier], later === base ? earlier : later), doubts: [] };
  },

  withLines(current, source, isChosen) {
    const chosen = keyedLines(splitLines(source)).map(isChosen);
    return withGapsFilled(current, source, (places) => places.filter((place) => chosen[place]));
  },

  withoutLines(text, isChosen) {
    const all = keyedLines(splitLines(text));
    const lines = all.filter((line, place) => !isChosen(line, place)).map((line) => line.text);
    return joined(lines, [text], endsInsideLine(text));
  },
};

/** `damaged` without its wreckage, and with every stretch of `earlier` that holds a lost line. */
export function mendedCode(earlier: string, damaged: string, isLost: LineChoice): string {
  const earlierLines = splitLines(earlier);
  const damagedLines = splitLines(withoutPadding(damaged));
  const debris = debrisOf(earlierLines, damagedLines);
  const remains = damagedLines.filter((_, place) => !debris.has(place));
  const old = new Set(earlierLines);
  if (remains.every((line) => old.has(line) || line.trim() === '')) return earlier;
  const lost = keyedLines(earlierLines).map(isLost);
  const text = joined(remains, [damaged, earlier], endsInsideLine(damaged));
  const result = withGapsFilled(text, earlier, (places, standing) => {
    const isEdited = places.length === standing && standing <= LONGEST_EDIT;
    return !isEdited && places.some((place) => lost[place]) ? places : [];
  });
  if (result === text) throw new NoCleanMerge(PLACE_TAKEN);
  return result;
}

/** `choose` is given each run of lines that only `source` has, and how many others stand in its place. */
function withGapsFilled(
  current: string,
  source: string,
  choose: (places: number[], standing: number) => number[],
): string {
  const from = splitLines(source);
  const now = splitLines(current);
  const matches = matchesOf(align(from, now));
  const pieces: string[][] = [];
  let gap: number[] = [];
  let next = 0;
  for (let place = 0; place <= from.length; place++) {
    const match = place === from.length ? now.length : matches[place];
    if (match === undefined) {
      gap.push(place);
      continue;
    }
    const returning = choose(gap, match - next).map((each) => from[each] ?? '');
    const isTaken = now.slice(next, match).some((line) => line.trim() !== '');
    if (returning.length > 0 && isTaken) throw new NoCleanMerge(PLACE_TAKEN);
    pieces.push(returning, now.slice(next, match + 1));
    gap = [];
    next = match + 1;
  }
  return joined(pieces.flat(), [current, source], endsInsideLine(current || source));
}
