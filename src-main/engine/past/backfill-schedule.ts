/** When a watcher rebuilds the past by itself: at its start, after time that it missed, and when it keeps more files. */
import type { Layout } from '../../claude/layout.ts';
import type { Engine } from '../engine.ts';
import type { Timers } from '../timers.ts';
import type { Backfill } from './backfill.ts';

const DELAY_MS = 200;

export class BackfillSchedule {
  readonly #engine: Engine;
  readonly #backfill: Backfill;
  readonly #timers: Timers;
  readonly #scanned: () => Promise<boolean>;
  /** What the latest pass began with. */
  #covered: { readonly layout: Layout; readonly run: number } | null = null;

  /** `scanned` resolves when every known place has been scanned; to false if the watcher has stopped meanwhile. */
  constructor(engine: Engine, backfill: Backfill, timers: Timers, scanned: () => Promise<boolean>) {
    this.#engine = engine;
    this.#backfill = backfill;
    this.#timers = timers;
    this.#scanned = scanned;
  }

  consider(): void {
    if (!this.#backfill.isOn) this.#covered = null;
    if (this.#isDue) this.#timers.after('backfill', DELAY_MS, () => this.#run());
  }

  get #isDue(): boolean {
    if (this.#backfill.progress.state !== 'idle' || this.#engine.storageFault) return false;
    return this.#hasMissedTime || this.#covered?.layout !== this.#engine.locations.layout;
  }

  get #hasMissedTime(): boolean {
    return this.#covered?.run !== this.#engine.history.runs.latest;
  }

  async #run(): Promise<void> {
    if (!(await this.#scanned()) || !this.#isDue) return;
    const { locations, history } = this.#engine;
    const withGrown = this.#hasMissedTime;
    this.#covered = { layout: locations.layout, run: history.runs.latest };
    await this.#backfill.run({ isWatching: true, withGrown }).catch((error: unknown) => {
      this.#engine.noteStorageFault(error);
      this.#covered = null;
    });
  }
}
