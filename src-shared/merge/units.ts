/** A text as the pieces that a merge moves whole: a line of prose, a heading, a fence, a table or a comment. */
import { allBlocks, blocksOf, isBlank } from '../text/blocks.ts';
import type { Block } from '../text/blocks.ts';
import { lineKey } from '../text/lines.ts';
import { normalize } from '../text/normalize.ts';

export type UnitKind = 'heading' | 'item' | 'line' | 'fence' | 'table' | 'comment';

export interface Unit {
  readonly kind: UnitKind;
  readonly lines: readonly string[];
  /** Its first line's place in its text, and its own place among that text's units. */
  readonly start: number;
  readonly place: number;
  /** Equal for units that say the same, whatever their spacing, bullet or number. */
  readonly token: string;
  /** A unit belongs to the nearest one above it with a lower depth. See `depthOf`. */
  readonly depth: number;
  readonly blanksAbove: readonly string[];
  /** Null for the last unit. */
  readonly blanksBelow: readonly string[] | null;
  /** In a numbered list that counts up by one, the list's first number. */
  readonly countsFrom: number | null;
}

/** Headings take the depths 1 to 6. */
export const NEW_BLOCK = 7;
export const SAME_BLOCK = 8;
/** Joining recurses once for each depth. */
const DEEPEST_INDENTATION = 64;

export const ITEM_NUMBER = /^(\s*)(\d{1,3})(?=[.)](?:\s|$))/;

export function isEnclosed({ kind }: Pick<Unit, 'kind'>): boolean {
  return kind === 'fence' || kind === 'table' || kind === 'comment';
}

/** A line inside a fence, a table or a comment, without its spacing or the comma that the next line may call for. */
export function innerToken(kind: UnitKind, line: string): string {
  const plain = normalize(line).trim();
  if (kind !== 'table') return plain.replace(/,$/, '');
  return plain.replace(/\s+/g, '').replace(/-+/g, '-');
}

/** `lines` has no frontmatter. */
export function unitsOf(lines: readonly string[]): Unit[] {
  const blocks = allBlocks(blocksOf(lines));
  const startingAt = Map.groupBy(blocks, (block) => block.start);
  const firstNumbers = countingLists(lines, blocks);
  const units: Unit[] = [];
  let end = 0;
  for (let start = nextFilled(lines, 0); start < lines.length; start = nextFilled(lines, end)) {
    const blanksAbove = lines.slice(end, start);
    const starting = startingAt.get(start) ?? [];
    // An open fence runs to the end of the text, which is too much to move whole.
    const whole = starting.find((block) => !block.isOpen && isWhole(block));
    const isItem = starting.some((block) => block.kind === 'item');
    const kind = (whole?.kind as UnitKind | undefined) ?? (isItem ? 'item' : 'line');
    end = whole?.end ?? start + 1;
    const own = lines.slice(start, end);
    const next = nextFilled(lines, end);
    units.push({
      kind,
      lines: own,
      start,
      place: units.length,
      token: tokenOf(kind, own),
      depth: depthOf(own[0] ?? '', whole?.level ?? 0, start === 0 || blanksAbove.length > 0),
      blanksAbove,
      blanksBelow: next < lines.length ? lines.slice(end, next) : null,
      countsFrom: firstNumbers.get(start) ?? null,
    });
  }
  return units;
}

export function tokensOf(units: readonly Unit[]): string[] {
  return units.map((unit) => unit.token);
}

export function withLines(unit: Unit, lines: readonly string[]): Unit {
  return { ...unit, lines, token: tokenOf(unit.kind, lines) };
}

function isWhole({ kind }: Block): boolean {
  return kind === 'heading' || kind === 'fence' || kind === 'table' || kind === 'comment';
}

function nextFilled(lines: readonly string[], from: number): number {
  let place = from;
  while (place < lines.length && isBlank(lines[place] ?? '')) place++;
  return place;
}

function tokenOf(kind: UnitKind, lines: readonly string[]): string {
  if (isEnclosed({ kind })) return `${kind}\n${lines.map((line) => innerToken(kind, line)).join('\n')}`;
  const [first = ''] = lines;
  return lineKey(first) || first.trim();
}

/** Headings by their level; then what follows a blank line; then what follows directly; then by indentation. */
function depthOf(line: string, headingLevel: number, followsBlank: boolean): number {
  const indentation = line.length - line.trimStart().length;
  if (indentation > 0) return SAME_BLOCK + Math.min(indentation, DEEPEST_INDENTATION);
  return headingLevel || (followsBlank ? NEW_BLOCK : SAME_BLOCK);
}

export function numberOf(line: string | undefined): number | null {
  const digits = ITEM_NUMBER.exec(line ?? '')?.[2];
  return digits === undefined ? null : Number(digits);
}

/** For the first line of each item in a list that counts up by one, that list's first number. */
function countingLists(lines: readonly string[], blocks: readonly Block[]): Map<number, number> {
  const firstNumbers = new Map<number, number>();
  for (const { kind, start, children } of blocks) {
    const first = kind === 'list' ? numberOf(lines[start]) : null;
    if (first === null || !children.every((item, i) => numberOf(lines[item.start]) === first + i)) continue;
    for (const item of children) firstNumbers.set(item.start, first);
  }
  return firstNumbers;
}
