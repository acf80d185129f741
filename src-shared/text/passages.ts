/** A text cut into what a reader takes as one statement each. Headings, comments and frontmatter are none. */
import { blocksOf } from './blocks.ts';
import type { Block, BlockKind } from './blocks.ts';

export interface Span {
  /** Its first line, and the one after its last, from 0. */
  readonly start: number;
  readonly end: number;
}

export interface Passage extends Span {
  /** A row is part of a table, and code is part of a fence. */
  readonly kind: BlockKind | 'row' | 'code';
  /** The place of the heading above it. */
  readonly heading: number | null;
}

/** Lines that came together give the same answer. Null is for a line that says nothing. */
export type OriginOf = (line: number) => unknown;

type Part = Omit<Passage, 'heading'>;

const SILENT: ReadonlySet<BlockKind> = new Set(['frontmatter', 'heading', 'comment', 'rule']);
const TABLE_HEAD_LINES = 2;
export const BULLET = /^\s*(?:[-*+]|\d{1,9}[.)]) +/;

export function placesIn({ start, end }: Span): number[] {
  return Array.from({ length: end - start }, (_, i) => start + i);
}

/** A block whose parts came at different times is taken apart, where each part can be read alone. */
export function passagesOf(lines: readonly string[], originOf: OriginOf): Passage[] {
  const isOfOneOrigin = (span: Span): boolean =>
    new Set(
      placesIn(span)
        .map(originOf)
        .filter((origin) => origin !== null),
    ).size <= 1;

  function partsOf(block: Block): Part[] {
    if (block.kind === 'list') return block.children.flatMap(partsOf);
    if (isOfOneOrigin(block)) return [block];
    if (block.kind === 'paragraph' || block.kind === 'quote') return sentencesOf(block);
    if (block.kind === 'fence') return codeOf(block);
    if (block.kind === 'table') {
      const rows = placesIn(block).slice(TABLE_HEAD_LINES);
      return rows.map((start) => ({ kind: 'row', start, end: start + 1 }));
    }
    const [first, ...others] = block.children;
    if (!first) return [block];
    if (first.kind !== 'paragraph') return [{ ...block, end: first.end }, ...others.flatMap(partsOf)];
    return [...sentencesOf({ ...block, end: first.end }), ...others.flatMap(partsOf)];
  }

  /** The runs of lines between a fence's markers. The markers stay with the code that is left. */
  function codeOf(block: Block): Part[] {
    const runs: Part[] = [];
    for (const place of placesIn(block).slice(1)) {
      if (originOf(place) === null) continue;
      const run = runs.at(-1);
      if (run && originOf(run.start) === originOf(place)) runs[runs.length - 1] = { ...run, end: place + 1 };
      else runs.push({ kind: 'code', start: place, end: place + 1 });
    }
    return runs.length > 1 ? runs : [block];
  }

  /** Memory is often one fact a line with no blank between, which Markdown reads as one paragraph. */
  function sentencesOf(block: Block): Part[] {
    const starts = placesIn(block).filter((place) => {
      if (place === block.start) return true;
      const text = (lines[place] ?? '').replace(/^> ?/, '');
      const goesOn = /^(?:\s|\p{Ll})/u.test(text) && !/[.!?。]$/.test(lines[place - 1] ?? '');
      return originOf(place) !== originOf(place - 1) && !goesOn;
    });
    return starts.map((start, i) => ({ kind: block.kind, start, end: starts[i + 1] ?? block.end }));
  }

  let heading: number | null = null;
  return blocksOf(lines).flatMap((block) => {
    if (block.kind === 'heading') heading = block.start;
    if (SILENT.has(block.kind)) return [];
    return partsOf(block).map(({ kind, start, end }) => ({ kind, start, end, heading }));
  });
}
