/** Turns units from two texts into one text, with the blank lines and list numbers that their writers would expect. */
import { allBlocks, blocksOf, isBlank } from '../text/blocks.ts';
import { SIDES, sideThatChanged } from './stretches.ts';
import type { Side, Sides } from './stretches.ts';
import { ITEM_NUMBER, numberOf } from './units.ts';
import type { Unit } from './units.ts';

export interface MergedUnit extends Unit {
  /** What it was in each text that has it. */
  readonly origins: Partial<Sides<Unit>>;
}

export function fromSide(side: Side, units: readonly Unit[]): MergedUnit[] {
  return units.map((unit) => ({ ...unit, origins: { [side]: unit } }));
}

/** `frame` is the text whose blank lines at the very start and end are kept. */
export function assemble(units: readonly MergedUnit[], frame: readonly string[]): string[] {
  const firstFilled = frame.findIndex((line) => !isBlank(line));
  const lines = frame.slice(0, Math.max(firstFilled, 0));
  const unitAt = new Map<number, Unit>();
  for (const [i, unit] of units.entries()) {
    const above = units[i - 1];
    for (const blank of above ? blanksBetween(above, unit) : []) lines.push(blank);
    unitAt.set(lines.length, unit);
    for (const line of unit.lines) lines.push(line);
  }
  const ending = firstFilled < 0 ? [] : frame.slice(frame.findLastIndex((line) => !isBlank(line)) + 1);
  return renumbered([...lines, ...ending], unitAt);
}

function blanksBetween(above: MergedUnit, below: MergedUnit): readonly string[] {
  const { base, earlier, later } = below.origins;
  const neighbourIn = SIDES.filter((side) => (above.origins[side]?.place ?? NaN) + 1 === below.origins[side]?.place);
  const [onlySide] = neighbourIn;
  if (onlySide && neighbourIn.length === 1) return below.origins[onlySide]?.blanksAbove ?? [];

  let blanks = below.blanksAbove;
  if (base && earlier && later) {
    const side = sideThatChanged({ base: base.blanksAbove, earlier: earlier.blanksAbove, later: later.blanksAbove });
    blanks = side === 'earlier' ? earlier.blanksAbove : later.blanksAbove;
  }
  if (onlySide) return blanks;
  // They never stood together.
  if (above.kind === 'heading' && below.kind !== 'heading' && above.blanksBelow) return above.blanksBelow;
  const isOneList = above.kind === 'item' && below.kind === 'item';
  if (below.place === 0) blanks = isOneList ? [] : (above.blanksBelow ?? ['']);
  return blanks.length === 0 && wouldFuse(above, below) ? [''] : blanks;
}

/** A table takes the next line for a row, and a rule below a line of prose makes a heading of it. */
function wouldFuse(above: Unit, below: Unit): boolean {
  if (above.kind === 'table') return below.kind !== 'heading';
  if (below.kind === 'table') return above.kind !== 'heading';
  return above.kind === 'line' && /^(?:-+|=+)\s*$/.test(below.lines[0] ?? '');
}

/** A list whose every item came from a list that counted up goes on counting up. */
function renumbered(lines: string[], unitAt: ReadonlyMap<number, Unit>): string[] {
  for (const { kind, children } of allBlocks(blocksOf(lines))) {
    const firstNumbers = kind === 'list' ? children.map((item) => unitAt.get(item.start)?.countsFrom ?? null) : [];
    const [first] = firstNumbers;
    if (first === undefined || first === null || firstNumbers.includes(null)) continue;
    for (const [i, { start }] of children.entries()) {
      const line = lines[start] ?? '';
      if (numberOf(line) !== first + i)
        lines[start] = line.replace(ITEM_NUMBER, (_, indent) => `${indent}${first + i}`);
    }
  }
  return lines;
}
