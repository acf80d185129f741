/** The one rule for whether an index lists a note. It reads no file, so it also serves for memory as it was. */
import path from 'node:path';
import picomatch from 'picomatch';
import { slugOf } from '../../src-shared/text/names.ts';
import { normalize } from '../../src-shared/text/normalize.ts';
import { wordsOf } from './mentions.ts';
import type { Mentions } from './mentions.ts';

const MOST_PATTERNS = 100;
/** A name of three words, or of four Chinese or Japanese characters, is not in a sentence by chance. */
const LONG_NAME = /\S+ \S+ \S+/;
const LONG_UNSPACED_NAME = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]{4,}$/u;

/** Hidden files, and a subfolder's daily logs, which are kept off the index on purpose. */
const NEEDS_NO_LINE = /(?:^|\/)\.|\/\d{4}-\d\d-\d\d\.md$/;

export interface Mentioning {
  readonly path: string;
  readonly mentions: Mentions;
}

/** The notes that the index names neither itself nor through a note that it leads to. */
export function unlistedAmong<Note extends Mentioning>(index: Mentioning, notes: readonly Note[]): Note[] {
  const folder = normalize(path.dirname(index.path));
  const inside = (file: string): string => path.relative(folder, normalize(file)).replaceAll(path.sep, '/');
  const lookUp = (keysOf: (note: Note) => string[]): ((key: string) => Note[]) => {
    const pairs = notes.flatMap((note) => keysOf(note).map((key) => ({ key, note })));
    const byKey = Map.groupBy(pairs, ({ key }) => key);
    return (key) => byKey.get(key)?.map(({ note }) => note) ?? [];
  };
  const atPath = lookUp((note) => pathsTo(inside(note.path)));
  const withFileName = lookUp((note) => [normalize(path.basename(note.path))]);
  const named = lookUp((note) =>
    [...pathsTo(inside(note.path)), path.basename(note.path), note.mentions.name ?? ''].map(slugOf),
  );
  // People write a note's path from the project or from home, and leave out the subfolder that it is in.
  const upToFolder = new RegExp(`^(?:.*/)?(?:memory|${slugOf(path.basename(folder))})/`);
  const meantBy = (written: string): Note[] => {
    const readings = [atPath(written), atPath(written.replace(upToFolder, '')), withFileName(written)];
    return readings.find((found) => found.length > 0) ?? [];
  };

  const unlisted = new Set(notes);
  const reached: Mentioning[] = [index];
  let patternsLeft = MOST_PATTERNS;
  for (const { path: file, mentions } of reached) {
    const base = path.posix.dirname(inside(file));
    const patterns = mentions.patterns.slice(0, patternsLeft).map((pattern) => path.posix.join(base, pattern));
    patternsLeft -= patterns.length;
    const matches = picomatch(patterns, { nocase: true });
    const isDescribed = (note: Note): boolean =>
      pathsTo(inside(note.path)).some((each) => matches(each)) || hasLongName(mentions.words, note.path);
    const found = [
      ...mentions.paths.flatMap((each) => meantBy(inside(each))),
      ...mentions.names.flatMap(named),
      ...(patterns.length > 0 || mentions.words ? [...unlisted].filter(isDescribed) : []),
    ];
    for (const note of found) if (unlisted.delete(note)) reached.push(note);
  }
  return [...unlisted].filter((note) => !NEEDS_NO_LINE.test(inside(note.path)));
}

/** A note's path with and without `.md`, and each subfolder that holds it. */
function pathsTo(note: string): string[] {
  const parts = note.split('/');
  return [...parts.map((_, i) => parts.slice(0, i + 1).join('/')), note.replace(/\.md$/, '')];
}

function hasLongName(words: string, note: string): boolean {
  const name = normalize(path.basename(note, '.md'));
  if (LONG_UNSPACED_NAME.test(name)) return words.includes(name);
  const phrase = wordsOf(name);
  return LONG_NAME.test(phrase) && words.includes(phrase);
}
