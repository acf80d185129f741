/** The one three-way merge. docs/recovery.md describes what it does where both sides wrote at one place. */
import type { Matches } from '../text/align.ts';
import { allBlocks, blocksOf, canParse } from '../text/blocks.ts';
import { assemble, fromSide } from './assemble.ts';
import type { MergedUnit } from './assemble.ts';
import { mergeFrontmatter, repeatsField, splitFrontmatter } from './frontmatter.ts';
import { joinAdditions, joinSections } from './join.ts';
import { matchUnits } from './match-units.ts';
import { holdsJson, mergeEnclosed } from './merge-enclosed.ts';
import { nestingOf } from './outline.ts';
import { additionsIn, cleanMerge, mapSides, SIDES, sideThatChanged, stretchesOf } from './stretches.ts';
import type { Side, Sides } from './stretches.ts';
import { isEnclosed, unitsOf, withLines } from './units.ts';
import type { Unit } from './units.ts';

export interface Merged {
  readonly lines: string[];
  /** Where a person should look at the result, in sentences that quote no text. */
  readonly doubts: string[];
}

const DOUBTS = {
  rivals: 'The same lines were changed in two ways, so both wordings are kept.',
  removed: 'Some lines that would have gone were changed meanwhile, so they stay.',
  large: 'The text is too large to be merged by its sections, so it was merged by its lines.',
};

/** Each join reads the whole text. Past this many, a heading stands twice and nothing is lost. */
const MOST_JOINED_SECTIONS = 100;

export function merge(texts: Sides<readonly string[]>): Merged {
  const whole = soundCleanMerge(texts);
  if (whole) return { lines: whole, doubts: [] };
  const parts = mapSides(texts, splitFrontmatter);
  const head = mergeFrontmatter(mapSides(parts, (part) => part.head));
  const bodies = mapSides(parts, (part) => part.body);
  const doubts = new Set(head.contested.map((name) => `The “${name}” was changed in two ways; the later one stays.`));
  const body = soundCleanMerge(bodies) ?? mergeByBlocks(bodies, doubts);
  return { lines: [...head.lines, ...body], doubts: [...doubts] };
}

/** Changes that lie apart can still break a text together, as when each side closes the same fence. */
function soundCleanMerge(texts: Sides<readonly string[]>): string[] | null {
  const side = sideThatChanged(texts);
  if (side) return [...texts[side]];
  const lines = cleanMerge(texts);
  if (!lines) return null;
  const flaws = flawsIn(lines);
  return flaws === 0 || flaws <= flawsIn(texts.earlier) + flawsIn(texts.later) ? lines : null;
}

function flawsIn(lines: readonly string[]): number {
  const isBroken = allBlocks(blocksOf(lines)).filter(({ kind, start, end, isOpen }) => {
    const saysJson = kind === 'fence' && /json\s*$/i.test(lines[start] ?? '');
    return isOpen || (saysJson && !holdsJson(lines.slice(start, end)));
  });
  return isBroken.length + (repeatsField(lines) ? 1 : 0);
}

function mergeByBlocks(texts: Sides<readonly string[]>, doubts: Set<string>): string[] {
  if (!SIDES.every((side) => canParse(texts[side]))) doubts.add(DOUBTS.large);
  const units = mapSides(texts, unitsOf);
  const matches = { earlier: matchUnits(units.base, units.earlier), later: matchUnits(units.base, units.later) };
  const changed = settleChangedUnits(units, matches, doubts);
  const keptParents = new Set(SIDES.flatMap((side) => keepWhatAdditionsBelongTo(side, units, matches)));

  const merged: MergedUnit[] = [];
  for (const stretch of stretchesOf(units, matches)) {
    const { first, second, isFirstAbove, areRivals } = additionsIn(stretch, matches, (unit) => unit.place);
    const marked = (added: readonly Unit[]): MergedUnit[] =>
      fromSide(added[0] && stretch.earlier.includes(added[0]) ? 'earlier' : 'later', added);
    const joined = joinAdditions(marked(first), marked(second), { atTop: merged.length === 0, isFirstAbove });
    if (areRivals && joined.length > Math.max(first.length, second.length)) doubts.add(DOUBTS.rivals);
    for (const unit of joined) merged.push(unit);
    const { shared } = stretch;
    if (shared) merged.push({ ...(changed.get(shared.base) ?? shared.later), origins: shared });
  }
  const joined = withNewSectionsJoined(withMovedSectionsJoined(merged, keptParents), units);
  return assemble(joined, units.later.length > 0 ? texts.later : texts.earlier);
}

/** Where one side moved a section and the other wrote in it, its heading now stands twice. The new place wins. */
function withMovedSectionsJoined(merged: MergedUnit[], keptParents: ReadonlySet<Unit | undefined>): MergedUnit[] {
  const headings = merged.filter((unit) => unit.kind === 'heading');
  let joined = merged;
  let joins = 0;
  for (const alike of Map.groupBy(headings, (unit) => unit.token).values()) {
    const leftBehind = alike.find(({ origins }) => keptParents.has(origins.earlier ?? origins.later));
    const moved = alike.find((unit) => unit !== leftBehind && !unit.origins.base);
    if (!leftBehind || !moved || alike.length !== 2) continue;
    if (++joins > MOST_JOINED_SECTIONS) break;
    joined = joinSections(joined, moved, leftBehind);
  }
  return joined;
}

/** Each side may have added the same heading under the same parent, but in another place. The upper one stays. */
function withNewSectionsJoined(merged: MergedUnit[], units: Sides<readonly Unit[]>): MergedUnit[] {
  const headingsIn = <Each extends Unit>(all: readonly Each[]): Map<string, Each[]> =>
    Map.groupBy(
      all.filter((unit) => unit.kind === 'heading'),
      (unit) => unit.token,
    );
  const { base, earlier, later } = mapSides(units, headingsIn);
  let joined = merged;
  let joins = 0;
  const parentOf = (heading: MergedUnit): MergedUnit | undefined =>
    joined.slice(0, joined.indexOf(heading)).findLast((unit) => unit.depth < heading.depth);
  for (const [token, [upper, lower]] of headingsIn(merged)) {
    const isNewInBoth = !base.has(token) && earlier.get(token)?.length === 1 && later.get(token)?.length === 1;
    if (!isNewInBoth || !upper || upper.depth !== lower?.depth) continue;
    if (++joins > MOST_JOINED_SECTIONS) break;
    if (parentOf(upper) === parentOf(lower)) joined = joinSections(joined, upper, lower);
  }
  return joined;
}

/**
 * Works out what becomes of each unit of the base that a side has changed. Where the two sides disagree, the match is
 * taken away, so that each side's version counts as its own addition and stays.
 */
function settleChangedUnits(
  units: Sides<readonly Unit[]>,
  matches: Record<Side, Matches>,
  doubts: Set<string>,
): Map<Unit, Unit> {
  const settled = new Map<Unit, Unit>();
  for (const base of units.base) {
    const [earlier, later] = SIDES.map((side) => units[side][matches[side][base.place] ?? -1]);
    const unit = earlier && later ? mergeUnit({ base, earlier, later }) : undefined;
    if (unit) settled.set(base, unit);
    else if ([earlier, later].some((each) => each && each.token !== base.token)) {
      doubts.add(earlier && later ? DOUBTS.rivals : DOUBTS.removed);
      for (const side of SIDES) matches[side][base.place] = undefined;
    }
  }
  return settled;
}

function mergeUnit(versions: Sides<Unit>): Unit | undefined {
  const side =
    sideThatChanged(mapSides(versions, (unit) => unit.lines)) ??
    sideThatChanged(mapSides(versions, (unit) => [unit.token]));
  if (side) return versions[side];
  const lines = isEnclosed(versions.base) ? mergeEnclosed(versions) : null;
  return lines ? withLines(versions.later, lines) : undefined;
}

/** A line that one side added keeps its heading and its parent item, even if the other side removed them. Returns those. */
function keepWhatAdditionsBelongTo(side: Side, units: Sides<readonly Unit[]>, matches: Record<Side, Matches>): Unit[] {
  const other = side === 'earlier' ? 'later' : 'earlier';
  const basePlaces = new Map(matches[side].map((place, basePlace) => [place, basePlace]));
  const parents: Unit[] = [];
  const kept: Unit[] = [];
  for (const unit of units[side]) {
    while (parents.length > 0 && nestingOf(parents.at(-1) ?? unit) >= nestingOf(unit)) parents.pop();
    for (const parent of basePlaces.has(unit.place) ? [] : parents) {
      const basePlace = basePlaces.get(parent.place);
      if (basePlace === undefined || matches[other][basePlace] !== undefined) continue;
      matches[side][basePlace] = undefined;
      kept.push(parent);
    }
    parents.push(unit);
  }
  return kept;
}
