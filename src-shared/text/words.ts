/** Comparing lines by their words, in any script and with no dictionary. */
import type { Line } from './lines.ts';
import { normalize } from './normalize.ts';

/** Scripts that put no spaces between words, or join particles to them, are compared by pairs of characters. */
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTER = String.raw`[\p{L}\p{N}\p{M}]`;
const RUN = new RegExp(`([${LETTER}&&[${UNSPACED}]]+)|[${LETTER}--[${UNSPACED}]]+`, 'gv');
/** A line with nothing but ASCII, dashes, quotes and arrows is split several times faster. */
const OTHER_LETTER = /[^ -~\t\u2010-\u2027\u2190-\u21FF]/;
const LONGEST_READ = 20_000;
const HEAVIEST_WORD = 6;
const PAIR_WEIGHT = 2;

/** Each distinct word with its weight. Short words weigh little: in most languages they carry no subject. */
export type Words = ReadonlyMap<string, number>;

const cache = new WeakMap<Line, Words>();

export function wordsOf(line: Line): Words {
  const known = cache.get(line);
  if (known) return known;
  const words = new Map<string, number>();
  const addWord = (word: string): unknown => words.set(word, Math.min(Math.max(word.length - 2, 1), HEAVIEST_WORD));
  const text = normalize(line.text.slice(0, LONGEST_READ), 'NFKC').toLowerCase();
  if (!OTHER_LETTER.test(text)) text.match(/[a-z0-9]+/g)?.forEach(addWord);
  else {
    for (const [run, unspaced] of text.matchAll(RUN)) {
      if (!unspaced) addWord(run);
      else for (let i = 0; i < Math.max(run.length - 1, 1); i++) words.set(run.slice(i, i + 2), PAIR_WEIGHT);
    }
  }
  cache.set(line, words);
  return words;
}

export function vocabularyOf(lines: readonly Line[]): Words {
  const vocabulary = new Map<string, number>();
  for (const line of lines) for (const [word, weight] of wordsOf(line)) vocabulary.set(word, weight);
  return vocabulary;
}

export function weightOf(words: Words): number {
  let sum = 0;
  for (const weight of words.values()) sum += weight;
  return sum;
}

/** The share of `words`, by weight, that `others` holds too. */
export function shareIn(words: Words, others: ReadonlyMap<string, unknown>): number {
  let shared = 0;
  for (const [word, weight] of words) if (others.has(word)) shared += weight;
  return shared === 0 ? 0 : shared / weightOf(words);
}

/** Where a line's first Markdown link leads, which is what an index entry is about. */
export function linkOf({ text }: Pick<Line, 'text'>): string | null {
  return /\]\(<?(?:\.\/)?([^()<>#]{1,500})(?:#[^()]{0,500})?>?\)/.exec(text)?.[1]?.trim() ?? null;
}

/** What a line of data is about: its key in JSON, or the first cell of its table row. */
export function subjectOf({ text }: Pick<Line, 'text'>): string | null {
  const [, key, cell] = /^\s*(?:"([^"]{1,200})"\s*:|\|([^|]{1,200})\|)/.exec(text) ?? [];
  return (key ?? cell)?.trim() ?? null;
}
