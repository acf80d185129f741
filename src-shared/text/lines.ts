/** A text as its lines, each with a key that ignores how it was typed. `text/blocks.ts` says how they form blocks. */
import { normalize } from './normalize.ts';

export interface Line {
  readonly text: string;
  readonly key: string;
  /** In Cowork's project list, the project that it belongs to. */
  readonly group?: string;
}

export interface Doc {
  /** Every line in its place, blank and repeated ones too. */
  readonly all: readonly Line[];
  /** Each distinct line that says something once, in order. */
  readonly lines: readonly Line[];
  readonly keys: ReadonlySet<string>;
  /** Zero bytes, binary data, or JSON that does not parse. */
  readonly garbled: boolean;
  /** Its one line only stands for the bytes. */
  readonly isBinary?: true;
}

export const EMPTY_DOC: Doc = { all: [], lines: [], keys: new Set(), garbled: false };

export function splitLines(text: string): string[] {
  const lines = text.split(text.includes('\r') ? /\r\n|[\n\r]/ : '\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

export function lineEndOf(text: string): string | undefined {
  return /\r\n|[\n\r]/.exec(text)?.[0];
}

function isConflictMarker(text: string): boolean {
  return /^(?:<{7}|>{7}|\|{7}|={7})(?: |$)/.test(text);
}

/** Any run of white space but a single plain space, which is the commonest and needs no replacing. */
const ODD_SPACING = /[\s\0]{2,}|[^\S ]|\0/g;

/** Most lines: an optional bullet, then ASCII that starts with a letter. */
const PLAIN_LINE = /^(?:- )?[a-z][ -~]*$/i;

/** Empty for a line that says nothing: a blank, a rule, a bare fence, one of git's markers. */
export function lineKey(text: string): string {
  if (PLAIN_LINE.test(text) && !text.includes('  ')) return text.slice(text.startsWith('-') ? 2 : 0).trimEnd();
  if (!/[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(text) || isConflictMarker(text)) return '';
  return normalize(text)
    .replace(ODD_SPACING, ' ')
    .trim()
    .replace(/^(?:[-*+•]|\d{1,3}[.)]) /, '');
}

export function docFrom(all: readonly Line[], garbled = false): Doc {
  const keys = new Set<string>();
  const lines = all.filter(({ key }) => {
    const known = keys.size;
    if (key) keys.add(key);
    return keys.size > known;
  });
  return { all, lines: lines.length === all.length ? all : lines, keys, garbled };
}

export function toLine(text: string): Line {
  return { text, key: lineKey(text) };
}

/** The lines that none of `others` holds. */
export function without(lines: readonly Line[], ...others: readonly Pick<Doc, 'keys'>[]): Line[] {
  const holders = others.filter(({ keys }) => keys.size > 0);
  return lines.filter((line) => !holders.some(({ keys }) => keys.has(line.key)));
}

export function sameLines(a: Doc, b: Doc): boolean {
  return a.lines.length === b.lines.length && a.lines.every((line) => b.keys.has(line.key));
}

export function textsOf(lines: readonly Line[]): string[] {
  return lines.map((line) => line.text);
}
