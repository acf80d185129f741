/** Holds what was just read until it is clear that it is not the first part of a slow write. */

export const SETTLE_MS = 100;
/** A file is empty between being truncated and being written, and gone between being removed and being replaced. */
const SETTLE_EMPTY_MS = 500;
/** A file that never stops growing is stored this often. */
const LONGEST_HOLD_MS = 5000;
const SHORTEST_LIFE_MS = 15;

export interface Capture {
  readonly path: string;
  readonly realPath: string;
  /** Null for a deletion. */
  readonly bytes: Uint8Array | null;
  readonly signature: string;
  readonly inode: number;
  readonly mode: number | null;
  readonly seenAt: number;
  /** The ctime, which no writer can set back. */
  readonly changedAt: number;
  /** The mtime; for a deletion, the ctime of the nearest folder that is left. */
  readonly modifiedAt: number;
  /** It came through one of Claude Code's temporary files. */
  readonly byClaude: boolean;
}

interface Held {
  capture: Capture;
  readonly since: number;
  readonly timer: NodeJS.Timeout;
}

export interface SettlerListener {
  /** Look once more before letting go: the thread may have been too busy to hear of a later write. */
  recheck(file: string): void;
  settled(capture: Capture): void;
}

export class Settler {
  readonly #listener: SettlerListener;
  readonly #held = new Map<string, Held>();

  constructor(listener: SettlerListener) {
    this.#listener = listener;
  }

  holds(file: string): boolean {
    return this.#held.has(file);
  }

  /** The file was empty or gone when it was last read. */
  holdsBlank(file: string): boolean {
    return this.holds(file) && !this.#held.get(file)?.capture.bytes?.length;
  }

  /** `age` is how long the file is known to have been as it is. */
  offer(capture: Capture, age = 0): void {
    const held = this.#held.get(capture.path);
    let since = performance.now();
    if (held && sameBytes(held.capture.bytes, capture.bytes) && capture.bytes?.length !== 0) {
      const { seenAt, byClaude } = held.capture;
      if (capture.bytes) held.capture = { ...capture, seenAt, byClaude: capture.byClaude || byClaude };
      return;
    }
    if (held?.capture.signature === capture.signature && sameBytes(held.capture.bytes, capture.bytes)) return;
    if (held && wasUnfinished(held, capture)) {
      clearTimeout(held.timer);
      this.#held.delete(capture.path);
      if (held.capture.bytes?.length) since = held.since;
    } else this.release(capture.path);

    const wait = (capture.bytes?.length ? SETTLE_MS : SETTLE_EMPTY_MS) - age;
    if (wait <= 0) return this.#listener.settled(capture);
    const timer = setTimeout(() => {
      this.#listener.recheck(capture.path);
      if (this.#held.get(capture.path)?.timer === timer) this.release(capture.path);
    }, wait);
    this.#held.set(capture.path, { capture, since, timer });
  }

  release(file: string): void {
    const held = this.#held.get(file);
    if (!held) return;
    clearTimeout(held.timer);
    this.#held.delete(file);
    this.#listener.settled(held.capture);
  }

  /** What is held was the start of a file that is not to be kept. */
  drop(file: string): void {
    clearTimeout(this.#held.get(file)?.timer);
    this.#held.delete(file);
  }

  /** Lets go of text before stopping. What may be half a write is left for the next start to find. */
  flush(): void {
    for (const [file, { capture, timer }] of this.#held) {
      clearTimeout(timer);
      if (capture.bytes?.length) this.release(file);
    }
    this.#held.clear();
  }

  /** How long until all that is held now has been let go. */
  get longestWait(): number {
    const waits = Array.from(this.#held.values(), ({ capture }) => capture.bytes?.length);
    if (waits.length === 0) return 0;
    return waits.every(Boolean) ? SETTLE_MS : SETTLE_EMPTY_MS;
  }
}

function sameBytes(a: Uint8Array | null, b: Uint8Array | null): boolean {
  return a && b ? Buffer.compare(a, b) === 0 : a === b;
}

function wasUnfinished({ capture: earlier, since }: Held, later: Capture): boolean {
  if (!earlier.bytes) return true;
  const lived = performance.now() - since;
  if (earlier.bytes.length === 0 && lived < SHORTEST_LIFE_MS) return true;
  // A file that was renamed in is whole, however it starts: appending is the commonest edit.
  if (!later.bytes || earlier.inode !== later.inode || lived > LONGEST_HOLD_MS) return false;
  return sameBytes(earlier.bytes, later.bytes.subarray(0, earlier.bytes.length));
}
