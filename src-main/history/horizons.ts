/**
 * What was forgotten or thinned must not come back from outside the history, and is not kept to know that. So only
 * times are kept, and nothing from before them is taken in.
 */
import { crc32 } from 'node:zlib';
import { ancestorsOf } from '../system/files.ts';
import type { Memos } from './memos.ts';

const TOPIC = 'horizons';
const EVERY_FILE = 'all';
/** Most histories have no horizon, and this spares them the search for one. */
const ANY = 'any';
const ACCOUNTED_FOR = 'accounted-for';

/** How much of the forgetting and thinning that the history tells of has left a horizon. */
interface Accounted {
  readonly forgettings: number;
}

export class Horizons {
  readonly #memos: Memos;

  constructor(memos: Memos) {
    this.#memos = memos;
  }

  /** Whether what a file held at that time may be put into the history. Call `catchUp` first. */
  allows(path: string, at: number): boolean {
    if (!this.#memos.read(TOPIC, ANY)) return true;
    const keys = [EVERY_FILE, ...[path, ...ancestorsOf(path)].map(keyOf)];
    return keys.every((key) => at > this.#timeOf(key));
  }

  /** Up to when versions of this very file may have been forgotten or thinned; minus infinity if none were. */
  lostUntil(path: string): number {
    if (!this.#memos.read(TOPIC, ANY)) return -Infinity;
    return Math.max(...[path, ...ancestorsOf(path)].map((each) => this.#timeOf(keyOf(each))));
  }

  /** An earlier release left word that it forgot or thinned something, but not what or when. */
  catchUp(now: number): void {
    const accounted = this.#memos.read(TOPIC, ACCOUNTED_FOR) as Accounted | undefined;
    const hasForgotten = this.#forgettings > (accounted?.forgettings ?? 0);
    if (accounted && !hasForgotten) return;
    const hasThinned = this.#memos.read('storage', 'shortfall') !== undefined;
    if (hasForgotten || hasThinned) this.#raise(EVERY_FILE, now);
    this.#account(this.#forgettings);
  }

  /** Call it in the transaction that forgets. `paths` are files or folders; a text may have been anywhere, and has none. */
  noteForgetting(now: number, paths?: readonly string[]): void {
    this.catchUp(now);
    for (const key of paths?.map(keyOf) ?? [EVERY_FILE]) this.#raise(key, now);
    this.#account(this.#forgettings + 1);
  }

  /** `until` is when the version that was dropped gave way to the next. */
  noteThinning(path: string, until: number): void {
    this.#raise(keyOf(path), until);
  }

  get #forgettings(): number {
    return Number(this.#memos.read('storage', 'forgettings') ?? 0);
  }

  #account(forgettings: number): void {
    this.#memos.write(TOPIC, ACCOUNTED_FOR, { forgettings } satisfies Accounted);
  }

  #timeOf(key: string): number {
    return Number(this.#memos.read(TOPIC, key) ?? -Infinity);
  }

  #raise(key: string, time: number): void {
    this.#memos.write(TOPIC, ANY, true);
    if (time > this.#timeOf(key)) this.#memos.write(TOPIC, key, time);
  }
}

/** A forgotten file's name goes with it. */
function keyOf(path: string): string {
  return String(crc32(path));
}
