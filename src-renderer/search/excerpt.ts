import { fold } from '../../src-shared/text/fold.ts';

const LETTERS_BEFORE = 60;
const MOST_LETTERS = 240;
const STRIDE = 500;
const graphemes = new Intl.Segmenter();

export interface Piece {
  readonly text: string;
  readonly isMatch: boolean;
}

/** The part of a line around its first match, with every match marked. Folding changes lengths, so it goes by letter. */
export function excerpt(line: string, query: string): Piece[] {
  const needle = fold(query);
  const from = startNear(line, fold(line).indexOf(needle));
  const near = line.slice(from, from + 4 * STRIDE + query.length);
  const letters = Array.from(graphemes.segment(near), ({ segment }) => segment);
  const marked = matchedLetters(letters, needle);
  const [first = 0] = marked;
  const start = Math.max(0, first - LETTERS_BEFORE);
  const end = start + MOST_LETTERS;

  const pieces: { text: string; isMatch: boolean }[] = [];
  const add = (text: string, isMatch: boolean): void => {
    const last = pieces.at(-1);
    if (last?.isMatch === isMatch) last.text += text;
    else pieces.push({ text, isMatch });
  };
  if (from + start > 0) add('…', false);
  letters.slice(start, end).forEach((letter, i) => add(letter, marked.has(start + i)));
  if (end < letters.length || from + near.length < line.length) add('…', false);
  return pieces;
}

/** A place shortly before a folded offset, so that a very long line need not be split into letters. */
function startNear(line: string, offset: number): number {
  let from = 0;
  for (let passed = 0; from < line.length; from += STRIDE) {
    passed += fold(line.slice(from, from + STRIDE)).length;
    if (passed + STRIDE > offset) break;
  }
  return from;
}

function matchedLetters(letters: readonly string[], needle: string): Set<number> {
  const folded = letters.map(fold);
  const owners = folded.flatMap((letter, i) => Array.from({ length: letter.length }, () => i));
  const text = folded.join('');
  const marked = new Set<number>();
  for (let at = needle ? text.indexOf(needle) : -1; at !== -1; at = text.indexOf(needle, at + needle.length)) {
    for (const owner of owners.slice(at, at + needle.length)) marked.add(owner);
  }
  return marked;
}
