/** Puts together what two writers added at one place, so that nothing of either lands under the other's heading. */
import { align, covers } from '../text/align.ts';
import { innerToken, isEnclosed, NEW_BLOCK, SAME_BLOCK, tokensOf } from './units.ts';
import type { Unit } from './units.ts';

/** Among more branches that start alike, a repeat may stay. */
const MOST_ALIKE_COMPARED = 50;

/**
 * What belongs to the text above comes first: deeper items, then the rest of its list, then of its section. Then the
 * first writer's sections, then the second's. `atTop` says that there is no text above; `isFirstAbove`, that the
 * first replaces the very block that the second continues.
 */
export function joinAdditions<Each extends Unit>(
  first: readonly Each[],
  second: readonly Each[],
  { atTop = false, isFirstAbove = false } = {},
): readonly Each[] {
  if (coversUnits(first, second)) return first;
  if (coversUnits(second, first)) return second;
  // A rule starts a part of its own, so each part needs one.
  const isNewPart = isRule(second[0]) && !first.some((unit) => unit.token === second[1]?.token);
  if (isRule(first[0]) && isNewPart) return [...first, ...second];
  const [opening, ...others] = first;
  if (isFirstAbove && opening?.depth === NEW_BLOCK) {
    return joinAdditions([{ ...opening, depth: SAME_BLOCK }, ...others], second);
  }
  const rest = withoutRepeatedStart(second, first);
  const depth = [...first, ...rest].reduce((least, unit) => Math.min(least, unit.depth), Infinity);
  const ours = split(first, depth);
  const theirs = split(rest, depth);
  const branches = joinBranches(ours.branches, theirs.branches, depth);
  // With nothing above to belong to, loose lines go below the other side's title.
  if (atTop && ours.lead.length === 0 && theirs.branches.length === 0) return [...branches, ...theirs.lead];
  if (atTop && ours.lead.length === 0 && theirs.lead.length > 0 && depth > 1) return [...first, ...rest];
  return [...joinAdditions(ours.lead, theirs.lead), ...branches];
}

/** Moves what is under the heading `from` into the section of the heading `into`. */
export function joinSections<Each extends Unit>(units: readonly Each[], into: Each, from: Each): Each[] {
  const bodyOf = (heading: Each): Each[] => {
    const below = units.slice(units.indexOf(heading) + 1);
    const end = below.findIndex((unit) => unit.depth <= heading.depth);
    return end < 0 ? below : below.slice(0, end);
  };
  const staying = bodyOf(into);
  const moving = bodyOf(from);
  if (staying.includes(from) || moving.includes(into) || !units.includes(into) || !units.includes(from))
    return [...units];
  const taken = new Set([from, ...staying, ...moving]);
  return units.flatMap((unit) => {
    if (unit === into) return [into, ...joinAdditions(staying, moving)];
    return taken.has(unit) ? [] : [unit];
  });
}

/** A unit with all that belongs to it: a section, a paragraph or list, an item. */
type Branch<Each> = readonly [Each, ...Each[]];

function split<Each extends Unit>(units: readonly Each[], depth: number): { lead: Each[]; branches: Branch<Each>[] } {
  const lead: Each[] = [];
  const branches: [Each, ...Each[]][] = [];
  for (const unit of units) {
    if (unit.depth === depth) branches.push([unit]);
    else (branches.at(-1) ?? lead).push(unit);
  }
  return { lead, branches };
}

/** Two branches with the same heading, or the same item, become one. */
function joinBranches<Each extends Unit>(
  ours: readonly Branch<Each>[],
  theirs: readonly Branch<Each>[],
  depth: number,
): Each[] {
  // Two writers may each use a label such as "Example:", and each needs it.
  const canBeShared = ([head]: Branch<Each>, i: number): boolean =>
    !isBareOpening(head) && (depth !== NEW_BLOCK || i === 0 || head.kind === 'item');
  const oursByHead = Map.groupBy(ours, ([head]) => head.token);
  const hunks = align(
    ours.map(([head]) => head.token),
    theirs.map((branch, i) => (canBeShared(branch, i) ? branch[0].token : '')),
  );
  return hunks.flatMap(({ same, oldStart, oldEnd, newStart, newEnd }) => {
    const mine = ours.slice(oldStart, oldEnd);
    const yours = theirs.slice(newStart, newEnd);
    if (same) return mine.flatMap(([head, ...below], i) => [head, ...joinAdditions(below, yours[i]?.slice(1) ?? [])]);
    const isRepeat = (branch: Branch<Each>, i: number): boolean =>
      canBeShared(branch, newStart + i) &&
      (oursByHead.get(branch[0].token) ?? []).slice(0, MOST_ALIKE_COMPARED).some((other) => coversUnits(other, branch));
    return [...mine.flat(), ...yours.filter((branch, i) => !isRepeat(branch, i)).flat()];
  });
}

/** Some of the first writer's lines may have been put back already, with new text after them. */
function withoutRepeatedStart<Each extends Unit>(units: readonly Each[], others: readonly Each[]): readonly Each[] {
  let repeated = 0;
  for (const other of others) {
    const unit = units[repeated];
    const hasChildren = (units[repeated + 1]?.depth ?? 0) > SAME_BLOCK;
    if (!unit || unit.kind === 'heading' || hasChildren) break;
    if (coversUnit(other, unit)) repeated++;
  }
  if (units.slice(0, repeated).every(isBareOpening)) return units;
  const [next, ...rest] = units.slice(repeated);
  if (!next) return [];
  const depth = Math.min(next.depth, ...units.slice(0, Math.min(repeated, 1)).map((unit) => unit.depth));
  return [{ ...next, depth }, ...rest];
}

/** An HTML tag or a callout's marker, such as “> [!NOTE]”. Blocks that open alike are still two blocks. */
function isBareOpening({ lines: [first = ''] }: Unit): boolean {
  return /^\s*(?:<[a-z][^<>]*>|> ?\[!\w+\])\s*$/i.test(first);
}

function isRule(unit: Unit | undefined): boolean {
  return unit?.kind === 'line' && /^(?:-{3,}|\*{3,}|_{3,})\s*$/.test(unit.lines[0] ?? '');
}

function coversUnits(whole: readonly Unit[], part: readonly Unit[]): boolean {
  if (!part.some(isEnclosed)) return covers(tokensOf(whole), tokensOf(part));
  let found = 0;
  for (const unit of whole) {
    const wanted = part[found];
    if (wanted && coversUnit(unit, wanted)) found++;
  }
  return found === part.length;
}

function coversUnit(whole: Unit, part: Unit): boolean {
  if (!isEnclosed(whole) || whole.kind !== part.kind) return whole.token === part.token;
  const innerTokens = ({ kind, lines }: Unit): string[] => lines.map((line) => innerToken(kind, line));
  return covers(innerTokens(whole), innerTokens(part));
}
