/** Asks the desktop monitor as often as it wants to be asked, and tells when the desktop app comes or goes. */
import type { DesktopState } from '../../../src-shared/domain/model.ts';
import type { Engine } from '../engine.ts';
import type { Timers } from '../timers.ts';

interface Owner {
  isStopped(): boolean;
  /** A sleep must be noticed first, or an app that is still waking would count as closed. */
  beforeCheck(): void;
  afterCheck(): void;
  onState(state: DesktopState): void;
  onFault(error: unknown): void;
}

export class DesktopChecks {
  readonly #engine: Engine;
  readonly #timers: Timers;
  readonly #owner: Owner;
  #state: DesktopState | null = null;
  #isChecking = false;

  constructor(engine: Engine, timers: Timers, owner: Owner) {
    this.#engine = engine;
    this.#timers = timers;
    this.#owner = owner;
  }

  /** For the start, which must not wait for a process to be listed. */
  checkIfQuick(): Promise<void> {
    return this.#follow(() => this.#engine.desktopMonitor.checkIfQuick());
  }

  /** Each check sets the time of the next. Null is for a computer on which there is nothing to look for. */
  checkIn(delay: number | null): void {
    if (delay === null || this.#owner.isStopped() || this.#isChecking) return;
    this.#timers.after('desktop', delay, async () => {
      const { desktopMonitor } = this.#engine;
      this.#owner.beforeCheck();
      this.#isChecking = true;
      await this.#follow(() => desktopMonitor.check());
      this.#isChecking = false;
      this.checkIn(desktopMonitor.nextCheckInMs);
      if (!this.#owner.isStopped()) this.#owner.afterCheck();
    });
  }

  async #follow(check: () => Promise<DesktopState>): Promise<void> {
    try {
      const state = await check();
      if (state === this.#state || this.#owner.isStopped()) return;
      this.#engine.setCondition('desktop', state);
      this.#state = state;
      this.#owner.onState(state);
    } catch (error) {
      // The history may have been closed while processes were listed.
      if (!this.#owner.isStopped()) this.#owner.onFault(error);
    }
  }
}
