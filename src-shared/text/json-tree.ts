/**
 * JSON as it was written. Every name and every plain value is held as its own source text, so a big number keeps its
 * digits, names keep their order, and `__proto__` is a name like any other.
 */
import { docFrom } from './lines.ts';
import type { Doc, Line } from './lines.ts';

export type Tree = string | readonly Tree[] | Fields;
export interface Fields {
  readonly [quotedName: string]: Tree;
}

/** A value with its lines in the tree's `Doc`. */
export interface Entry {
  /** In quotes. Empty for an item of a list, and for the root. */
  readonly name: string;
  readonly value: Tree;
  readonly start: number;
  readonly end: number;
  readonly children: readonly Entry[];
}

/** Past either, a text is taken for code. */
const LONGEST = 2 * 2 ** 20;
const DEEPEST = 64;
/** Every key repeats its path, so a long name would otherwise be paid for on each line below it. */
const LONGEST_PATH = 200;
const LONGEST_WITH_COMMENTS = 2 ** 18;

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;
const TOKEN = new RegExp(`${STRING.source}|[\\w.+-]+|[[\\]{}]`, 'g');
const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*"?)|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const NAMING_FIELDS = ['"id"', '"name"', '"path"', '"matcher"'];

function startsLikeJson(text: string): boolean {
  return text.length <= LONGEST && /^\s*[[{]/.test(text);
}

/** Null unless the text is a valid object or list. */
export function parseTree(text: string): Tree | null {
  if (!startsLikeJson(text)) return null;
  try {
    JSON.parse(text);
  } catch {
    return null;
  }
  let depth = 0;
  let deepest = 0;
  const quoted = text.replace(TOKEN, (token) => {
    if (token === '[' || token === '{') deepest = Math.max(deepest, ++depth);
    else if (token === ']' || token === '}') depth--;
    // Programs differ in which letters they escape.
    else return JSON.stringify(token.startsWith('"') ? JSON.stringify(JSON.parse(token)) : token);
    return token;
  });
  return deepest > DEEPEST ? null : (JSON.parse(quoted) as Tree);
}

/** What a text with comments says. It is for judging only, since writing the tree back would drop them. */
export function parseWithComments(text: string): Tree | null {
  if (text.length > LONGEST_WITH_COMMENTS) return null;
  const bare = text.replace(STRING_OR_COMMENT, '$1');
  return bare === text ? null : parseTree(bare.replace(/,\s*(?=[\]}])/g, ''));
}

export function printTree(tree: Tree, indent: string): string {
  return JSON.stringify(tree, null, indent).replace(STRING, (quoted) => JSON.parse(quoted) as string);
}

export function isList(tree: Tree | undefined): tree is readonly Tree[] {
  return Array.isArray(tree);
}

export function isFields(tree: Tree | undefined): tree is Fields {
  return typeof tree === 'object' && !isList(tree);
}

export function entryOf(value: Tree, name = '', start = 0): Entry {
  const children: Entry[] = [];
  for (const [childName, child] of typeof value === 'string' ? [] : Object.entries(value)) {
    children.push(entryOf(child, isList(value) ? '' : childName, children.at(-1)?.end ?? start + 1));
  }
  return { name, value, start, end: (children.at(-1)?.end ?? start) + 1, children };
}

/** The same for two values that differ only in the order of their names. */
export function contentOf(tree: Tree): string {
  if (typeof tree === 'string') return tree;
  if (isList(tree)) return `[${tree.map(contentOf).join(',')}]`;
  const fields = Object.entries(tree).map(([name, value]) => `${name}:${contentOf(value)}`);
  return `{${fields.sort().join(',')}}`;
}

/** By which an item of a list is known again after a change. */
export function identityOf(item: Tree): string {
  const naming = isFields(item) ? NAMING_FIELDS.map((name) => item[name]).find(Boolean) : undefined;
  return naming === undefined ? contentOf(item) : `named ${contentOf(naming)}`;
}

/** One value a line, however the file is laid out. A key says where its value stands, so moving it changes nothing. */
export function docOfTree(tree: Tree): Doc {
  const lines: Line[] = printTree(tree, '  ')
    .split('\n')
    .map((text) => ({ text, key: '' }));
  const addKeys = ({ name, value, start, children }: Entry, above: string): void => {
    const path = `${above}/${name}`.slice(-LONGEST_PATH);
    const isPlain = typeof value === 'string';
    const key = isPlain ? `${path} ${value}` : path;
    if (isPlain || name) lines[start] = { text: lines[start]?.text ?? '', key };
    for (const child of children) addKeys(child, path);
  };
  addKeys(entryOf(tree), '');
  return docFrom(lines);
}
