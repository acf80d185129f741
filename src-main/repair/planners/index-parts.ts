/** Takes an index apart into the pieces that can move out of it, and tells its entries from its standing rules. */
import { blocksOf } from '../../../src-shared/text/blocks.ts';
import type { Block } from '../../../src-shared/text/blocks.ts';
import { pathsIn } from '../formats/links.ts';
import { dateIn } from './written-dates.ts';

export interface Part {
  /** Its first line, and the one after its last. */
  readonly start: number;
  readonly end: number;
  readonly role: 'entry' | 'standing' | 'heading' | 'comment';
  /** The top-level block that it is, or is in. */
  readonly block: Block;
  /** The headings over it, outermost first. */
  readonly headings: readonly Block[];
  /** The lines of its block that it makes no sense without, such as a table's header. */
  readonly lead: readonly number[];
  readonly notes: readonly string[];
  /** The date that it states, or else that of a heading over it. */
  readonly date: number | null;
}

type Piece = Pick<Part, 'start' | 'end' | 'lead'>;
type Unjudged = Omit<Part, 'role'>;

/** A longer table, item or paragraph is itself a list of entries. So is a longer section, whatever its heading. */
const LONGEST_WHOLE = 40;
const BULLET = /^\s*(?:[-*+•]|\d+[.)])\s/;
const RULES_HEADING =
  /\b(?:rules?|standing|always|never|important|critical|pinned|instructions|conventions|guidelines|principles)\b/i;
const RULE_OPENING = /^[\W\d]*(?:always|never|do not|don[’']t|must|important|critical|rule)\b/i;
const SHOUTED_RULE = /\b(?:ALWAYS|NEVER|MUST|DO NOT|IMPORTANT|CRITICAL)\b/;

export function partsOf(lines: readonly string[], folder: string): Part[] {
  const paths = pathsIn(lines, folder);
  const blocks = blocksOf(lines).filter(({ kind }) => kind !== 'frontmatter');
  const title = titleAmong(blocks);
  const parts: Unjudged[] = [];
  let headings: readonly Block[] = [];
  for (const block of blocks) {
    if (block.kind === 'heading') headings = headings.filter(({ level }) => level < block.level);
    // A date in the title is that of the last update, not of an entry.
    const headingDates = headings.filter((each) => each !== title).map(({ start }) => dateIn(lines[start] ?? ''));
    for (const piece of piecesOf(block, [])) {
      const date = dateIn(lines[piece.start] ?? '') ?? headingDates.findLast((each) => each !== null) ?? null;
      parts.push({ ...piece, block, headings, date, notes: paths.slice(piece.start, piece.end).flat() });
    }
    if (block.kind === 'heading') headings = [...headings, block];
  }
  return withRoles(parts, lines, title);
}

/** The first heading, if all others are below it. */
function titleAmong(blocks: readonly Block[]): Block | undefined {
  const [first, ...others] = blocks.filter(({ kind }) => kind === 'heading');
  return others.every(({ level }) => level > (first?.level ?? 0)) ? first : undefined;
}

function piecesOf(block: Block, lead: readonly number[]): Piece[] {
  const { kind, start, end, children, isOpen } = block;
  if (kind === 'list') return children.flatMap((item) => piecesOf(item, lead));
  const isClosed = (kind === 'fence' || kind === 'comment') && !isOpen;
  if (isClosed || end - start <= LONGEST_WHOLE) return [{ start, end, lead }];

  const sublist = children.find((child) => child.kind === 'list' && child.start > start);
  if (sublist) {
    const parent = [...lead, ...range(start, sublist.start)];
    return children.filter((child) => child.start >= sublist.start).flatMap((child) => piecesOf(child, parent));
  }
  if (children.some((child) => child.kind === 'fence')) return [{ start, end, lead }];
  const firstRow = start + (kind === 'table' ? 2 : Number(isOpen));
  const header = [...lead, ...range(start, firstRow)];
  return range(firstRow, end).map((line) => ({ start: line, end: line + 1, lead: header }));
}

function withRoles(parts: readonly Unjudged[], lines: readonly string[], title: Block | undefined): Part[] {
  const firstLineOf = ({ start }: Pick<Part, 'start'>): string => lines[start] ?? '';
  const sectionHeadingsOf = ({ headings }: Unjudged): string[] =>
    headings.filter((each) => each !== title).map(firstLineOf);
  const isListed = (part: Unjudged): boolean =>
    part.end - part.start < part.block.end - part.block.start ||
    BULLET.test(firstLineOf(part)) ||
    (part.notes.length > 0 && /^\W*\[/.test(firstLineOf(part)));
  const listed = parts.filter(isListed);
  const sections = Map.groupBy(listed, ({ headings }) => headings.at(-1));
  const mostLinkToNotes = listed.filter(({ notes }) => notes.length > 0).length > listed.length * 0.75;

  const isRule = (part: Unjudged): boolean => {
    const heading = part.headings.at(-1);
    const isInShortSection = (sections.get(heading)?.length ?? 0) <= LONGEST_WHOLE;
    if (isInShortSection && sectionHeadingsOf(part).some((each) => RULES_HEADING.test(each))) return true;
    // To Markdown, a sentence right below an entry is a part of it.
    const unindented = lines.slice(part.start + 1, part.end).filter((line) => /^[^\s[]/.test(line));
    if (part.block.kind === 'list' && unindented.length > 0) return true;
    if (part.notes.length > 0) return false;
    if (RULE_OPENING.test(firstLineOf(part)) || SHOUTED_RULE.test(firstLineOf(part))) return true;
    const isInOpening = isInShortSection && (heading === undefined || heading === title);
    return part.date === null && (mostLinkToNotes || isInOpening);
  };
  const isUnderDate = (part: Unjudged): boolean => sectionHeadingsOf(part).some((each) => dateIn(each) !== null);

  return parts.map((part): Part => {
    const { kind, isOpen } = part.block;
    if (kind === 'heading' || (kind === 'comment' && !isOpen)) return { ...part, role: kind };
    return { ...part, role: (isListed(part) || isUnderDate(part)) && !isRule(part) ? 'entry' : 'standing' };
  });
}

export function range(start: number, end: number): number[] {
  return Array.from({ length: end - start }, (_, i) => start + i);
}
