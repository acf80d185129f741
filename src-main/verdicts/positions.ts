/** What only the positions of lines can tell. */
import { align } from '../../src-shared/text/align.ts';
import type { Doc, Line } from '../../src-shared/lines.ts';
import { timesIn } from '../../src-shared/text/repeats.ts';
import { outlineOf } from './outline.ts';

/** Lines that a change took from one place, and those that it put there. */
export interface Replacement {
  readonly taken: readonly Line[];
  readonly put: readonly Line[];
}

/** Lines that say nothing are left out, so that a blank one does not split a place in two. */
export function replacementsIn(before: Doc, after: Doc): Replacement[] {
  const older = before.all.filter(({ key }) => key);
  const newer = after.all.filter(({ key }) => key);
  const keysOf = (lines: readonly Line[]): string[] => lines.map(({ key }) => key);
  return align(keysOf(older), keysOf(newer))
    .filter(({ same }) => !same)
    .map((hunk) => ({ taken: older.slice(hunk.oldStart, hunk.oldEnd), put: newer.slice(hunk.newStart, hunk.newEnd) }));
}

/** Lines that are gone from their place, while the same words still stand in another. */
export function repeatsGone(before: Doc, after: Doc): Line[] {
  const isFewer = (line: Line): boolean => after.keys.has(line.key) && timesIn(after, line) < timesIn(before, line);
  const missing = new Map(
    before.lines.filter(isFewer).map((line) => [line.key, timesIn(before, line) - timesIn(after, line)]),
  );
  if (missing.size === 0) return [];

  const scoped = (doc: Doc, line: Line): string => `${outlineOf(doc).get(line)?.scope}\n${line.key}`;
  const standing = new Set(after.all.filter(({ key }) => missing.has(key)).map((line) => scoped(after, line)));
  const gone: Line[] = [];
  for (const line of replacementsIn(before, after).flatMap(({ taken }) => taken)) {
    const count = missing.get(line.key) ?? 0;
    if (count === 0 || standing.has(scoped(before, line))) continue;
    missing.set(line.key, count - 1);
    gone.push(line);
  }
  return gone;
}

/** In the order in which `doc` holds them. */
export function inOrderOf(doc: Doc, lines: readonly Line[]): Line[] {
  const wanted = new Set(lines);
  return doc.all.filter((line) => wanted.has(line));
}
