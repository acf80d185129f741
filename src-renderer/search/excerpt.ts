import { fold } from '../../src-shared/text/fold.ts';

const LETTERS_BEFORE = 60;
const MOST_LETTERS = 240;
const STRIDE = 500;
const graphemes = new Intl.Segmenter();

export interface Piece {
  readonly text: string;
  readonly isMatch: boolean;
}

/** The part of a line around its first match, with the exact text marked, or else the words that matched. */
export function excerpt(line: string, query: string, words: readonly string[] = []): Piece[] {
  const folded = fold(line);
  const hasText = folded.includes(fold(query));
  const needles = hasText ? [fold(query)] : words.map(fold);
  const from = startNear(line, folded.indexOf(needles[0] ?? ''));
  const near = line.slice(from, from + 4 * STRIDE + query.length);
  const letters = Array.from(graphemes.segment(near), ({ segment }) => segment);
  const marked = matchedLetters(letters, needles, !hasText);
  const first = letters.findIndex((_, i) => marked.has(i));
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

/** Folding changes lengths, so it goes by letter. */
function matchedLetters(letters: readonly string[], needles: readonly string[], areWords: boolean): Set<number> {
  const folded = letters.map(fold);
  const owners = folded.flatMap((letter, i) => Array.from({ length: letter.length }, () => i));
  const text = folded.join('');
  const marked = new Set<number>();
  for (const needle of needles.filter(Boolean)) {
    for (let at = text.indexOf(needle); at !== -1; at = text.indexOf(needle, at + needle.length)) {
      const end = at + needle.length;
      if (areWords && (isInsideWord(text, at) || isInsideWord(text, end))) continue;
      for (const owner of owners.slice(at, end)) marked.add(owner);
    }
  }
  return marked;
}

function isInsideWord(text: string, at: number): boolean {
  return at > 0 && /^\p{Ll}{2}$/u.test(text.slice(at - 1, at + 1));
}
