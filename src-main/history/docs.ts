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
/** A verdict reads three. They are kept apart, so that small texts do not push them out. */
const LARGE_CACHED = 3;

export class Docs {
  readonly #blobs: Blobs;
  readonly #small = new Map<string, { doc: Doc; size: number }>();
  readonly #large = new Map<string, { doc: Doc; size: number }>();
  #size = 0;

  constructor(blobs: Blobs) {
    this.#blobs = blobs;
  }

  /** A deletion, and a version that is damaged, say nothing. */
  of(store: Store, hash: string | null, knownBytes?: Uint8Array | null): Doc {
    if (hash === null) return EMPTY_DOC;
    const key = `${STORES[store].format} ${hash}`;
    let entry = this.#small.get(key) ?? this.#large.get(key);
    if (!entry) {
      const bytes = knownBytes ?? this.#blobs.find(hash);
      if (!bytes) return EMPTY_DOC;
      entry = { doc: docOf(store, bytes), size: bytes.length + 200 };
      if (entry.size <= CACHED_BYTES / 2) this.#size += entry.size;
    }
    const cache = entry.size <= CACHED_BYTES / 2 ? this.#small : this.#large;
    cache.delete(key);
    cache.set(key, entry);
    for (const [oldest, { size }] of cache) {
      if (cache === this.#small ? this.#size <= CACHED_BYTES : cache.size <= LARGE_CACHED) break;
      cache.delete(oldest);
      if (cache === this.#small) this.#size -= size;
    }
    return entry.doc;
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
