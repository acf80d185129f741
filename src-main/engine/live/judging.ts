/** When the watcher gives its verdicts. */
import type { Id } from '../../../src-shared/domain/model.ts';
import { inSlices } from '../../system/slices.ts';
import type { Engine } from '../engine.ts';
import type { Intake } from '../storing/intake.ts';
import type { Timers } from '../timers.ts';

const JUDGE_PAUSE_MS = 30;
const JUDGE_SLICE_MS = 20;

interface Hooks {
  readonly onJudged: (incidents: Iterable<Id>) => void;
  readonly onFault: (error: unknown) => void;
}

export class Judging {
  readonly #engine: Engine;
  readonly #intake: Intake;
  readonly #timers: Timers;
  readonly #hooks: Hooks;
  #round: Promise<void> | null = null;

  constructor(engine: Engine, intake: Intake, timers: Timers, hooks: Hooks) {
    this.#engine = engine;
    this.#intake = intake;
    this.#timers = timers;
    this.#hooks = hooks;
  }

  /** The verdicts that are being given now, if any. */
  get round(): Promise<void> | null {
    return this.#round;
  }

  get isBusy(): boolean {
    return this.#round !== null || this.#timers.has('judge');
  }

  judgeUrgent(): void {
    this.#engine.tryStoring(() => this.#hooks.onJudged(this.#engine.scheduler.judgeUrgent()));
  }

  /** In slices, so that the verdicts on a burst of changes never hold up storing the next one. */
  judgeDue(): void {
    // A verdict names the author and weighs moves to new places, so it follows the analysers.
    this.#round ??= this.#intake
      .analyse()
      .then(() => inSlices(this.#engine.scheduler.judgeDue(), JUDGE_SLICE_MS))
      .finally(() => (this.#round = null))
      .then(({ incidents, nextInMs }) => {
        this.#timers.cancel('judge');
        if (nextInMs !== null) {
          const delay = nextInMs === 0 ? 0 : Math.max(nextInMs, JUDGE_PAUSE_MS);
          this.#timers.after('judge', delay, () => this.judgeDue());
        }
        this.#hooks.onJudged(incidents);
      })
      .catch((error: unknown) => this.#hooks.onFault(error));
  }
}
