/** Everything is printed here. Names, titles, errors and memory are untrusted: none may drive the terminal or forge a line. */
import { decode } from '../../src-shared/text/encoding.ts';
import { plainLine } from '../../src-shared/wording/phrases.ts';

/** Control codes other than the tab, line separators and direction overrides. */
const UNSAFE = /(?!\t)[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;
/** What `JSON.stringify` leaves as it is, though a terminal or a reader of lines may act on it. */
const UNSAFE_IN_JSON = /[\u007F-\u009F\u2028\u2029]/g;

function harmless(lines: readonly string[]): string {
  return lines.map((line) => line.replace(UNSAFE, '\uFFFD')).join('\n');
}

export function printLines(lines: readonly string[]): void {
  if (lines.length > 0) console.log(harmless(lines));
}

/** A pipe or a file gets the exact bytes. */
export function printBytes(bytes: Uint8Array): void {
  process.stdout.write(process.stdout.isTTY ? harmless(decode(bytes).text.split(/\r?\n/)) : bytes);
}

export function printJson(value: unknown): void {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  console.log(JSON.stringify(value).replace(UNSAFE_IN_JSON, escape));
}

export function warn(message: string): void {
  console.error(`stillkept: ${plainLine(message)}`);
}
