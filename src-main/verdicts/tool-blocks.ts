/** Blocks that a tool keeps between its own markers, and rewrites as it likes. */
import { blockOfEachLine } from '../../src-shared/text/blocks.ts';
import { textsOf } from '../../src-shared/text/lines.ts';
import type { Doc } from '../../src-shared/text/lines.ts';

export interface ToolBlock {
  readonly name: string;
  /** Its opening marker, and the line after its closing one. */
  readonly start: number;
  readonly end: number;
}

interface Marker {
  readonly name: string;
  /** Null for a comment that says neither, which opens a block if another closes it. */
  readonly opens: boolean | null;
}

const LONGEST_MARKER = 300;
const MARKER_START = /^\s*[<[#/]/;
const TAG = /^<(\/?)([a-z][\w:.-]*)(?:\s[^<>]*)?>$/i;
const COMMENT = /^(?:<!--(.*)-->|\[\/\/\]: # (.*)|(?:#|\/\/) ?((?:BEGIN|START|END)\b.*|(?:>>>|<<<).*))$/;
const OPENING = /^(?:begin|start)s?$/;
const CLOSING = /^(?:end|stop)s?$/;
/** Markup, and the tags in which people wrap their own rules. */
const OWN_TAG =
  /^(?:details|summary|div|p|table|t[a-z]{1,4}|[uo]l|li|pre|code|section|blockquote|center)$|rule|instruction|important|critical|example|constraint|principle|polic|convention|preference|persona|role|law|workflow|style|^(?:context|system|project|notes?|guidelines)$/;
/** Generators mark the part that they leave alone, too. */
const OWN_PART = /\b(?:manual|user|custom)\b/i;

const cache = new WeakMap<Doc, readonly ToolBlock[]>();

export function toolBlocksOf(doc: Doc): readonly ToolBlock[] {
  let blocks = cache.get(doc);
  if (!blocks) {
    blocks = findBlocks(textsOf(doc.all));
    cache.set(doc, blocks);
  }
  return blocks;
}

function findBlocks(lines: readonly string[]): ToolBlock[] {
  const blocks: ToolBlock[] = [];
  const openedAt = new Map<string, number>();
  for (const [position, line] of lines.entries()) {
    const marker = markerOf(line);
    if (!marker) continue;
    if (marker.opens !== false) {
      if (marker.opens || !openedAt.has(marker.name)) openedAt.set(marker.name, position);
      continue;
    }
    const start = openedAt.get(marker.name);
    if (start !== undefined) blocks.push({ name: marker.name, start, end: position + 1 });
    openedAt.delete(marker.name);
  }
  if (blocks.length === 0) return blocks;
  const owners = blockOfEachLine(lines);
  return blocks.filter(({ start }) => owners[start]?.kind !== 'fence');
}

function markerOf(line: string): Marker | null {
  if (line.length > LONGEST_MARKER || !MARKER_START.test(line)) return null;
  const [, slash, tag] = TAG.exec(line.trim()) ?? [];
  if (tag) return OWN_TAG.test(tag.toLowerCase()) ? null : { name: `<${tag}>`, opens: !slash };

  const comment = COMMENT.exec(line.trim())?.slice(1).join('').trim();
  if (!comment) return null;
  const words: string[] = comment.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const edge = words.find((word) => OPENING.test(word) || CLOSING.test(word));
  // The opening marker often carries a version or a warning as well, so the first word alone names the block.
  const name = words.find((word) => word !== edge && word !== 'of') ?? '';
  if (OWN_PART.test(words.slice(0, 3).join(' '))) return null;
  if (/^(?:\/|<<<)/.test(comment)) return { name, opens: false };
  return { name, opens: edge === undefined ? null : OPENING.test(edge) };
}
