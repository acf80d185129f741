/** Stored versions as lines. Judging reads the same few again and again, so the latest are kept parsed. */
import { STORES } from '../../src-shared/domain/stores.ts';
import type { Store } from '../../src-shared/domain/stores.ts';
import { EMPTY_DOC } from '../../src-shared/text/lines.ts';
import type { Doc } from '../../src-shared/text/lines.ts';
import { docOf } from '../claude/memory-text.ts';
import type { Blobs } from './blobs.ts';
import { fingerprintOfDoc, LARGEST_SUMMARISED, summarise, summariseLarge } from './summary.ts';
import type { Summary } from './summary.ts';

const CACHED_BYTES = 2 ** 20;
const LARGEST_CACHED = CACHED_BYTES / 2;
const BYTES_PER_ENTRY = 200;
/** A verdict reads three. */
const LARGE_CACHED = 3;
const LARGE_KEPT_MS = 5000;

export class Docs {
  readonly #blobs: Blobs;
  /** Both maps hold the text that was used last at their end. */
  readonly #small = new Map<string, { doc: Doc; size: number }>();
  /** Kept apart, so that small texts do not push them out, and only while they are in use. */
  readonly #large = new Map<string, { doc: Doc; store: Store }>();
  #size = 0;
  #release: NodeJS.Timeout | undefined;

  constructor(blobs: Blobs) {
    this.#blobs = blobs;
  }

  /** A deletion, and a version that is damaged, say nothing. */
  of(store: Store, hash: string | null, knownBytes?: Uint8Array | null): Doc {
    if (hash === null) return EMPTY_DOC;
    const key = `${STORES[store].format} ${hash}`;
    const small = this.#small.get(key);
    if (small) return this.#keepSmall(key, small.doc, small.size);
    const large = this.#large.get(key)?.doc;
    if (large) return this.#keepLarge(key, large, store);

    const bytes = knownBytes ?? this.#blobs.find(hash);
    if (!bytes) return EMPTY_DOC;
    const size = bytes.length + BYTES_PER_ENTRY;
    if (size <= LARGEST_CACHED) return this.#keepSmall(key, docOf(store, bytes), size);
    const latest = [...this.#large.values()].findLast((each) => each.store === store);
    return this.#keepLarge(key, docOf(store, bytes, latest?.doc), store);
  }

  #keepSmall(key: string, doc: Doc, size: number): Doc {
    if (!this.#small.delete(key)) this.#size += size;
    this.#small.set(key, { doc, size });
    for (const [oldest, entry] of this.#small) {
      if (this.#size <= CACHED_BYTES) break;
      this.#small.delete(oldest);
      this.#size -= entry.size;
    }
    return doc;
  }

  #keepLarge(key: string, doc: Doc, store: Store): Doc {
    this.#large.delete(key);
    this.#large.set(key, { doc, store });
    for (const oldest of [...this.#large.keys()].slice(0, -LARGE_CACHED)) this.#large.delete(oldest);
    clearTimeout(this.#release);
    this.#release = setTimeout(() => this.#large.clear(), LARGE_KEPT_MS).unref();
    return doc;
  }

  summary(store: Store, before: string | null, after: string | null, knownBytes?: Uint8Array | null): Summary {
    const isLarge = (hash: string | null): boolean => this.#blobs.sizeOf(hash) > LARGEST_SUMMARISED;
    if (!isLarge(before) && !isLarge(after))
      return summarise(this.of(store, before), this.of(store, after, knownBytes));
    const summary = summariseLarge(this.#blobs.find(before ?? ''), knownBytes ?? this.#blobs.find(after ?? ''));
    return isLarge(after) ? summary : { ...summary, fingerprint: fingerprintOfDoc(this.of(store, after)) };
  }

  clear(): void {
    this.#small.clear();
    this.#large.clear();
    this.#size = 0;
  }
}
