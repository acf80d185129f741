/** Lines up two sequences, the way that git does where there is a choice. */
import { diffArrays } from 'diff';
import { sharedEndsOf } from './shared-ends.ts';

/** A stretch of the older sequence that the newer one replaces, or that both share. */
export interface Hunk {
  readonly same: boolean;
  readonly oldStart: number;
  readonly oldEnd: number;
  readonly newStart: number;
  readonly newEnd: number;
}

/** For each place in the older sequence, its place in the newer one, if it is still there. */
export type Matches = (number | undefined)[];

/** Past either limit the unshared middle counts as replaced: coarse, but still true. */
const LIMITS = { maxEditLength: 2000, timeout: 1500 };

export function align(older: readonly string[], newer: readonly string[]): Hunk[] {
  const [oldChanged, newChanged] = changedPlaces(older, newer);
  slideChanges(older, oldChanged, newChanged);
  slideChanges(newer, newChanged, oldChanged);

  const hunks: Hunk[] = [];
  let oldEnd = 0;
  let newEnd = 0;
  while (oldEnd < older.length || newEnd < newer.length) {
    const oldStart = oldEnd;
    const newStart = newEnd;
    const same = !oldChanged[oldEnd] && !newChanged[newEnd];
    if (same) {
      while (oldChanged[oldEnd] === 0 && newChanged[newEnd] === 0) {
        oldEnd++;
        newEnd++;
      }
    } else {
      while (oldChanged[oldEnd]) oldEnd++;
      while (newChanged[newEnd]) newEnd++;
    }
    hunks.push({ same, oldStart, oldEnd, newStart, newEnd });
  }
  return hunks;
}

export function matchesOf(hunks: readonly Hunk[]): Matches {
  const matches: Matches = Array.from({ length: hunks.at(-1)?.oldEnd ?? 0 });
  for (const { same, oldStart, oldEnd, newStart } of hunks) {
    for (let i = oldStart; same && i < oldEnd; i++) matches[i] = newStart + i - oldStart;
  }
  return matches;
}

export function areEqual(one: readonly string[], other: readonly string[]): boolean {
  return one.length === other.length && one.every((each, i) => each === other[i]);
}

/** Whether `whole` holds all of `part`, in the same order. */
export function covers(whole: readonly string[], part: readonly string[]): boolean {
  let found = 0;
  for (const each of whole) if (each === part[found]) found++;
  return found === part.length;
}

function changedPlaces(older: readonly string[], newer: readonly string[]): [Uint8Array, Uint8Array] {
  const { head, tail } = sharedEndsOf(older, newer);
  const oldChanged = new Uint8Array(older.length).fill(1, head, older.length - tail);
  const newChanged = new Uint8Array(newer.length).fill(1, head, newer.length - tail);

  // What only one side holds cannot match, and leaving it out keeps a rewrite quick.
  const candidates = (side: readonly string[], other: readonly string[]): number[] => {
    const held = new Set(other.slice(head, other.length - tail));
    const places: number[] = [];
    for (let i = head; i < side.length - tail; i++) if (held.has(side[i] ?? '')) places.push(i);
    return places;
  };
  const oldPlaces = candidates(older, newer);
  const newPlaces = candidates(newer, older);
  const changes = diffArrays(
    oldPlaces.map((i) => older[i]),
    newPlaces.map((i) => newer[i]),
    LIMITS,
  );
  let oldAt = 0;
  let newAt = 0;
  for (const { added, removed, count } of changes ?? []) {
    if (!added && !removed) {
      for (const place of oldPlaces.slice(oldAt, oldAt + count)) oldChanged[place] = 0;
      for (const place of newPlaces.slice(newAt, newAt + count)) newChanged[place] = 0;
    }
    if (!added) oldAt += count;
    if (!removed) newAt += count;
  }
  return [oldChanged, newChanged];
}

/**
 * A run of changed lines that starts or ends like its surroundings could lie in several places. It is put opposite a
 * change in the other text if it can be, and else as low as it goes, so that two diffs of one text agree on the place.
 */
function slideChanges(lines: readonly string[], changed: Uint8Array, otherChanged: Uint8Array): void {
  const otherGaps = gapsWithChanges(otherChanged);
  let start = 0;
  let end = 0;
  /** How many unchanged lines lie above the run. */
  let gap = 0;
  const moveUp = (): void => {
    changed[--start] = 1;
    changed[--end] = 0;
    gap--;
    while (changed[start - 1]) start--;
  };
  const moveDown = (): void => {
    changed[start++] = 0;
    changed[end++] = 1;
    gap++;
    while (changed[end]) end++;
  };

  while (start < lines.length) {
    if (!changed[start]) {
      start++;
      gap++;
      continue;
    }
    end = start;
    while (changed[end]) end++;
    let size = 0;
    let opposite: number | null = null;
    // A run that meets another swallows it, and may then move further.
    while (size !== end - start) {
      size = end - start;
      while (start > 0 && lines[start - 1] === lines[end - 1]) moveUp();
      opposite = otherGaps.has(gap) ? end : null;
      while (end < lines.length && lines[start] === lines[end]) {
        moveDown();
        if (otherGaps.has(gap)) opposite = end;
      }
    }
    while (opposite !== null && end > opposite) moveUp();
    start = end;
  }
}

function gapsWithChanges(changed: Uint8Array): Set<number> {
  const gaps = new Set<number>();
  let unchanged = 0;
  for (const isChanged of changed) {
    if (isChanged) gaps.add(unchanged);
    else unchanged++;
  }
  return gaps;
}
