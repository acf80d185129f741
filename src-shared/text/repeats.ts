/** Counting lines, for a text in which the same one stands in several places. */
import type { Doc, Line } from './lines.ts';

/** In JSON and in code, a line gains or loses its comma when a neighbour comes or goes. */
export function withoutComma(key: string): string {
  return key.endsWith(',') ? key.slice(0, -1) : key;
}

/** A note's name has no key, since Claude Code respells it. Any name counts as the same line. */
function identityOf({ key, text }: Line): string {
  return key === '' && /^name\s*:\s*["']?[\p{L}\p{N}]/u.test(text) ? 'name:' : withoutComma(key);
}

const cache = new WeakMap<Doc, ReadonlyMap<string, number>>();

/** How often the text holds the line. */
export function timesIn(doc: Doc, line: Line): number {
  const identity = identityOf(line);
  return Number(doc.keys.has(identity)) + (uncountedIn(doc).get(identity) ?? 0);
}

/** The lines that `doc.keys` does not account for: repeats, and those whose identity is not their key. */
function uncountedIn(doc: Doc): ReadonlyMap<string, number> {
  const known = cache.get(doc);
  if (known) return known;
  const counts = new Map<string, number>();
  let nextDistinct = 0;
  for (const line of doc.all) {
    const isFirst = line === doc.lines[nextDistinct];
    if (isFirst) nextDistinct++;
    const identity = identityOf(line);
    if (!isFirst || identity !== line.key) counts.set(identity, (counts.get(identity) ?? 0) + 1);
  }
  cache.set(doc, counts);
  return counts;
}

/** False if every line that says something stands once, with no comma after it. */
export function mayRepeatLines(doc: Doc): boolean {
  return uncountedIn(doc).keys().some(Boolean);
}

/** The places in `lost` of the lines that are back. One that the loss left standing elsewhere must stand more often now. */
export function placesBack(lost: readonly Line[], afterLoss: Doc, now: Doc): number[] {
  const met = new Map<string, number>();
  return lost.flatMap((line, place) => {
    const left = timesIn(afterLoss, line);
    const nth = (met.get(line.key) ?? 0) + 1;
    met.set(line.key, nth);
    return timesIn(now, line) >= (left === 0 ? 1 : left + nth) ? place : [];
  });
}
