/** The merge on whole files. The result keeps the encoding of what is on disk. Null stands for no file. Pure. */
import { isMarkdown, isProjectList, STORES } from '../../../src-shared/domain/stores.ts';
import type { StoredPath } from '../../../src-shared/domain/stores.ts';
import { mapSides } from '../../../src-shared/merge/stretches.ts';
import type { Sides } from '../../../src-shared/merge/stretches.ts';
import { isBinary } from '../../../src-shared/text/binary.ts';
import { decode, encode } from '../../../src-shared/text/encoding.ts';
import type { Decoded } from '../../../src-shared/text/encoding.ts';
import { parseTree, parseWithComments } from '../../../src-shared/text/json-tree.ts';
import { docFrom, splitLines, without } from '../../../src-shared/text/lines.ts';
import type { Line } from '../../../src-shared/text/lines.ts';
import { docOf } from '../../claude/memory-text.ts';
import { findSecrets, linesWithSecrets } from '../../secrets/secrets.ts';
import { Refusal } from '../../system/refusal.ts';
import { debrisOf } from '../../verdicts/damage.ts';
import { code, mendedCode } from './code.ts';
import { NoCleanMerge } from './format.ts';
import type { Format, LineChoice } from './format.ts';
import { json, mendedJson, withPresentValues } from './json.ts';
import { markdown, withoutPadding } from './markdown.ts';
import { projectList } from './project-list.ts';

export interface MergedBytes {
  readonly bytes: Uint8Array;
  readonly doubts: readonly string[];
}

const BROKEN_HAD_MORE = 'The unreadable version also held something new, which is left out. It stays in the history.';
const NOTHING = new Uint8Array();

export function areSameBytes(one: Uint8Array | null, other: Uint8Array | null): boolean {
  return one && other ? Buffer.compare(one, other) === 0 : one === other;
}

/** `later` is what is on disk. If that is still the base, the earlier bytes return. */
export function mergeBytes(file: StoredPath, sides: Sides<Uint8Array | null>): MergedBytes {
  if (areSameBytes(sides.later, sides.base)) return { bytes: sides.earlier ?? NOTHING, doubts: [] };
  if (sides.later && areSameBytes(sides.later, sides.earlier)) return { bytes: sides.later, doubts: [] };
  // A base that was wrecked is no reason to merge two sound texts as anything else.
  const { text, doubts } = inFormat(file, [sides.earlier, sides.later], (format) =>
    format.merge(mapSides(sides, (bytes) => decoded(bytes).text)),
  );
  return { bytes: encodedLike(text, sides.later, sides.earlier), doubts };
}

/** `current` with the chosen lines of `source` in their old places. */
export function withLines(
  file: StoredPath,
  current: Uint8Array | null,
  source: Uint8Array,
  isChosen: LineChoice,
): Uint8Array {
  const text = inFormat(file, [source, current], (format) => {
    if (format === code && parseTree(decoded(source).text)) throw new NoCleanMerge('it is no longer plain JSON');
    return format.withLines(decoded(current).text, decoded(source).text, isChosen);
  });
  return encodedLike(text, current, source);
}

export function withoutLines(file: StoredPath, bytes: Uint8Array, isChosen: LineChoice): Uint8Array {
  if (!docOf(file.store, bytes).all.some(isChosen)) return bytes;
  const form = decode(bytes);
  return encode(
    inFormat(file, [bytes], (format) => format.withoutLines(form.text, isChosen)),
    form,
  );
}

/** `source` without the keys and tokens that `current` does not hold, and how many lines that took. */
export function withoutNewKeys(
  file: StoredPath,
  source: Uint8Array,
  current: Uint8Array | null,
): { bytes: Uint8Array; linesLeftOut: number } {
  // Searching the text whole is far quicker than taking it apart, and most texts hold no key.
  const hasNoKey = isMarkdown(file) && findSecrets(splitLines(decode(source).text).join('\n')).length === 0;
  if (hasNoKey) return { bytes: source, linesLeftOut: 0 };
  const now = docOf(file.store, current);
  // In JSON and code, a key's line may have been laid out anew or renamed.
  const held = new Set(isCodeOrJson(file, [source]) ? secretsIn(decoded(current).text) : []);
  const isStillThere = ({ text }: Line): boolean => {
    const keys = held.size > 0 ? secretsIn(text) : [];
    return keys.length > 0 && keys.every((key) => held.has(key));
  };
  const withKeys = without(linesWithSecrets(docOf(file.store, source).all), now).filter((line) => !isStillThere(line));
  const texts = new Set(withKeys.filter(({ key }) => key).map(({ text }) => text));
  const isLeftOut = ({ text }: Line): boolean => texts.has(text);
  if (texts.size === 0 || !isCodeOrJson(file, [source]) || !parseTree(decoded(source).text))
    return { bytes: withoutLines(file, source, isLeftOut), linesLeftOut: texts.size };
  const text = withPresentValues(decoded(source).text, decoded(current).text, isLeftOut);
  return { bytes: encode(text, decode(source)), linesLeftOut: texts.size };
}

/** What a bad write left of `before`, without its wreckage. */
export function withoutDebris(file: StoredPath, after: Uint8Array, before: Uint8Array): Uint8Array {
  if (isProjectList(file)) return after;
  const text = withoutPadding(decode(after).text);
  if (isCodeOrJson(file, [before, after]) && parseTree(decoded(before).text)) return parseTree(text) ? after : NOTHING;
  const debris = debrisOf(splitLines(decode(before).text), splitLines(text));
  const format = isMarkdown(file) ? markdown : code;
  return encodedLike(
    format.withoutLines(text, (_, place) => debris.has(place)),
    after,
    before,
  );
}

/** For JSON and code, what a write should have been: `earlier` with whatever was new in `damaged`. */
export function mended(file: StoredPath, earlier: Uint8Array, damaged: Uint8Array, lost: readonly Line[]): Uint8Array {
  const { keys } = docFrom(lost);
  const isLost: LineChoice = ({ key }) => keys.has(key);
  if (isBinary(earlier) || isBinary(damaged)) return earlier;
  const oldText = decoded(earlier).text;
  const newText = decoded(damaged).text;
  const text = inFormat(file, [earlier], (format) => {
    const hasComments = !parseTree(newText) && parseWithComments(newText);
    return format === json && !hasComments ? mendedJson(oldText, newText) : mendedCode(oldText, newText, isLost);
  });
  return text === oldText ? earlier : encodedLike(text, damaged, earlier);
}

/** Where valid JSON takes the place of JSON that cannot be read, whatever was new in that cannot be told apart. */
export function doubtsAboutBroken(current: Uint8Array | null, result: Uint8Array): string[] {
  const now = decoded(current).text;
  const next = decoded(result).text;
  if (!parseTree(next) || parseTree(now) || !/[}\]]/.test(now.trimEnd().slice(-1))) return [];
  const valuesOf = (text: string): Set<string> => new Set(text.match(/[\p{L}\p{N}]+/gu));
  return valuesOf(now).isSubsetOf(valuesOf(next)) ? [] : [BROKEN_HAD_MORE];
}

/** In a store that takes any kind of file, `contents` that are JSON count as that, even under a Markdown name. */
export function isCodeOrJson(file: StoredPath, contents: readonly (Uint8Array | null)[]): boolean {
  if (!isMarkdown(file)) return !isProjectList(file);
  return STORES[file.store].takesAnyKind === true && areJson(contents);
}

function areJson(contents: readonly (Uint8Array | null)[]): boolean {
  const texts = contents.map((bytes) => decoded(bytes).text).filter((text) => text.trim() !== '');
  return texts.length > 0 && texts.every(parseTree);
}

/** Does the work in the format that all of `contents` are in, and turns a merge that is not clean into a refusal. */
function inFormat<Result>(
  file: StoredPath,
  contents: readonly (Uint8Array | null)[],
  work: (format: Format) => Result,
): Result {
  if (!isCodeOrJson(file, contents)) return work(isMarkdown(file) ? markdown : projectList);
  try {
    if (contents.some((bytes) => bytes && isBinary(bytes))) throw new NoCleanMerge('it holds binary data');
    return work(areJson(contents) ? json : code);
  } catch (error) {
    if (!(error instanceof NoCleanMerge)) throw error;
    throw new Refusal(
      `Cannot merge ${file.path}, because ${error.message}. Nothing was changed. ` +
        'Restore a whole version from its history instead: what the file holds now is kept there too.',
    );
  }
}

function secretsIn(text: string): string[] {
  return findSecrets(text).map(({ start, end }) => text.slice(start, end));
}

function decoded(bytes: Uint8Array | null): Decoded {
  return decode(bytes ?? NOTHING);
}

/** A file that is empty or gone takes the source's encoding. So does plain ASCII, which fits any old code page. */
export function encodedLike(text: string, currentBytes: Uint8Array | null, sourceBytes: Uint8Array | null): Uint8Array {
  const current = decoded(currentBytes);
  const source = decoded(sourceBytes);
  if (currentBytes && text === current.text && !current.damaged) return currentBytes;
  const isPlain = current.encoding === 'utf-8' && !current.bom && !/[^\p{ASCII}]/u.test(current.text);
  const followsSource = current.text.trim() === '' || (isPlain && source.encoding === 'legacy');
  const originals = new Map([...(source.originals ?? []), ...(current.originals ?? [])]);
  return encode(text, { ...(followsSource ? source : current), originals });
}
