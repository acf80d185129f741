/** Named timers, of which each name runs once at a time. */
export class Timers {
  readonly #waiting = new Map<string, NodeJS.Timeout>();
  readonly #onError: (error: unknown) => void;
  #stopped = false;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  has(name: string): boolean {
    return this.#waiting.has(name);
  }

  /** Runs `work` once, unless it is already waiting to. */
  after(name: string, delay: number, work: () => unknown): void {
    if (this.#stopped || this.has(name)) return;
    const run = (): void => {
      this.#waiting.delete(name);
      Promise.try(work).catch(this.#onError);
    };
    this.#waiting.set(name, setTimeout(run, delay));
  }

  /** The period starts when the work ends, however it ends. */
  every(name: string, period: number, work: () => unknown): void {
    this.after(name, period, () => Promise.try(work).finally(() => this.every(name, period, work)));
  }

  cancel(name: string): void {
    clearTimeout(this.#waiting.get(name));
    this.#waiting.delete(name);
  }

  stop(): void {
    this.#stopped = true;
    for (const name of this.#waiting.keys()) this.cancel(name);
  }
}
