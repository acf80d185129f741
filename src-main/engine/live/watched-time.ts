/** Records when this process was watching, from which the timeline shows the gaps. */

import type { Id } from '../../../src-shared/domain/model.ts';
import type { Runs } from '../../history/runs.ts';

interface Stretch {
  /** Null until the disk has taken it. */
  id: Id | null;
  readonly from: number;
  to: number;
}

/** Ticks come at least twice as often, so one that comes this late means that the computer slept, or that its clock jumped. */
const MISSED_MS = 30_000;

export class WatchedTime {
  readonly #history: { readonly runs: Runs };
  #current: Stretch;
  #ended: Stretch[] = [];

  constructor(history: { readonly runs: Runs }, now: number) {
    this.#history = history;
    this.#current = { id: null, from: now, to: now };
  }

  /** True if time was missed since the last tick. */
  tick(now: number): boolean {
    const wasMissed = Math.abs(now - this.#current.to) > MISSED_MS;
    if (wasMissed) {
      this.#ended.push(this.#current);
      this.#current = { id: null, from: now, to: now };
    }
    this.#current.to = now;
    return wasMissed;
  }

  /** For time that was spent watching, though no tick came. */
  extendTo(now: number): void {
    this.#current.to = now;
  }

  save(): void {
    const { runs } = this.#history;
    for (const stretch of [...this.#ended, this.#current]) {
      if (stretch.id === null) stretch.id = runs.record(stretch.from, stretch.to);
      else runs.extend(stretch.id, stretch.to);
    }
    this.#ended = [];
  }
}
