/** Turns what a person typed into the terms that a line must hold. */
import { isUnspaced, joinedWords, plainWords, withoutJoints } from './split.ts';

export interface Term {
  /** A line holds the term if one of its words has the stem of one of these. */
  readonly forms: readonly string[];
  /** Or if one of its words begins so. */
  readonly beginning?: string | undefined;
  /** For a script without spaces: if this stands anywhere in it. */
  readonly part?: string;
}

const SMALL_WORDS = new Set(
  `a about am an and any are as at be been by can could d did do does for from had has have how i if in into is it its ll
  m me my of on or our re s should so t than that the their them there these they this those to us ve was we were what
  when where which who why will with would you your
  das de del der des die du ein eine el et la las le les los un una und une wie
  в и как мы на что का की के को में है في من
  的 了 是 在 和 吗 我们 什么 什么时候 为什么 怎么 如何 时候 哪里 ที่ และ ของ`.split(/\s+/),
);
/** The stemmer knows only regular endings. */
const IRREGULAR = `begin began begun, break broke broken, bring brought, build built, buy bought, child children,
  choose chose chosen, find found, forget forgot forgotten, freeze froze frozen, give gave given, hide hid hidden,
  hold held, index indices, keep kept, lose lost, make made, pay paid payment, person people, run ran, say said,
  sell sold, send sent, speak spoke spoken, spend spent, take took taken, tell told, write wrote written`
  .split(',')
  .map((forms) => forms.trim().split(' '));
/** It also parts “deploy” from “deployment”. */
const ENDS_IN_Y = /^(.+[aeo]y)(?:s|ed|ing|ments?)?$/;
/** The index holds stems, and “roundi” begins none. So an ending that was begun is finished. */
const ENDINGS = 'ing ed ies ied ation ion ment ness ity ive able ible ance ence ally ize ful ous'.split(' ');
const GERMAN_NOUN = /^(.{3,}(?:ung|heit|keit|schaft))(?:en)?$/;
const VERSION_NUMBER = /^v?(\d+)$/;
const CYRILLIC_ENDING = /(?<=^\p{sc=Cyrillic}{4,})(?:[аяыи]ми|[ое]го|[ое]в|[аяоеыи][мх]|[аеиоуыьюя]{1,2})?$/u;
const KOREAN_PARTICLE = /(?<=..)(?:에서|에게|으로|[은는이가을를의에와과로])$/;
const HIRAGANA = /\p{sc=Hiragana}+/u;
const MOST_TERMS = 32;

/** With `isUnfinished`, the last word may be the beginning of one. Small words count only if there are no others. */
export function termsOf(text: string, isUnfinished: boolean): Term[] {
  const words = plainWords(text).flatMap((word) => (isUnspaced(word) ? wordsOfRun(word) : word));
  const telling = words.filter((word) => !SMALL_WORDS.has(word));
  const demanded = [...new Set(telling.length > 0 ? telling : words)].slice(0, MOST_TERMS);
  const joined = joinedWords(text).slice(0, MOST_TERMS);
  return demanded.map((word) => {
    const term = termOf(word, isUnfinished && word === words.at(-1));
    const wholes = joined.filter((each) => plainWords(each).includes(word)).map(withoutJoints);
    return { ...term, forms: [...term.forms, ...wholes] };
  });
}

function termOf(word: string, isUnfinished: boolean): Term {
  if (isUnspaced(word)) return { forms: [], part: word };
  if (CYRILLIC_ENDING.test(word)) return { forms: [word], beginning: word.replace(CYRILLIC_ENDING, '') };
  const forms = formsOf(word);
  return isUnfinished ? { forms: [...forms, ...completionsOf(word)], beginning: word } : { forms };
}

function formsOf(word: string): string[] {
  const number = VERSION_NUMBER.exec(word)?.[1];
  if (number) return [number, `v${number}`];
  const noun = GERMAN_NOUN.exec(word)?.[1];
  if (noun) return [noun, `${noun}en`];
  const root = ENDS_IN_Y.exec(word)?.[1];
  const bare = word.replace(/(?:s|ing)$/, '');
  const irregular = IRREGULAR.find((forms) => [word, bare, `${bare}e`].some((each) => forms.includes(each)));
  return [...new Set([word, ...(root ? [root, `${root}ment`] : []), ...(irregular ?? [])])];
}

function completionsOf(word: string): string[] {
  return ENDINGS.flatMap((ending) =>
    Array.from(ending, (_, typed) => typed)
      .filter((typed) => typed > 0 && word.length - typed >= 3 && word.endsWith(ending.slice(0, typed)))
      .map((typed) => word + ending.slice(typed)),
  );
}

/** Beside other Japanese letters, hiragana are particles and endings. */
function wordsOfRun(run: string): string[] {
  if (/\p{sc=Hangul}/u.test(run)) return [run.replace(KOREAN_PARTICLE, '')];
  const pieces = run.split(HIRAGANA).filter(Boolean);
  return pieces.length > 0 ? pieces.flatMap(dictionaryWords) : [run];
}

/** A word that the dictionary lacks falls into single characters. They stay together, or they would match anywhere. */
function dictionaryWords(run: string): string[] {
  const words: string[] = [];
  for (const { segment } of new Intl.Segmenter('en', { granularity: 'word' }).segment(run)) {
    const last = words.at(-1) ?? '';
    const isLoose = segment.length === 1 && last !== '' && !SMALL_WORDS.has(segment) && !SMALL_WORDS.has(last);
    words.push(isLoose ? `${words.pop()}${segment}` : segment);
  }
  return words;
}
