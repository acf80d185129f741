/** Merges two changes to one fence, table or comment. */
import { covers } from '../text/align.ts';
import { isBlank } from '../text/blocks.ts';
import { additionsIn, mapSides, matchSides, sideThatChanged, stretchesOf } from './stretches.ts';
import type { Sides } from './stretches.ts';
import { innerToken } from './units.ts';
import type { Unit } from './units.ts';

interface InnerLine {
  readonly text: string;
  readonly token: string;
  readonly place: number;
}

/** Null if both changed the same lines, or the result would be broken: then each side's block has to stay whole. */
export function mergeEnclosed(units: Sides<Unit>): string[] | null {
  const sides = mapSides(units, ({ kind, lines }) =>
    lines.map((text, place): InnerLine => ({ text, place, token: innerToken(kind, text) })),
  );
  const tokens = (lines: readonly InnerLine[]): string[] => lines.map((line) => line.token);
  const matches = matchSides(mapSides(sides, tokens));
  const merged: string[] = [];
  for (const stretch of stretchesOf(sides, matches)) {
    const { first, second, areRivals } = additionsIn(stretch, matches, (line) => line.place);
    let added = [...first, ...second];
    if (covers(tokens(first), tokens(second))) added = [...first];
    else if (covers(tokens(second), tokens(first))) added = [...second];
    else if (areRivals) return null;
    for (const line of added) merged.push(line.text);
    if (!stretch.shared) continue;
    const side = sideThatChanged(mapSides(stretch.shared, (line) => [line.text])) ?? 'later';
    merged.push(stretch.shared[side].text);
  }
  if (units.base.kind === 'table') return haveSameColumns(units) ? merged : null;
  return withValidJson(merged, [units.earlier.lines, units.later.lines]);
}

function haveSameColumns({ earlier, later }: Sides<Unit>): boolean {
  return earlier.lines[1]?.split('|').length === later.lines[1]?.split('|').length;
}

/** `fence` is the lines of a code block, markers included. */
export function holdsJson(fence: readonly string[]): boolean {
  try {
    return typeof JSON.parse(fence.slice(1, -1).join('\n')) === 'object';
  } catch {
    return false;
  }
}

/** A fence made from fences of JSON gets the commas that it needs. Null if that does not make it JSON. */
export function withValidJson(fence: string[], sources: readonly (readonly string[])[]): string[] | null {
  if (!sources.every(holdsJson) || holdsJson(fence)) return fence;
  const mended = [...fence];
  let below = '';
  for (let i = fence.length - 2; i > 0; i--) {
    const line = fence[i] ?? '';
    if (isBlank(line)) continue;
    const bare = line.trimEnd().replace(/,$/, '');
    const needsComma = below !== '' && !/^[}\]]/.test(below) && !/[{[:]$/.test(bare);
    mended[i] = needsComma ? `${bare},` : bare;
    below = line.trim();
  }
  return holdsJson(mended) ? mended : null;
}
