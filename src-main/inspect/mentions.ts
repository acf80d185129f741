/** The ways in which an index or a note names other notes. */
import path from 'node:path';
import { slugOf } from '../../src-shared/text/names.ts';
import { normalize } from '../../src-shared/text/normalize.ts';
import { fieldOf } from '../repair/formats/index-entry.ts';
import { pathsIn } from '../repair/formats/links.ts';

const LONGEST_LINE = 5000;
const INDEX_LIKE = /(?:^|[-_ ])(?:memory|index|readme|contents|entries)(?:[-_ .]|$)/i;
const WIKI_NAME = /\[\[([^[\]|#]{1,200})/g;
const CODE_SPAN = /`([^`]{1,200})`/g;
const COMMAND =
  /\b(?:run|call|type|branch|command)s? `[^`]{1,200}`|`[^`]{1,200}` (?:command|branch|script|table|flag)/gi;
const URL = /\b[a-z]{2,10}:\/\/\S+/gi;
const TOKEN = /(?:[\p{L}\p{N}\p{M}_./~*-]|<[\w-]{1,30}>|\{[\w,-]{1,200}\})+/gu;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]+/gu;
const COMPOUND = /^[\p{L}\p{N}\p{M}]+(?:[-_/][\p{L}\p{N}\p{M}]+)+$/u;
const PLACEHOLDER = /<[\w-]+>|\{[\w-]+\}|YYYY(?:-?MM)?(?:-?DD)?|N{2,}(?![A-Za-z])/g;
const SPEAKS_OF_NOTES =
  /\b(?:see|notes|files|topics|(?:in|this) (?:folder|directory))\b|\bthe \S+ (?:note|file|folder)\b/i;
const SPEAKS_OF_ALL = /\b(?:this|same|memory) (?:folder|directory)\b/i;
/** How new notes are to be named says nothing of which notes there are. */
const SPEAKS_OF_NAMING = /\b(?:naming|convention|create|new (?:notes?|files?))\b/i;
const BETWEEN_NAMES = /[,;:|—–→()·.]| - |\b(?:and|or|for|in|under|see|also|the)\b/i;
/** Part of the name in “release notes”, but not in “the payroll note”. */
const WORD_FOR_NOTE = /\b(?:notes?|files?|folder)\b/i;
const NAME_WITH_SPACES = /(?<![\p{L}\p{N}_-])(?=((?:[\p{L}\p{N}_-]{1,40} ){1,5}[\p{L}\p{N}_-]{1,40}\.md)\b)/gu;
const LEAD_OF_ENTRY = /^\s*(?:[-*+|]|\d+[.)])\s+\**([^\s*:|]+)\**\s*(?:$|[:|—–→(]|- )/;

export interface Mentions {
  /** The file's own `name` field. */
  readonly name: string | null;
  /** Absolute, as read from the file's own folder. */
  readonly paths: readonly string[];
  /** Slugs of the words that are marked or placed as a name is. */
  readonly names: readonly string[];
  /** An index's wildcards, from its own folder. */
  readonly patterns: readonly string[];
  /** All words of an index, in which a long name can be found. Empty for any other note. */
  readonly words: string;
}

export function mentionsIn(file: string, allLines: readonly string[]): Mentions {
  const folder = path.dirname(file);
  const isIndex = INDEX_LIKE.test(path.basename(file));
  const uncommented = withoutComments(allLines);
  const lines = uncommented.map((line) => normalize(line.slice(0, LONGEST_LINE)).replace(URL, ' '));
  const named = lines.flatMap(pathsNamedIn).map((name) => normalize(path.resolve(folder, name)));
  const names = lines.flatMap((line) => [...markedNames(line, isIndex), ...(isIndex ? plainNames(line) : [])]);
  return {
    name: fieldOf(allLines, 'name'),
    paths: [...new Set([...pathsIn(uncommented, folder).flat(), ...named])],
    names: [...new Set(names.map(slugOf))].filter(Boolean),
    patterns: isIndex ? [...new Set(lines.flatMap(patternsIn))] : [],
    words: isIndex ? wordsOf(lines.join('\n').replace(/[\w/-]{1,200}\.md\b/g, '\n')) : '',
  };
}

/** With one space around each word, so that only whole words match. */
export function wordsOf(text: string): string {
  return ` ${text.toLowerCase().replaceAll('\n', ' \n ')} `.replace(/[^\p{L}\p{N}\p{M}\n]+/gu, ' ');
}

/** Claude is not shown a comment that starts a line. */
function withoutComments(lines: readonly string[]): string[] {
  let isInComment = false;
  return lines.map((line) => {
    if (!isInComment && !line.startsWith('<!--')) return line;
    const end = line.indexOf('-->');
    isInComment = end < 0;
    return isInComment ? '' : line.slice(end);
  });
}

function spansIn(line: string): string[] {
  return Array.from(line.matchAll(CODE_SPAN), ([, span = '']) => span);
}

/** Chinese and Japanese put no space before a file's name, so a line is read both with and without their letters. */
function tokensIn(line: string): string[] {
  const readings = new Set([line, line.replace(UNSPACED_SCRIPT, ' ')]);
  const tokens = [...readings].flatMap((reading) => reading.match(TOKEN) ?? []);
  return tokens.map((token) => token.replace(/\.{1,3}$/, '').replace(/^(\*{1,2})([^*].*)\1$/, '$2'));
}

function pathsNamedIn(line: string): string[] {
  if (!/\.md|\//.test(line)) return [];
  const spaced = Array.from(line.matchAll(NAME_WITH_SPACES), ([, name = '']) => name);
  return [...spansIn(line), ...spaced, ...tokensIn(line)].filter((word) => /\.md$|[^./]\/$/.test(word));
}

/** In a note, one word in backticks is far more often code than another note. */
function markedNames(line: string, isIndex: boolean): string[] {
  const wiki = Array.from(line.matchAll(WIKI_NAME), ([, name = '']) => path.basename(name));
  const spans = spansIn(line.replace(COMMAND, ' '));
  return [...wiki, ...spans.filter((span) => COMPOUND.test(span) || (isIndex && /^[\p{L}\p{N}\p{M}]+$/u.test(span)))];
}

/** An ordinary word is a name only in a line that speaks of notes, or in small letters at the head of an entry. */
function plainNames(line: string): string[] {
  const prose = line.replace(CODE_SPAN, ',').replace(/\[[^[\]]{0,500}\]\([^()]{0,500}\).*/, '');
  const lead = LEAD_OF_ENTRY.exec(prose)?.[1] ?? '';
  const speaksOfNotes = SPEAKS_OF_NOTES.test(prose) && !prose.startsWith('#');
  const phrases = speaksOfNotes ? prose.replace(/\S+\.\w+/g, ',').split(BETWEEN_NAMES) : [];
  return [
    ...tokensIn(prose).filter((token) => COMPOUND.test(token)),
    ...(lead === lead.toLowerCase() ? [lead] : []),
    ...phrases.filter((phrase) => phrase.trim().includes(' ')),
    ...phrases.flatMap((phrase) => phrase.split(WORD_FOR_NOTE)),
  ];
}

/** A bare `*.md` is mostly about the project's files, so it counts only where the line says which folder it means. */
function patternsIn(line: string): string[] {
  if (!/[*<{]|YYYY|NN/.test(line) || SPEAKS_OF_NAMING.test(line)) return [];
  return tokensIn(line).flatMap((token) => {
    const pattern = token.replace(PLACEHOLDER, '*').replace(/^\.\/|^(?:.*\/)?memory\//, '');
    const stars = pattern.match(/\*+/g)?.length ?? 0;
    const isWildcard = /[*{]/.test(pattern) && /\.md$|[-_/]\*{1,2}$|^\w+\*$|\}$/.test(pattern);
    if (!isWildcard || stars > 3 || pattern.length > 200) return [];
    const isNarrow = /[\p{L}\p{N}]/u.test(pattern.replace(/\.md$/, ''));
    if (token.startsWith('YYYY')) return `[0-9][0-9][0-9][0-9]${pattern}`;
    return isNarrow || (token.includes('*') && SPEAKS_OF_ALL.test(line)) ? pattern : [];
  });
}
