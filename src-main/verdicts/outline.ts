/** A text's lines, each with where it stands and what part it plays there. */
import { blocksOf } from '../../src-shared/text/blocks.ts';
import type { Block } from '../../src-shared/text/blocks.ts';
import { textsOf } from '../../src-shared/text/lines.ts';
import type { Doc, Line } from '../../src-shared/text/lines.ts';

/** A label only introduces something else: a heading, a table's header, a fence's first line, "Steps:". */
export type Part = 'label' | 'code' | 'prose';

export interface Placement {
  readonly part: Part;
  /** The heading above it. */
  readonly section: string;
  /** Its section and whatever in it introduces the line. A line that stands twice in one scope is a mere duplicate. */
  readonly scope: string;
  /** The lines of its paragraph, if it is in one. */
  readonly paragraph: readonly Line[];
}

export type Outline = ReadonlyMap<Line, Placement>;

const LABEL = /[:：][*_\s]{0,4}$|^\s*(?:\*\*[^*]+\*\*|__[^_]+__)\s*$/;

const cache = new WeakMap<Doc, Outline>();

export function outlineOf(doc: Doc): Outline {
  let outline = cache.get(doc);
  if (!outline) {
    outline = placeLines(doc.all);
    cache.set(doc, outline);
  }
  return outline;
}

function placeLines(lines: readonly Line[]): Outline {
  const outline = new Map<Line, Placement>();
  const keyAt = (position: number): string => lines[position]?.key ?? '';
  let section = '';
  const visit = (blocks: readonly Block[], parent: string): void => {
    let intro = parent;
    for (const block of blocks) {
      if (block.kind === 'heading') {
        section = keyAt(block.start);
        intro = parent;
      }
      const scope = `${section}\n${intro}`;
      const own = lines.slice(block.start, block.end);
      const paragraph = block.kind === 'paragraph' ? own : [];
      for (const [i, line] of own.entries()) {
        outline.set(line, { part: partOf(block, i, line), section, scope, paragraph });
      }
      visit(block.children, intro);
      if (block.kind === 'paragraph') intro = keyAt(block.start);
    }
  };
  visit(blocksOf(textsOf(lines)), '');
  return outline;
}

function partOf({ kind }: Block, lineInBlock: number, { text }: Line): Part {
  if (kind === 'heading') return 'label';
  if (kind === 'table') return lineInBlock === 0 ? 'label' : 'prose';
  if (kind === 'fence') return lineInBlock === 0 ? 'label' : 'code';
  if (kind === 'indented-code') return 'code';
  return LABEL.test(text) ? 'label' : 'prose';
}
