/** Cuts three sequences at the places that all of them share: the first step of any three-way merge. */
import { align, areEqual, matchesOf } from '../text/align.ts';
import type { Matches } from '../text/align.ts';

/** A text, and what two writers made of it without seeing each other. */
export interface Sides<Each> {
  readonly base: Each;
  readonly earlier: Each;
  readonly later: Each;
}

export type Side = 'earlier' | 'later';
export const SIDES: readonly Side[] = ['earlier', 'later'];

export interface Stretch<Item> extends Sides<readonly Item[]> {
  /** Where it starts in the base. */
  readonly start: number;
  /** The item that follows it in all three; null at the end. */
  readonly shared: Sides<Item> | null;
}

export function mapSides<From, To>(sides: Sides<From>, change: (side: From) => To): Sides<To> {
  return { base: change(sides.base), earlier: change(sides.earlier), later: change(sides.later) };
}

export function matchSides({ base, earlier, later }: Sides<readonly string[]>): Record<Side, Matches> {
  return { earlier: matchesOf(align(base, earlier)), later: matchesOf(align(base, later)) };
}

export function* stretchesOf<Item>(
  { base, earlier, later }: Sides<readonly Item[]>,
  matches: Record<Side, Matches>,
): Generator<Stretch<Item>> {
  let from = { base: 0, earlier: 0, later: 0 };
  const upTo = (to: Sides<number>, shared: Sides<Item> | null): Stretch<Item> => ({
    start: from.base,
    base: base.slice(from.base, to.base),
    earlier: earlier.slice(from.earlier, to.earlier),
    later: later.slice(from.later, to.later),
    shared,
  });
  for (const [place, item] of base.entries()) {
    const inEarlier = matches.earlier[place];
    const inLater = matches.later[place];
    if (inEarlier === undefined || inLater === undefined) continue;
    const to = { base: place, earlier: inEarlier, later: inLater };
    yield upTo(to, { base: item, earlier: earlier[inEarlier] as Item, later: later[inLater] as Item });
    from = mapSides(to, (each) => each + 1);
  }
  yield upTo({ base: base.length, earlier: earlier.length, later: later.length }, null);
}

/** The side that changed something; null if both did, in different ways. */
export function sideThatChanged({ base, earlier, later }: Sides<readonly string[]>): Side | null {
  if (areEqual(earlier, base) || areEqual(earlier, later)) return 'later';
  return areEqual(later, base) ? 'earlier' : null;
}

/** Line by line, as `git merge-file` does it. Null where the two sides' changes overlap or touch. */
export function cleanMerge(sides: Sides<readonly string[]>): string[] | null {
  const lines: string[] = [];
  for (const stretch of stretchesOf(sides, matchSides(sides))) {
    const side = sideThatChanged(stretch);
    if (!side) return null;
    for (const line of stretch[side]) lines.push(line);
    if (stretch.shared) lines.push(stretch.shared.base);
  }
  return lines;
}

/** What each side put into a stretch, and in which order the two belong. */
export interface Additions<Item> {
  readonly first: readonly Item[];
  readonly second: readonly Item[];
  /** The first takes the place of something that lies above the second. */
  readonly isFirstAbove: boolean;
  /** Both took out the same item, and both put something in. */
  readonly areRivals: boolean;
}

/** Whatever else is in a stretch was in the base and was taken out by one side, so it goes. */
export function additionsIn<Item>(
  stretch: Stretch<Item>,
  matches: Record<Side, Matches>,
  placeOf: (item: Item) => number,
): Additions<Item> {
  const basePlaces = stretch.base.map((_, i) => stretch.start + i);
  const addedBy = (side: Side): { items: Item[]; keptAbove: number; keptBelow: number } => {
    const kept = new Set(basePlaces.map((place) => matches[side][place]));
    const items = stretch[side].filter((item) => !kept.has(placeOf(item)));
    const at = items[0] === undefined ? 0 : placeOf(items[0]);
    return {
      items,
      keptAbove: basePlaces.findLast((place) => (matches[side][place] ?? Infinity) < at) ?? stretch.start - 1,
      keptBelow: basePlaces.find((place) => (matches[side][place] ?? -1) > at) ?? stretch.start + basePlaces.length,
    };
  };
  const earlier = addedBy('earlier');
  const later = addedBy('later');
  const bothRemoved = basePlaces.some((place) => SIDES.every((side) => matches[side][place] === undefined));
  const areRivals = bothRemoved && earlier.items.length > 0 && later.items.length > 0;
  const laterIsAbove = later.keptBelow <= earlier.keptAbove + 1;
  const earlierIsAbove = earlier.keptBelow <= later.keptAbove + 1;
  return laterIsAbove && !earlierIsAbove
    ? { first: later.items, second: earlier.items, isFirstAbove: true, areRivals }
    : { first: earlier.items, second: later.items, isFirstAbove: earlierIsAbove && !laterIsAbove, areRivals };
}
