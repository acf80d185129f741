import { createHash } from 'node:crypto';
import { EMPTY_DOC, without } from '../../src-shared/lines.ts';
import type { Doc } from '../../src-shared/lines.ts';
import type { Store } from '../../src-shared/model.ts';
import { docOf } from '../claude/memory-text.ts';
/** Stored versions as lines. Judging reads the same few again and again, so the latest are kept parsed. */
import { maskSecrets } from '../secrets.ts';
import type { Blobs } from './blobs.ts';
import type { NewVersion } from './versions.ts';

const CACHED_BYTES = 2 ** 20;
const ALWAYS_CACHED = 2;
const LONGEST_GIST = 140;

export class Docs {
  readonly #blobs: Blobs;
  readonly #cache = new Map<string, { doc: Doc; size: number }>();
  #size = 0;

  constructor(blobs: Blobs) {
    this.#blobs = blobs;
  }

  /** A deletion, and a version that is damaged, say nothing. */
  of(store: Store, hash: string | null, knownBytes?: Uint8Array | null): Doc {
    if (hash === null) return EMPTY_DOC;
    const key = store === 'cowork-projects' ? `json ${hash}` : hash;
    let entry = this.#cache.get(key);
    if (!entry) {
      const bytes = knownBytes ?? this.#blobs.find(hash);
      if (!bytes) return EMPTY_DOC;
      entry = { doc: docOf(store, bytes), size: bytes.length + 200 };
      this.#size += entry.size;
    }
    this.#cache.delete(key);
    this.#cache.set(key, entry);
    for (const [oldest, { size }] of this.#cache) {
      if (this.#size <= CACHED_BYTES || this.#cache.size <= ALWAYS_CACHED) break;
      this.#cache.delete(oldest);
      this.#size -= size;
    }
    return entry.doc;
  }

  clear(): void {
    this.#cache.clear();
    this.#size = 0;
  }
}

export function fingerprintOf(doc: Doc): number {
  return createHash('sha256')
    .update([...doc.keys].sort().join('\n'))
    .digest()
    .readUIntBE(0, 6);
}

/** What the timeline shows of a change without opening either version. */
export function summarise(before: Doc, after: Doc): Pick<NewVersion, 'added' | 'removed' | 'gist' | 'fingerprint'> {
  const [added, removed] = [without(after.lines, before), without(before.lines, after)];
  const changed = added.length ? added : removed;
  const telling = changed.find((line) => !line.text.startsWith('#')) ?? changed[0];
  const gist = maskSecrets((telling?.text ?? '').slice(0, 10 * LONGEST_GIST))
    .replace(/^\s*(?:[-*+>#]+\s+|description:\s*)/, '')
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\*\*|`|\0/g, '')
    .slice(0, LONGEST_GIST)
    .toWellFormed();
  return { added: added.length, removed: removed.length, gist, fingerprint: fingerprintOf(after) };
}
