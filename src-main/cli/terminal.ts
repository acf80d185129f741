/** Everything is printed here. Names, titles, errors and memory are untrusted: none may drive the terminal or forge a line. */
import os from 'node:os';
import path from 'node:path';
import { styleText } from 'node:util';
import { plainLine } from '../../src-shared/wording/phrases.ts';
import { isWithin } from '../system/files.ts';
import { resolvePath } from '../system/paths.ts';

/** Control codes other than the tab, line separators and direction overrides. */
const UNSAFE = /(?!\t)[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;
/** What `JSON.stringify` leaves as it is, though a terminal or a reader of lines may act on it. */
const UNSAFE_IN_JSON = /[\u007F-\u009F\u2028\u2029]/g;

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

export interface Styled {
  readonly style: Style;
  readonly text: string;
}

/** Styles stay apart from the text until it has been made harmless. */
export type Line = string | readonly (string | Styled)[];

export function styled(style: Style, text: string): Styled {
  return { style, text };
}

/** For Stillkept's own words; anything else goes through `styled`. */
export function paint(style: Style, text: string): string {
  return process.stdout.isTTY && !process.env.NO_COLOR ? styleText(style, text) : text;
}

function harmless(part: string | Styled): string {
  return typeof part === 'string' ? part.replace(UNSAFE, '\uFFFD') : paint(part.style, harmless(part.text));
}

export function rendered(line: Line): string {
  return typeof line === 'string' ? harmless(line) : line.map(harmless).join('');
}

export function printLines(lines: readonly Line[]): void {
  if (lines.length > 0) console.log(lines.map(rendered).join('\n'));
}

/** On a terminal, from `folder` or the home folder. A pipe gets the whole path, since a program may open it. */
export function shortPath(file: string, folder = '.'): string {
  if (!process.stdout.isTTY) return file;
  const home = os.homedir();
  const base = resolvePath(folder);
  if (isWithin(base, file) && base !== file && !isWithin(base, home)) return path.relative(base, file);
  return isWithin(home, file) ? path.join('~', path.relative(home, file)) : file;
}

/** Calls `stop` on a signal, or when the reader has gone. */
export function onEnd(stop: () => void): void {
  // `disconnect` means that the launcher was killed.
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP', 'disconnect']) process.on(signal, stop);
  process.stdout.on('error', stop);
}

export function printJson(value: unknown): void {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  console.log(JSON.stringify(value).replace(UNSAFE_IN_JSON, escape));
}

export function warn(message: string): void {
  console.error(`stillkept: ${plainLine(message)}`);
}
