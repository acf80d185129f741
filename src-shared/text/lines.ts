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
}

export const EMPTY_DOC: Doc = { all: [], lines: [], keys: new Set(), garbled: false };

export function splitLines(text: string): string[] {
  const lines = text.split(/\r\n|[\n\r]/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

export function lineEndOf(text: string): string | undefined {
  return /\r\n|[\n\r]/.exec(text)?.[0];
}

export function isConflictMarker(text: string): boolean {
  return /^(?:<{7}|>{7}|\|{7}|={7})(?: |$)/.test(text);
}

/** Any run of white space but a single plain space, which is the commonest and needs no replacing. */
const ODD_SPACING = /[\s\0]{2,}|[^\S ]|\0/g;

/** Empty for a line that says nothing: a blank, a rule, a bare fence, one of git's markers. */
export function lineKey(text: string): string {
  if (!/[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(text) || isConflictMarker(text)) return '';
  return normalize(text)
    .replace(ODD_SPACING, ' ')
    .trim()
    .replace(/^(?:[-*+•]|\d{1,3}[.)]) /, '');
}

export function docFrom(all: readonly Line[], garbled = false): Doc {
  const keys = new Set<string>();
  const lines: Line[] = [];
  for (const line of all) {
    if (!line.key || keys.has(line.key)) continue;
    keys.add(line.key);
    lines.push(line);
  }
  return { all, lines, keys, garbled };
}

export function toLine(text: string): Line {
  return { text, key: lineKey(text) };
}

/** The lines that none of `others` holds. */
export function without(lines: readonly Line[], ...others: readonly Pick<Doc, 'keys'>[]): Line[] {
  return lines.filter((line) => !others.some((other) => other.keys.has(line.key)));
}

export function sameLines(a: Doc, b: Doc): boolean {
  return a.lines.length === b.lines.length && a.lines.every((line) => b.keys.has(line.key));
}

export function textsOf(lines: readonly Line[]): string[] {
  return lines.map((line) => line.text);
}
