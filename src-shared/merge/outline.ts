/** A text's units as a tree: a section holds what stands under its heading, and an item what is indented below it. */
import { NEW_BLOCK, SAME_BLOCK, unitsOf } from './units.ts';
import type { Unit } from './units.ts';

export interface Part {
  readonly unit: Unit;
  readonly children: Part[];
  /** The place after its last line, its children's included. */
  end: number;
}

const WHOLE_TEXT: Unit = {
  kind: 'heading',
  lines: [],
  start: 0,
  place: -1,
  token: '',
  depth: 0,
  blanksAbove: [],
  blanksBelow: null,
  countsFrom: null,
};

/** `lines` has no frontmatter. */
export function outlineOf(lines: readonly string[]): Part {
  const root: Part = { unit: WHOLE_TEXT, children: [], end: 0 };
  const open = [root];
  for (const unit of unitsOf(lines)) {
    while (nestingOf((open.at(-1) ?? root).unit) >= nestingOf(unit)) open.pop();
    const part: Part = { unit, children: [], end: 0 };
    open.at(-1)?.children.push(part);
    open.push(part);
    for (const each of open) each.end = unit.start + unit.lines.length;
  }
  return root;
}

/** Paragraphs and top-level items are equals: only headings and indentation make a parent. */
export function nestingOf({ depth }: Unit): number {
  return depth === NEW_BLOCK ? SAME_BLOCK : depth;
}

export function partsBelow({ children }: Part): Part[] {
  return children.flatMap((child) => [child, ...partsBelow(child)]);
}

export function isWithinSection({ unit }: Part): boolean {
  return unit.depth >= NEW_BLOCK;
}

/** Neighbours with no blank line between them: a paragraph, a list. */
export function runsOf(parts: readonly Part[]): Part[][] {
  const runs: Part[][] = [];
  for (const part of parts) {
    if (runs.length === 0 || part.unit.blanksAbove.length > 0) runs.push([]);
    runs.at(-1)?.push(part);
  }
  return runs;
}
