/** Which line of an older text each line of a newer one is, or rewords. */
import { STORES } from '../../../src-shared/domain/stores.ts';
import type { Store } from '../../../src-shared/domain/stores.ts';
import { align } from '../../../src-shared/text/align.ts';
import type { Hunk } from '../../../src-shared/text/align.ts';
import { isBinary } from '../../../src-shared/text/binary.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { splitLines } from '../../../src-shared/text/lines.ts';
import type { Line } from '../../../src-shared/text/lines.ts';
import { linkOf, shareIn, wordsOf } from '../../../src-shared/text/words.ts';
import { docOf, keyedLines } from '../../claude/memory-text.ts';

/** A rewording is looked for among so many lines to either side of where the old line stood. */
const REWORDING_REACH = 15;
const LEAST_LIKENESS = 0.45;

/** The file's own lines; only Cowork's project list is read as what it says. `like` saves time, and changes nothing. */
export function linesOf(store: Store, bytes: Uint8Array | null, like?: readonly Line[]): readonly Line[] {
  if (!bytes) return [];
  const { format, takesAnyKind } = STORES[store];
  if (format === 'project-list' || (takesAnyKind && isBinary(bytes))) return docOf(store, bytes).all;
  return keyedLines(splitLines(decode(bytes).text), like);
}

export function identityOf({ key, text }: Line): string {
  return key || text.trim();
}

export class LineMatching {
  readonly #older: readonly Line[];
  readonly #newer: readonly Line[];
  readonly #changes: Hunk[] = [];
  /** For each newer line, its older place or -1. */
  readonly #places: Int32Array;
  /** The older places that no newer line has claimed. */
  readonly #left = new Set<number>();

  constructor(older: readonly Line[], newer: readonly Line[]) {
    this.#older = older;
    this.#newer = newer;
    this.#places = new Int32Array(newer.length).fill(-1);
    for (const hunk of align(older.map(identityOf), newer.map(identityOf))) {
      if (!hunk.same) this.#changes.push(hunk);
      for (let old = hunk.oldStart; old < hunk.oldEnd; old++) {
        if (hunk.same) this.#places[hunk.newStart + old - hunk.oldStart] = old;
        else this.#left.add(old);
      }
    }
    if (this.#left.size > 0) this.#matchMovedLines();
  }

  olderPlaceOf(place: number): number | undefined {
    const older = this.#places[place] ?? -1;
    return older < 0 ? undefined : older;
  }

  /** The older line that a new one puts in other words. Each is given out once. */
  takeRewordedBy(place: number, leastLikeness = LEAST_LIKENESS): number | undefined {
    const line = this.#newer[place];
    if (!line?.key || this.#left.size === 0) return undefined;
    const hunk = this.#changes.find(({ newEnd }) => place < newEnd);
    const opposite = hunk ? Math.min(hunk.oldStart + place - hunk.newStart, hunk.oldEnd) : place;
    const nearby = Array.from({ length: 2 * REWORDING_REACH + 1 }, (_, i) => opposite - REWORDING_REACH + i);
    const candidates = this.#left.size <= nearby.length ? [...this.#left] : nearby.filter((old) => this.#left.has(old));
    let best: number | undefined;
    let bestLikeness = leastLikeness;
    for (const old of candidates) {
      const likeness = likenessOf(this.#older[old], line);
      if (likeness < bestLikeness || (likeness === bestLikeness && best !== undefined && old !== opposite)) continue;
      best = old;
      bestLikeness = likeness;
    }
    if (best !== undefined) this.#left.delete(best);
    return best;
  }

  #matchMovedLines(): void {
    const lastFirst = [...this.#left].toReversed();
    const byIdentity = Map.groupBy(lastFirst, (old) => identityOf(this.#older[old] as Line));
    for (const { newStart, newEnd } of this.#changes) {
      for (const [offset, line] of this.#newer.slice(newStart, newEnd).entries()) {
        const old = byIdentity.get(identityOf(line))?.pop();
        if (old === undefined) continue;
        this.#places[newStart + offset] = old;
        this.#left.delete(old);
      }
    }
  }
}

function likenessOf(older: Line | undefined, newer: Line): number {
  if (!older?.key) return 0;
  const olderLink = linkOf(older);
  if (olderLink !== null && olderLink === linkOf(newer)) return 1;
  return (shareIn(wordsOf(older), wordsOf(newer)) + shareIn(wordsOf(newer), wordsOf(older))) / 2;
}
