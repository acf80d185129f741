/** Decides when a closed desktop app is worth an alert. */
import type { DesktopState } from '../../src-shared/model.ts';
import type { History } from '../history/history.ts';
import type { Presence } from './presence.ts';

const GRACE_MS = 5000;

export interface Surroundings {
  readonly history: History;
  readonly presence: Presence;
  readonly now: () => number;
  readonly usesCowork: () => boolean;
}

export class Lookout {
  readonly #around: Surroundings;
  #state: DesktopState | null = null;
  /** On the steady clock, so that a jump of the wall clock neither raises an alert nor delays one. */
  #goneSince: number | null = null;
  #resting = false;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  /** Apps close at logout, shutdown and sleep, and that is no news. */
  rest(resting: boolean): void {
    this.#resting = resting;
    this.#goneSince = null;
  }

  async check(): Promise<DesktopState> {
    const { history, presence, now, usesCowork } = this.#around;
    const overdue = this.#goneSince !== null && performance.now() - this.#goneSince >= GRACE_MS;
    const state = await presence.check({ thorough: overdue });
    if (state !== 'closed') this.#goneSince = null;
    else if (this.#state === 'running' && !this.#resting) this.#goneSince = performance.now();

    if (state === 'running' && this.#state !== 'running') {
      for (const { id } of history.incidents.openOfKind('desktop-closed'))
        history.incidents.close(id, 'resolved', now());
    } else if (overdue && this.#goneSince !== null) {
      this.#goneSince = null;
      const heading = {
        kind: 'desktop-closed',
        level: 'alert',
        rule: 'desktop-gone',
        suspects: [],
        details: {},
      } as const;
      if (usesCowork()) history.incidents.open(heading, now());
    }
    return (this.#state = state);
  }
}
