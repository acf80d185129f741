/** Where a text stands in another, compared as search compares: in any case and any Unicode form. */
import { fold } from '../../../src-shared/text/fold.ts';

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** A text that was rewritten piece by piece. For each of its code units, the start and end of the piece it came from. */
interface Rewritten {
  readonly text: string;
  readonly starts: readonly number[];
  readonly ends: readonly number[];
}

/** What normalising can join to the character before it: marks, Korean vowels and finals, half-width voicing marks. */
const JOINING = String.raw`[\p{M}\u1160-\u11FF\u3131-\u318E\uFF9E-\uFFDC]`;
/** The smallest pieces that fold the same alone as within their text. */
const CHARACTER = new RegExp(String.raw`\0+|\r\0*\n|.(?:\0*${JOINING})*`, 'gsu');
const JSON_ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;
const JSON_CHARACTER = new RegExp(`${JSON_ESCAPE.source}|.`, 'gs');

/** Search skips zero bytes too. */
export function comparable(text: string): string {
  return fold(text.replaceAll('\0', '').replace(/\r\n?/g, '\n'));
}

/** In order and apart. The needles are `comparable` and not empty. */
export function occurrences(text: string, needles: readonly string[]): Range[] {
  if (!holdsAny(text, needles)) return [];
  // Tracing a match back to its place is slow, so it is done only for the lines that have one.
  const parts = needles.some((needle) => needle.includes('\n')) ? [text] : text.split('\n');
  const ranges: Range[] = [];
  let offset = 0;
  for (const part of parts) {
    for (const { start, end } of holdsAny(part, needles) ? tracedMatches(part, needles) : [])
      ranges.push({ start: offset + start, end: offset + end });
    offset += part.length + 1;
  }
  return ranges;
}

/** The same for a text that is written with JSON's escapes. A range never cuts an escape. */
export function escapedOccurrences(text: string, needles: readonly string[]): Range[] {
  if (!text.includes('\\') || !holdsAny(text.replace(JSON_ESCAPE, unescaped), needles)) return [];
  const plain = rewrite(text, JSON_CHARACTER, unescaped);
  return occurrences(plain.text, needles).map((range) => sourceOf(plain, range));
}

function holdsAny(text: string, needles: readonly string[]): boolean {
  const folded = comparable(text);
  return needles.some((needle) => folded.includes(needle));
}

function unescaped(piece: string): string {
  return piece.length === 1 ? piece : (JSON.parse(`"${piece}"`) as string);
}

function tracedMatches(text: string, needles: readonly string[]): Range[] {
  const folded = rewrite(text, CHARACTER, comparable);
  const matches: Range[] = [];
  for (const needle of needles) {
    for (let at = folded.text.indexOf(needle); at >= 0; at = folded.text.indexOf(needle, at + needle.length))
      matches.push(sourceOf(folded, { start: at, end: at + needle.length }));
  }
  return joinOverlapping(matches);
}

function rewrite(text: string, pieces: RegExp, change: (piece: string) => string): Rewritten {
  const known = new Map<string, string>();
  const result: string[] = [];
  const starts: number[] = [];
  const ends: number[] = [];
  for (const { 0: piece, index } of text.matchAll(pieces)) {
    const changed = known.get(piece) ?? change(piece);
    known.set(piece, changed);
    result.push(changed);
    for (let i = 0; i < changed.length; i++) {
      starts.push(index);
      ends.push(index + piece.length);
    }
  }
  return { text: result.join(''), starts, ends };
}

function sourceOf({ starts, ends }: Rewritten, { start, end }: Range): Range {
  return { start: starts[start] ?? 0, end: ends[end - 1] ?? 0 };
}

function joinOverlapping(ranges: readonly Range[]): Range[] {
  const joined: Range[] = [];
  for (const range of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (!last || range.start >= last.end) joined.push(range);
    else joined[joined.length - 1] = { start: last.start, end: Math.max(last.end, range.end) };
  }
  return joined;
}
