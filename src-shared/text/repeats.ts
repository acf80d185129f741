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

const cache = new WeakMap<Doc, Map<string, number>>();

/** How often the text holds the line. */
export function timesIn(doc: Doc, line: Line): number {
  let counts = cache.get(doc);
  if (!counts) {
    counts = new Map();
    for (const identity of doc.all.map(identityOf)) counts.set(identity, (counts.get(identity) ?? 0) + 1);
    cache.set(doc, counts);
  }
  return counts.get(identityOf(line)) ?? 0;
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
