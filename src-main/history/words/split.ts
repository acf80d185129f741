/** What counts as a word. The word index stores what this gives, so a change here needs a migration that fills it again. */
import { fold } from '../../../src-shared/text/fold.ts';
import { normalize } from '../../../src-shared/text/normalize.ts';

/** Korean has spaces, but joins its particles to the word. */
const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar']
  .map((script) => `\\p{sc=${script}}`)
  .join('')
  .concat('ー');
const LETTER = '[\\p{L}\\p{N}\\p{M}]';
const WORD = new RegExp(`[${LETTER}&&[${UNSPACED}]]+|[${LETTER}--[${UNSPACED}]]+`, 'gv');
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'v');
const ASCII = /^\p{ASCII}*$/u;
/** Accents, the optional vowel signs of Hebrew and Arabic, and what cannot be seen. An Indian or Thai vowel is none. */
const IGNORED = /[[\p{Mn}&&[\u0300-\u036F\u0591-\u05C7\u064B-\u0670]]\u0640\p{Default_Ignorable_Code_Point}]/gv;
/** Letters that Unicode does not take apart. */
const PLAIN_LETTERS: Readonly<Record<string, string>> = { ø: 'o', ł: 'l', đ: 'd', æ: 'ae', œ: 'oe' };
const ARABIC_ARTICLE = /^[وبفك]?ال(?=...)/;
const CAMEL_HUMP = /(?<=\p{Ll})(?=\p{Lu})/gu;
const JOINED = /(?<![a-z])[a-z]+(?:-[a-z]+|n['’]t)/g;
const JOINT = /[-'’]/g;

/** In one case and without accents. */
export function plain(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  const bare = normalize(fold(text), 'NFD').replace(IGNORED, '');
  return normalize(bare).replace(/[øłđæœ]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** As they are written. In a script without spaces, a whole run counts as one. */
export function writtenWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

export function plainWords(text: string): string[] {
  return writtenWords(plain(text)).map((word) => word.replace(ARABIC_ARTICLE, ''));
}

export function withoutJoints(text: string): string {
  return text.replace(JOINT, '');
}

/** Such as “e-mail” and “don’t”, which people also write as one word. */
export function joinedWords(text: string): string[] {
  return text.search(JOINT) < 0 ? [] : (plain(text).match(JOINED) ?? []);
}

/** A name such as `roundHalfEven` is found whole and by its parts, and so is “e-mail”. */
export function wordsOfLine(line: string): string[] {
  const parted = line.replace(CAMEL_HUMP, ' ');
  return [...plainWords(parted === line ? line : `${line} ${parted}`), ...joinedWords(line).map(withoutJoints)];
}

export function isUnspaced(word: string): boolean {
  return STARTS_UNSPACED.test(word);
}

export function pairsOf(run: string): string[] {
  const characters = Array.from(run);
  return characters.slice(1).map((character, i) => `${characters[i]}${character}`);
}

/** Nothing shows where a word ends in a script without spaces, so each character and each pair is indexed. */
export function tokensOfLine(line: string): string[] {
  return wordsOfLine(line).flatMap((word) => (isUnspaced(word) ? [...Array.from(word), ...pairsOf(word)] : word));
}
