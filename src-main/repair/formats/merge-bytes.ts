/** The merge on whole files. The result keeps the encoding of what is on disk. Null stands for no file. Pure. */
import { STORES } from '../../../src-shared/domain/stores.ts';
import type { Store, StoreSpec } from '../../../src-shared/domain/stores.ts';
import { mapSides } from '../../../src-shared/merge/stretches.ts';
import type { Sides } from '../../../src-shared/merge/stretches.ts';
import { decode, encode } from '../../../src-shared/text/encoding.ts';
import type { Decoded } from '../../../src-shared/text/encoding.ts';
import { splitLines, without } from '../../../src-shared/text/lines.ts';
import { docOf } from '../../claude/memory-text.ts';
import { findSecrets, linesWithSecrets } from '../../secrets/secrets.ts';
import { debrisOf } from '../../verdicts/damage.ts';
import type { Format, LineChoice } from './format.ts';
import { markdown, withoutPadding } from './markdown.ts';
import { projectList } from './project-list.ts';

export interface MergedBytes {
  readonly bytes: Uint8Array;
  readonly doubts: readonly string[];
}

const FORMATS: Readonly<Record<StoreSpec['format'], Format>> = { markdown, 'project-list': projectList };
const NOTHING = new Uint8Array();

export function areSameBytes(one: Uint8Array | null, other: Uint8Array | null): boolean {
  return one && other ? Buffer.compare(one, other) === 0 : one === other;
}

/** `later` is what is on disk. If that is still the base, the earlier bytes return. */
export function mergeBytes(store: Store, sides: Sides<Uint8Array | null>): MergedBytes {
  if (areSameBytes(sides.later, sides.base)) return { bytes: sides.earlier ?? NOTHING, doubts: [] };
  const { text, doubts } = formatOf(store).merge(mapSides(sides, (bytes) => decoded(bytes).text));
  return { bytes: encodedLike(text, sides.later, sides.earlier), doubts };
}

/** `current` with the chosen lines of `source` in their old places. */
export function withLines(
  store: Store,
  current: Uint8Array | null,
  source: Uint8Array,
  isChosen: LineChoice,
): Uint8Array {
  return encodedLike(formatOf(store).withLines(decoded(current).text, decoded(source).text, isChosen), current, source);
}

export function withoutLines(store: Store, bytes: Uint8Array, isChosen: LineChoice): Uint8Array {
  if (!docOf(store, bytes).all.some(isChosen)) return bytes;
  const form = decode(bytes);
  return encode(formatOf(store).withoutLines(form.text, isChosen), form);
}

/** `source` without the keys and tokens that `current` does not hold, and how many lines that took. */
export function withoutNewKeys(
  store: Store,
  source: Uint8Array,
  current: Uint8Array | null,
): { bytes: Uint8Array; linesLeftOut: number } {
  // Searching the text whole is far quicker than taking it apart, and most texts hold no key.
  const hasNoKey = formatOf(store) === markdown && findSecrets(splitLines(decode(source).text).join('\n')).length === 0;
  if (hasNoKey) return { bytes: source, linesLeftOut: 0 };
  const withKeys = without(linesWithSecrets(docOf(store, source).all), docOf(store, current));
  const texts = new Set(withKeys.filter(({ key }) => key).map(({ text }) => text));
  return { bytes: withoutLines(store, source, ({ text }) => texts.has(text)), linesLeftOut: texts.size };
}

/** What a bad write left of `before`, without its wreckage. */
export function withoutDebris(store: Store, after: Uint8Array, before: Uint8Array): Uint8Array {
  if (formatOf(store) !== markdown) return after;
  const form = decode(after);
  const text = withoutPadding(form.text);
  const debris = debrisOf(splitLines(decode(before).text), splitLines(text));
  return encodedLike(
    markdown.withoutLines(text, (_, place) => debris.has(place)),
    after,
    before,
  );
}

function formatOf(store: Store): Format {
  return FORMATS[STORES[store].format];
}

function decoded(bytes: Uint8Array | null): Decoded {
  return decode(bytes ?? NOTHING);
}

/** A file that is empty or gone takes the source's encoding. So does plain ASCII, which fits any old code page. */
function encodedLike(text: string, currentBytes: Uint8Array | null, sourceBytes: Uint8Array | null): Uint8Array {
  const current = decoded(currentBytes);
  const source = decoded(sourceBytes);
  if (currentBytes && text === current.text && !current.damaged) return currentBytes;
  const isPlain = current.encoding === 'utf-8' && !current.bom && !/[^\p{ASCII}]/u.test(current.text);
  const followsSource = current.text.trim() === '' || (isPlain && source.encoding === 'legacy');
  const originals = new Map([...(source.originals ?? []), ...(current.originals ?? [])]);
  return encode(text, { ...(followsSource ? source : current), originals });
}
