/** A memory file's text as Claude Code takes it: without its frontmatter and its block comments. */
import vm from 'node:vm';
import { Lexer } from 'marked';

export const LARGEST_LOADED = 4 * 2 ** 20;
const PATIENCE_MS = 1000;
const FRONTMATTER = /^\uFEFF?---[^\S\n]*\n([^]*?)---\s*/;

const sandbox = vm.createContext({ job: null });
const runJob = new vm.Script('job()');

/** Some Markdown takes a parser minutes, or all of its stack. That gives null. */
export function inTime<Result>(job: () => Result): Result | null {
  sandbox.job = job;
  try {
    return runJob.runInContext(sandbox, { timeout: PATIENCE_MS }) as Result;
  } catch {
    return null;
  } finally {
    sandbox.job = null;
  }
}

/** Claude Code reads every file as UTF-8, whatever it is. */
export function asUtf8(bytes: Uint8Array): string {
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
}

export function countLines(text: string): number {
  let lines = text ? 1 : 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

export function splitFrontmatter(text: string): { frontmatter: string | null; body: string } {
  const found = FRONTMATTER.exec(text);
  return { frontmatter: found?.[1] ?? null, body: text.slice(found?.[0].length ?? 0) };
}

/** A stretch of text that is kept, and where it starts in the file. */
export interface Piece {
  readonly text: string;
  readonly offset: number;
}

export function withoutSpans(html: string): string {
  return spansBetweenComments(html, 0)
    .map((piece) => piece.text)
    .join('');
}

function spansBetweenComments(html: string, offset: number): Piece[] {
  const pieces: Piece[] = [];
  for (let at = 0; ;) {
    const open = html.indexOf('<!--', at);
    const close = open < 0 ? -1 : html.indexOf('-->', open + 4);
    pieces.push({ text: html.slice(at, close < 0 ? undefined : open), offset: offset + at });
    if (close < 0) return pieces;
    at = close + 3;
  }
}

export function isComment(html: string): boolean {
  return html.trimStart().startsWith('<!--') && html.includes('-->');
}

/** Null if there is no block comment. */
function withoutComments(text: string): Piece[] | null {
  const pieces: Piece[] = [];
  let seen = 0;
  let kept = 0;
  let followsText = false;
  for (const { type, raw } of new Lexer({ gfm: false }).blockTokens(text, [])) {
    // To Claude Code's parser, an indented comment is one more line of the paragraph above it.
    followsText = type === 'paragraph' || (followsText && type === 'html' && raw.startsWith(' '));
    const start = type === 'html' && !followsText && isComment(raw) ? text.indexOf(raw, Math.max(seen - 1, kept)) : -1;
    seen = (start < 0 ? seen : start) + raw.length;
    if (start < 0) continue;
    pieces.push({ text: text.slice(kept, start), offset: kept });
    for (kept = seen; text[kept] === '\n';) kept++;
    const rest = spansBetweenComments(text.slice(start, kept), start);
    if (rest.some((piece) => piece.text.trim())) for (const piece of rest) pieces.push(piece);
  }
  return kept ? [...pieces, { text: text.slice(kept), offset: kept }] : null;
}

export function keptPieces(text: string): Piece[] {
  const { body } = splitFrontmatter(text);
  const skipped = text.length - body.length;
  const pieces = body.includes('<!--') ? inTime(() => withoutComments(body.replace(/\r\n?/g, '\n'))) : null;
  if (!pieces) return [{ text: body, offset: skipped }];
  // Line ends were made plain along with the comments, so each CRLF before a piece moved it by one.
  let plain = 0;
  let real = 0;
  return pieces.map((piece) => {
    for (; plain < piece.offset; plain++) real += body.startsWith('\r\n', real) ? 2 : 1;
    return { text: piece.text, offset: skipped + real };
  });
}

export function contentOf(text: string): string {
  return keptPieces(text)
    .map((piece) => piece.text)
    .join('')
    .trim();
}
