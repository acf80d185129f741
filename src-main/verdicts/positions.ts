/** What only the positions of lines can tell. */
import { align } from '../../src-shared/text/align.ts';
import { without } from '../../src-shared/text/lines.ts';
import type { Doc, Line } from '../../src-shared/text/lines.ts';
import { mayRepeatLines, timesIn } from '../../src-shared/text/repeats.ts';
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
  if (!mayRepeatLines(before)) return [];
  const isFewer = (line: Line): boolean => after.keys.has(line.key) && timesIn(after, line) < timesIn(before, line);
  const missing = new Map(
    before.lines.filter(isFewer).map((line) => [line.key, timesIn(before, line) - timesIn(after, line)]),
  );
  if (missing.size === 0) return [];

  let standing: Set<string> | undefined;
  const isMereDuplicate = (line: Line): boolean => {
    standing ??= new Set(after.all.map((each) => scopedKey(after, each)));
    return standing.has(scopedKey(before, line));
  };
  const gone: Line[] = [];
  for (const { taken } of replacementsIn(before, after)) {
    const isPartOfMore = without(taken, after).length > 0;
    for (const line of taken) {
      const count = missing.get(line.key) ?? 0;
      if (count === 0 || (!isPartOfMore && isMereDuplicate(line))) continue;
      missing.set(line.key, count - 1);
      gone.push(line);
    }
  }
  return gone;
}

function scopedKey(doc: Doc, line: Line): string {
  return `${outlineOf(doc).get(line)?.scope}\n${line.key}`;
}

/** In the order in which `doc` holds them. */
export function inOrderOf(doc: Doc, lines: readonly Line[]): Line[] {
  const wanted = new Set(lines);
  return doc.all.filter((line) => wanted.has(line));
}
