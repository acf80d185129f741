/** Where Claude Code stops reading a `MEMORY.md`. */
import { INDEX_CHARACTERS, INDEX_LINES } from '../../../src-shared/domain/loading.ts';
import type { IndexCut } from '../../../src-shared/domain/loading.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { asUtf8, countLines, keptPieces, LARGEST_LOADED } from './markdown.ts';
import type { Piece } from './markdown.ts';

export type { IndexCut };

const NEAR_LINES = 160;
const NEAR_CHARACTERS = 20_000;

/** For each line of the joined pieces, the line of the file on which it starts, from 0. */
function originsOf(text: string, pieces: readonly Piece[]): number[] {
  const origins: number[] = [];
  let at = 0;
  let line = 0;
  let startsLine = true;
  for (const piece of pieces) {
    for (; at < piece.offset; at++) if (text[at] === '\n') line++;
    for (let i = 0; i < piece.text.length; i++) {
      if (startsLine) origins.push(line);
      startsLine = piece.text[i] === '\n';
      if (text[at] === '\r' && text[at + 1] === '\n' && piece.text[i] === '\n') at++;
      if (text[at++] === '\n') line++;
    }
  }
  return origins;
}

function endOf(text: string): number {
  let end = text.length;
  while (end > 0 && /[\s\0]/.test(text.charAt(end - 1))) end--;
  return end;
}

function fit(content: string): { loaded: string; limit: IndexCut['limit']; wholeLines: number } {
  const lines = content.split('\n', INDEX_LINES).join('\n');
  if (lines.length <= INDEX_CHARACTERS) {
    return { loaded: lines, limit: lines.length < content.length ? 'lines' : null, wholeLines: countLines(lines) };
  }
  const end = lines.lastIndexOf('\n', INDEX_CHARACTERS);
  const loaded = lines.slice(0, end > 0 ? end : INDEX_CHARACTERS);
  return { loaded, limit: 'characters', wholeLines: end > 0 ? countLines(loaded) : 0 };
}

/** In a subagent's index, frontmatter and comments count toward the limit. */
export function cutIndex(bytes: Uint8Array, kind: 'auto' | 'agent'): IndexCut {
  const text = asUtf8(bytes);
  const isTooLarge = kind === 'auto' && bytes.length > LARGEST_LOADED;
  const pieces = kind === 'auto' && !isTooLarge ? keptPieces(text) : [{ text, offset: 0 }];
  const kept = pieces.map((piece) => piece.text).join('');
  // The zero bytes that end a UTF-16 file never reach Claude.
  const content = kept.slice(0, endOf(kept)).trim();
  const totalLines = countLines(content);
  const { loaded, limit, wholeLines } = isTooLarge
    ? { loaded: '', limit: 'file' as const, wholeLines: 0 }
    : fit(content);

  const blankLines = Math.max(0, countLines(kept.slice(0, kept.length - kept.trimStart().length)) - 1);
  const fileLines = limit ? decode(bytes).text.split(/\r?\n/) : [];
  const cutLines = (limit ? originsOf(text, pieces) : []).slice(blankLines + wholeLines, blankLines + totalLines);
  const [first] = cutLines;
  return {
    loadedLines: countLines(loaded),
    totalLines,
    loadedCharacters: loaded.length,
    past: [...new Set(cutLines)].map((line) => fileLines[line] ?? ''),
    firstCutLine: first === undefined ? null : first + 1,
    limit,
    linesLeft: limit ? 0 : INDEX_LINES - totalLines,
    charactersLeft: limit ? 0 : INDEX_CHARACTERS - content.length,
    nearLimit: totalLines >= NEAR_LINES || content.length >= NEAR_CHARACTERS,
  };
}
