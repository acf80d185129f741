/** Rebuilds the past from transcripts, one pass at a time. See docs/past.md. */
import type { Backfilled, BackfillProgress } from '../../../src-shared/api/past-methods.ts';
import { Refusal } from '../../system/refusal.ts';
import type { Engine } from '../engine.ts';
import { Pass } from './pass.ts';
import type { PassOptions } from './pass.ts';

const NOTHING = { done: 0, total: 0, versions: 0, files: 0, incidents: 0 };

export class Backfill {
  readonly #engine: Engine;
  readonly #onProgress: () => void;
  #latest: Pass | undefined;
  #running: Promise<Backfilled> | null = null;
  #isStopped = false;

  /** `onProgress` is also called when a pass has ended. */
  constructor(engine: Engine, onProgress: () => void = () => undefined) {
    this.#engine = engine;
    this.#onProgress = onProgress;
  }

  /** A broken settings file may be one that turns it off. */
  get isOn(): boolean {
    return this.#engine.settings.current.rebuildPast && this.#engine.settings.problems.length === 0;
  }

  get progress(): BackfillProgress {
    return { ...(this.#latest?.progress ?? NOTHING), state: this.#state };
  }

  /** Follows a pass that is under way, which may have listed the transcripts before the latest was written. */
  async run(options: PassOptions): Promise<Backfilled> {
    while (this.#running) await this.#running.catch(() => undefined);
    this.#refuseIfOff();
    this.#isStopped = false;
    this.#running = this.#pass(options).finally(() => {
      this.#running = null;
      this.#onProgress();
    });
    return this.#running;
  }

  /** Resolves once nothing more is written. */
  async stop(): Promise<void> {
    while (this.#running) {
      this.#isStopped = true;
      await this.#running.catch(() => undefined);
    }
  }

  get #state(): BackfillProgress['state'] {
    if (!this.isOn) return 'off';
    if (this.#running) return 'running';
    return this.#isStopped ? 'stopped' : 'idle';
  }

  #refuseIfOff(): void {
    if (this.isOn) return;
    const [problem] = this.#engine.settings.problems;
    if (problem) throw new Refusal(`No record of a session was read. ${problem.path}: ${problem.message}`);
    throw new Refusal(
      'Rebuilding the past is turned off, so no record of a session was read. Turn it on in Settings, or set “rebuildPast” to true.',
    );
  }

  async #pass(options: PassOptions): Promise<Backfilled> {
    const isOver = (): boolean => this.#isStopped || !this.isOn;
    const pass = new Pass(this.#engine, options, { isOver, onProgress: this.#onProgress });
    this.#latest = pass;
    await pass.run();
    const { versions, files, incidents } = pass.progress;
    return { versions, files, incidents };
  }
}
