/** Where a text's Markdown blocks lie. Only positions are taken from the parser: text is always cut from the source. */
import { Lexer, Tokenizer } from 'marked';
import type { Token, Tokens } from 'marked';

export type BlockKind =
  | 'frontmatter'
  | 'heading'
  | 'paragraph'
  | 'list'
  | 'item'
  | 'table'
  | 'fence'
  | 'indented-code'
  | 'quote'
  | 'comment'
  | 'html'
  | 'rule';

export interface Block {
  readonly kind: BlockKind;
  /** Its first line, and the one after its last, from 0. Blank lines around it belong to no block. */
  readonly start: number;
  readonly end: number;
  /** A heading's level, and 0 for any other block. */
  readonly level: number;
  /** A fence or a comment that lacks its closing marker. */
  readonly isOpen: boolean;
  /** A list's items, or the blocks in an item. */
  readonly children: readonly Block[];
}

/** Past any of these the parser's time has no bound, and the text is known by its lines alone. */
const MOST_PARSED = { lines: 20_000, characters: 2 ** 21, unbrokenLines: 3000, nesting: 64, columns: 100 };
/** At each line of a paragraph the parser may read the whole paragraph again. */
const MOST_REREAD_CHARACTERS = 3e8;
const TABLE_RULE = /^[\s>|:-]+$/;
const LONGEST_FRONTMATTER = 200;
const FIELD = /^\s*[\w-]+\s*:/;
const MARKERS_BEFORE_TEXT = /^(?:[\s>]|[-*+] |\d{1,9}[.)] ){0,1000}/;

const KINDS: Readonly<Record<string, BlockKind>> = {
  heading: 'heading',
  list: 'list',
  list_item: 'item',
  table: 'table',
  blockquote: 'quote',
  hr: 'rule',
};

export function isBlank(line: string): boolean {
  return line.trim() === '';
}

/** How many lines the frontmatter takes, with its two rules. */
export function frontmatterLength(lines: readonly string[]): number {
  if (lines[0]?.trim() !== '---') return 0;
  const end = lines.slice(0, LONGEST_FRONTMATTER).findIndex((line, i) => i > 0 && line.trim() === '---');
  return end > 0 && lines.slice(1, end).some((line) => FIELD.test(line)) ? end + 1 : 0;
}

/** False for a text that is too large or too deeply nested to be taken apart. */
export function canParse(lines: readonly string[]): boolean {
  if (lines.length > MOST_PARSED.lines) return false;
  let characters = 0;
  let unbroken = 0;
  let unbrokenCharacters = 0;
  let reread = 0;
  for (const line of lines) {
    characters += line.length;
    unbroken = isBlank(line) || /^(?:[-*+]|#{1,6}|\d{1,9}[.)]) /.test(line) ? 0 : unbroken + 1;
    unbrokenCharacters = unbroken === 0 ? 0 : unbrokenCharacters + line.length;
    reread += unbrokenCharacters;
    const nesting = MARKERS_BEFORE_TEXT.exec(line)?.[0].trimEnd().length ?? 0;
    if (unbroken > MOST_PARSED.unbrokenLines || nesting > MOST_PARSED.nesting) return false;
    if (line.includes('|') && TABLE_RULE.test(line) && (line.match(/-+/g)?.length ?? 0) > MOST_PARSED.columns)
      return false;
  }
  return characters <= MOST_PARSED.characters && reread <= MOST_REREAD_CHARACTERS;
}

/** The top-level blocks, in order. Where the text cannot be parsed, each line is a paragraph. */
export function blocksOf(lines: readonly string[]): Block[] {
  const bodyStart = frontmatterLength(lines);
  const frontmatter = bodyStart > 0 ? [plainBlock('frontmatter', 0, bodyStart)] : [];
  const body = lines.slice(bodyStart);
  if (!canParse(lines)) {
    const paragraphs = body.flatMap((line, i) =>
      isBlank(line) ? [] : plainBlock('paragraph', bodyStart + i, bodyStart + i + 1),
    );
    return [...frontmatter, ...paragraphs];
  }
  // A line of nothing but spaces is blank to Markdown, but not always to the parser.
  const source = body.map((line) => (isBlank(line) ? '\n' : `${line}\n`)).join('');
  return [...frontmatter, ...placed(new BlockLexer().blockTokens(source), lines, bodyStart, lines.length)];
}

/** Every block, each before those inside it. */
export function allBlocks(blocks: readonly Block[]): Block[] {
  return blocks.flatMap((block) => [block, ...allBlocks(block.children)]);
}

/** For each line, the innermost block that holds it. */
export function blockOfEachLine(lines: readonly string[], blocks = blocksOf(lines)): (Block | undefined)[] {
  const owners = Array.from<Block | undefined>({ length: lines.length });
  for (const block of allBlocks(blocks)) owners.fill(block, block.start, block.end);
  return owners;
}

/** The marker that opens a fence, such as three backticks. */
export function fenceMarkerOf(firstLine: string): string {
  return /`{3,}|~{3,}/.exec(firstLine)?.[0] ?? '';
}

/** A link definition is read as a paragraph, since the parser drops one that stands twice, and its position with it. */
class BlockLexer extends Lexer {
  constructor() {
    const tokenizer = new Tokenizer();
    tokenizer.def = () => undefined;
    super({ gfm: true, tokenizer });
  }
}

function plainBlock(kind: BlockKind, start: number, end: number): Block {
  return { kind, start, end, level: 0, isOpen: false, children: [] };
}

/** Tokens follow each other without gaps, so each starts at the first filled line that the last one left. */
function placed(tokens: readonly Token[], lines: readonly string[], from: number, limit: number): Block[] {
  const blocks: Block[] = [];
  let next = from;
  for (const token of tokens) {
    const filledLines = token.raw.split('\n').filter((line) => !isBlank(line)).length;
    if (filledLines === 0 || token.type === 'checkbox') continue;
    while (next < limit && isBlank(lines[next] ?? '')) next++;
    const start = next;
    for (let seen = 0; seen < filledLines && next < limit; next++) {
      if (!isBlank(lines[next] ?? '')) seen++;
    }
    if (next > start) blocks.push(blockFrom(token, lines, start, next));
  }
  return blocks;
}

function blockFrom(token: Token, lines: readonly string[], start: number, end: number): Block {
  const block = plainBlock(KINDS[token.type] ?? 'paragraph', start, end);
  switch (token.type) {
    case 'heading':
      return { ...block, level: (token as Tokens.Heading).depth };
    case 'list':
      return { ...block, children: placed((token as Tokens.List).items, lines, start, end) };
    case 'list_item': {
      // An item's text may start on the line below its bullet.
      const isBare = /^\s*(?:[-*+]|\d+[.)])\s*$/.test(lines[start] ?? '');
      return { ...block, children: placed(token.tokens ?? [], lines, isBare ? start + 1 : start, end) };
    }
    case 'code':
      if (token.codeBlockStyle === 'indented') return { ...block, kind: 'indented-code' };
      return { ...block, kind: 'fence', isOpen: end - start < 2 || !closesFence(lines[start], lines[end - 1]) };
    case 'html':
      if (!token.raw.trimStart().startsWith('<!--')) return { ...block, kind: 'html' };
      return { ...block, kind: 'comment', isOpen: !token.raw.includes('-->') };
    default:
      return block;
  }
}

function closesFence(firstLine = '', lastLine = ''): boolean {
  return /^(?:`+|~+)$/.test(lastLine.trim()) && lastLine.includes(fenceMarkerOf(firstLine));
}
