/** Which lines belong to a lesson, and which go when it is dropped. */
import { isBlank } from '../../../src-shared/text/blocks.ts';
import { lineKey } from '../../../src-shared/text/lines.ts';
import { BULLET, placesIn } from '../../../src-shared/text/passages.ts';
import type { Passage, Span } from '../../../src-shared/text/passages.ts';
import type { Arrival } from './arrivals.ts';

type Arrivals = ReadonlyMap<number, Arrival>;

const REASON = /^[*_]*(?:Why|How to apply)[*_]*:/i;
const LEAD_IN = /[:：][*_]*\s*$/;
const INTRODUCED: ReadonlySet<Passage['kind']> = new Set(['fence', 'indented-code', 'table', 'quote']);

/** A rule is one lesson with the reasons below it, and so is a lead-in with its block, if they came together. */
export function withExplanations(passages: readonly Passage[], texts: readonly string[], lines: Arrivals): Passage[] {
  const versionOf = (span: Span): number | undefined =>
    placesIn(span).flatMap((place) => lines.get(place)?.version ?? [])[0];
  function explains(passage: Passage, above: Passage): boolean {
    if (above.kind !== 'paragraph' || !texts.slice(above.end, passage.start).every(isBlank)) return false;
    const isIntroduced = INTRODUCED.has(passage.kind) && LEAD_IN.test(texts[above.end - 1] ?? '');
    return (isIntroduced || REASON.test(texts[passage.start] ?? '')) && versionOf(passage) === versionOf(above);
  }
  const joined: Passage[] = [];
  for (const passage of passages) {
    const above = joined.at(-1);
    if (above && explains(passage, above)) joined[joined.length - 1] = { ...above, end: passage.end };
    else joined.push(passage);
  }
  return joined;
}

/** Why dropping the passage would harm lines that are no part of the lesson, or null. */
export function obstacleToDrop(passage: Passage, texts: readonly string[], lines: Arrivals): string | null {
  const said = placesIn(passage).slice(passage.kind === 'fence' ? 1 : 0);
  if (said.some((place) => !lines.has(place) && lineKey(texts[place] ?? '')))
    return 'This lesson is mixed with older text, which would go with it. Use Edit to take out the new part.';
  const first = texts[passage.start] ?? '';
  if (passage.kind === 'item' && BULLET.test(first) && indentOf(lineBelow(passage, texts) ?? '') > indentOf(first))
    return 'Other lines are indented under this lesson, and would lose their meaning. Use Edit instead.';
  return null;
}

/** The first line that goes in a drop. A new heading goes too, if nothing else stands under it. */
export function startOfDrop(passage: Passage, texts: readonly string[], lines: Arrivals): number {
  const below = lineBelow(passage, texts);
  const nextLevel = below === undefined ? 1 : headingLevelOf(below);
  let { start } = passage;
  if (passage.kind === 'code' || nextLevel === 0) return start;
  for (let place = start - 1, deepest = Infinity; place >= 0; place--) {
    const text = texts[place] ?? '';
    if (isBlank(text)) continue;
    const level = headingLevelOf(text);
    if (level < nextLevel || level >= deepest || lines.get(place)?.earlier !== null) break;
    start = place;
    deepest = level;
  }
  return start;
}

function lineBelow({ end }: Span, texts: readonly string[]): string | undefined {
  let place = end;
  while (place < texts.length && isBlank(texts[place] ?? '')) place++;
  return texts[place];
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

function headingLevelOf(line: string): number {
  return /^#{1,6}(?= )/.exec(line)?.[0].length ?? 0;
}
