/** What a memory file says, leaving out what Claude's own tools rewrite. */
import { STORES } from '../../src-shared/domain/stores.ts';
import type { Store } from '../../src-shared/domain/stores.ts';
import { isBinary } from '../../src-shared/text/binary.ts';
import { frontmatterLength } from '../../src-shared/text/blocks.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { docOfTree, parseTree } from '../../src-shared/text/json-tree.ts';
import { docFrom, EMPTY_DOC, lineKey, splitLines, textsOf, toLine } from '../../src-shared/text/lines.ts';
import type { Doc, Line } from '../../src-shared/text/lines.ts';
import { sharedEndsOf } from '../../src-shared/text/shared-ends.ts';
import { plainLine } from '../../src-shared/wording/phrases.ts';
import { sha256 } from '../system/files.ts';
import { parseSpaces } from './spaces.ts';
import type { Space } from './spaces.ts';

/** Claude Code adds these fields to a note's frontmatter, makes a slug of its name, and drops its comments. */
const STAMP = /^\s*(?:#|(?:metadata|node_type|originSessionId|modified|name)\s*:)/;

/** Every line with its key, which is empty for those that say nothing. Lines that `like` starts or ends with are reused. */
export function keyedLines(lines: readonly string[], like: readonly Line[] = []): Line[] {
  const frontmatter = frontmatterLength(lines);
  const likeTexts = textsOf(like);
  const likeFrontmatter = frontmatterLength(likeTexts);
  const { head, tail } = sharedEndsOf(lines, likeTexts);
  return lines.map((text, i) => {
    if (i < frontmatter) return { text, key: STAMP.test(text) ? '' : lineKey(text.replace(/["'\\]/g, '')) };
    const place = i < head ? i : i + like.length - lines.length;
    const isShared = (i < head || i >= lines.length - tail) && place >= likeFrontmatter;
    return (isShared ? like[place] : undefined) ?? toLine(text);
  });
}

export function keyInSpace(space: Space, key: string): string {
  return key && `${key} (${space.id})`;
}

export function spaceLines(space: Space): Line[] {
  const line = (text: string, key: string): Line => ({ text, key: keyInSpace(space, key), group: space.id });
  return [
    line(`Project “${space.name}”`, 'project'),
    ...splitLines(space.instructions).map((text) => line(text, lineKey(text))),
    ...space.folders.map((folder) => line(`Folder ${folder}`, folder)),
    line('', ''),
  ];
}

export function markdownDocOf(bytes: Uint8Array | null, like = EMPTY_DOC): Doc {
  if (!bytes) return EMPTY_DOC;
  const { text, damaged } = decode(bytes);
  return docFrom(keyedLines(splitLines(text), like.all), damaged);
}

/** `like` is a text of the same store that may be much the same. It saves time and memory, and changes no result. */
export function docOf(store: Store, bytes: Uint8Array | null, like = EMPTY_DOC): Doc {
  if (!bytes) return EMPTY_DOC;
  if (STORES[store].format === 'markdown') return docByContent(store, bytes) ?? markdownDocOf(bytes, like);
  const spaces = parseSpaces(decode(bytes).text);
  return docFrom(spaces?.flatMap(spaceLines) ?? [], !spaces);
}

/** In a store that takes any kind of file, JSON is read by key and binary data is not read at all. */
function docByContent(store: Store, bytes: Uint8Array): Doc | null {
  if (!STORES[store].takesAnyKind) return null;
  if (isBinary(bytes)) {
    const line = { text: `Binary data, ${bytes.length} bytes`, key: sha256(bytes) };
    return { ...docFrom([line], true), isBinary: true };
  }
  const { text, damaged } = decode(bytes);
  const tree = parseTree(text);
  return tree ? { ...docOfTree(tree), garbled: damaged } : null;
}

/** The text to show a person, line for line as in `Doc.all`. Cowork's project list reads as each project's instructions. */
export function readableText(store: Store, bytes: Uint8Array | null): string {
  const byContent = bytes && docByContent(store, bytes);
  if (byContent) return textsOf(byContent.all).join('\n');
  const text = bytes ? decode(bytes).text : '';
  const spaces = STORES[store].format === 'project-list' ? parseSpaces(text) : null;
  if (!spaces) return text;
  const linesOf = (space: Space): string[] => [`# ${plainLine(space.name)}`, ...textsOf(spaceLines(space).slice(1))];
  return spaces.flatMap(linesOf).join('\n');
}
