/** Which unit of a newer text is which of an older one: those that say the same, then those that were changed. */
import { align, matchesOf } from '../text/align.ts';
import type { Hunk, Matches } from '../text/align.ts';
import { shareIn, wordsOf } from '../text/words.ts';
import { innerToken, isEnclosed, tokensOf } from './units.ts';
import type { Unit } from './units.ts';

/** A changed unit is looked for among the next few only, which keeps the pairs in order and the time bounded. */
const LOOKED_AHEAD = 12;
const LEAST_SHARED = 0.6;

/** With `enclosedOnly`, a reworded line or heading counts as another one. */
export function matchUnits(older: readonly Unit[], newer: readonly Unit[], { enclosedOnly = false } = {}): Matches {
  const hunks = alignBySection(older, newer);
  const matches = matchesOf(hunks);
  const mayPair = (unit: Unit): boolean => !enclosedOnly || isEnclosed(unit);
  const oldTokens = new Set(tokensOf(older));
  const newTokens = new Set(tokensOf(newer));
  for (const hunk of hunks.filter(({ same }) => !same)) {
    const gone = older.slice(hunk.oldStart, hunk.oldEnd);
    const come = newer.slice(hunk.newStart, hunk.newEnd);
    const isOneForOne = gone.length === 1 && come.length === 1;
    let from = 0;
    // A unit that stands word for word elsewhere has moved, and was not changed.
    for (const unit of gone.filter((each) => mayPair(each) && !newTokens.has(each.token))) {
      const scores = come
        .slice(from, from + LOOKED_AHEAD)
        .map((other) => (oldTokens.has(other.token) ? 0 : likeness(unit, other)));
      const best = Math.max(0, ...scores);
      const isInItsPlace = isOneForOne && !enclosedOnly && isSameSort(unit, come[0]);
      if (best < LEAST_SHARED && !isInItsPlace) continue;
      from += scores.indexOf(best) + 1;
      matches[unit.place] = hunk.newStart + from - 1;
    }
  }
  return matches;
}

/** Headings that both texts have once are lined up first, so that a common line cannot tie two sections together. */
function alignBySection(older: readonly Unit[], newer: readonly Unit[]): Hunk[] {
  const oldHeadings = soleHeadingsOf(older);
  const newHeadings = soleHeadingsOf(newer);
  const anchors = matchesOf(align(tokensOf(oldHeadings), tokensOf(newHeadings))).flatMap((match, i) =>
    match === undefined ? [] : { oldEnd: oldHeadings[i]?.place ?? 0, newEnd: newHeadings[match]?.place ?? 0 },
  );
  let oldFrom = 0;
  let newFrom = 0;
  return [...anchors, { oldEnd: older.length, newEnd: newer.length }].flatMap(({ oldEnd, newEnd }) => {
    const hunks = align(tokensOf(older.slice(oldFrom, oldEnd)), tokensOf(newer.slice(newFrom, newEnd))).map((hunk) => ({
      same: hunk.same,
      oldStart: oldFrom + hunk.oldStart,
      oldEnd: oldFrom + hunk.oldEnd,
      newStart: newFrom + hunk.newStart,
      newEnd: newFrom + hunk.newEnd,
    }));
    oldFrom = oldEnd;
    newFrom = newEnd;
    return hunks;
  });
}

function soleHeadingsOf(units: readonly Unit[]): Unit[] {
  const headings = Map.groupBy(
    units.filter((unit) => unit.kind === 'heading'),
    (unit) => unit.token,
  );
  return [...headings.values()].filter((alike) => alike.length === 1).flat();
}

/** A heading or a block that alone takes the place of another is that one, however much has changed. */
function isSameSort(one: Unit, other: Unit | undefined): boolean {
  if (one.kind !== other?.kind) return false;
  return one.kind === 'heading' ? one.depth === other.depth : isEnclosed(one);
}

function likeness(one: Unit, other: Unit): number {
  if (one.kind !== other.kind) return 0;
  if (isEnclosed(one)) return sharedLines(one, other);
  const [words, otherWords] = [one, other].map(({ token }) => wordsOf({ text: token, key: token }));
  if (!words || !otherWords) return 0;
  return (shareIn(words, otherWords) + shareIn(otherWords, words)) / 2;
}

/** The share of the shorter one's own lines that the other has too. Markers and a table's header prove nothing. */
function sharedLines(one: Unit, other: Unit): number {
  const [shorter = [], longer = []] = [one, other]
    .map(({ kind, lines }) => {
      const inner = kind === 'table' ? lines.slice(2) : lines.slice(1, -1);
      return inner.map((line) => innerToken(kind, line)).filter((token) => /[\p{L}\p{N}]/u.test(token));
    })
    .sort((a, b) => a.length - b.length);
  const held = new Set(longer);
  return shorter.length === 0 ? 0 : shorter.filter((token) => held.has(token)).length / shorter.length;
}
