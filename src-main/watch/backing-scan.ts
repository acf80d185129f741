/** Finds what no event told of: a quick check of fixed size, and a whole walk seldom or after a sign of deafness. */

export interface Rhythm {
  readonly checkMs: number;
  readonly walkMs: number;
}

/** The promises are 30 s and 10 minutes, which include the looking itself. */
export const RHYTHM: Rhythm = { checkMs: 25_000, walkMs: 540_000 };

/** After a sign the walk waits for its cause to pass, and signs that keep coming do not keep the thread walking. */
const AFTER_SIGN_MS = 1000;
const BETWEEN_WALKS_MS = 10_000;
/** Neither inotify nor FSEvents is heard to overflow, but a full queue arrives as a flood. */
const FLOOD = { events: 500, withinMs: 2000 };

interface Steps {
  /** True if it found a sign of deafness. */
  check(): Promise<boolean>;
  walk(): Promise<void>;
}

export class BackingScan {
  readonly #rhythm: Rhythm;
  readonly #steps: Steps;
  #timer: NodeJS.Timeout | undefined;
  #checkAt = Infinity;
  #walkAt = Infinity;
  #walkedAt = -Infinity;
  #events = 0;
  #countedAt = -Infinity;
  #state: 'waiting' | 'looking' | 'stopped' = 'waiting';

  constructor(rhythm: Rhythm, steps: Steps) {
    this.#rhythm = rhythm;
    this.#steps = steps;
  }

  /** A whole walk is starting, for whatever reason. */
  noteWalk(): void {
    this.#walkedAt = performance.now();
    this.#walkAt = this.#walkedAt + this.#rhythm.walkMs;
    this.#checkAt = this.#walkedAt + this.#rhythm.checkMs;
    this.#schedule();
  }

  noteEvent(): void {
    if (++this.#events % FLOOD.events !== 0) return;
    if (performance.now() - this.#countedAt < FLOOD.withinMs) this.suspectDeafness();
    this.#countedAt = performance.now();
  }

  suspectDeafness(): void {
    const rest = Math.min(BETWEEN_WALKS_MS, this.#rhythm.checkMs);
    this.#walkAt = Math.min(this.#walkAt, Math.max(performance.now() + AFTER_SIGN_MS, this.#walkedAt + rest));
    this.#schedule();
  }

  stop(): void {
    this.#state = 'stopped';
    clearTimeout(this.#timer);
  }

  #schedule(): void {
    if (this.#state !== 'waiting') return;
    clearTimeout(this.#timer);
    const isWalkNext = this.#walkAt <= this.#checkAt;
    const delay = Math.min(this.#walkAt, this.#checkAt) - performance.now();
    this.#timer = setTimeout(() => void this.#look(isWalkNext), Math.max(0, delay));
  }

  async #look(isWalkDue: boolean): Promise<void> {
    this.#state = 'looking';
    this.#checkAt = performance.now() + this.#rhythm.checkMs;
    if (isWalkDue || (await this.#steps.check())) await this.#steps.walk();
    if (this.#state === 'looking') this.#state = 'waiting';
    this.#schedule();
  }
}
