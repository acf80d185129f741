/** Runs the guard's repairs while watching. What it may repair is decided in repair/guard.ts. */

import type { Id } from '../../../src-shared/domain/model.ts';
import { claimForGuard, planGuard } from '../../repair/guard.ts';
import type { Plan } from '../../repair/plan.ts';
import type { Engine } from '../engine.ts';

interface Owner {
  isStopped(): boolean;
  operate(plan: () => Plan): Promise<unknown>;
  onConcluded(): void;
}

export class Guard {
  readonly #engine: Engine;
  readonly #owner: Owner;

  constructor(engine: Engine, owner: Owner) {
    this.#engine = engine;
    this.#owner = owner;
  }

  /** Takes up the repairs that the last run left unfinished. */
  resume(): void {
    for (const { id, details } of this.#engine.history.incidents.allOpen())
      if (details.guard === 'healing') this.consider(id);
  }

  /** A pause stops new repairs, but not one that has begun. */
  consider(incident: Id): void {
    const { incidents } = this.#engine.history;
    if (this.#owner.isStopped()) return;
    if (this.#engine.pausedUntil && incidents.get(incident).details.guard !== 'healing') return;
    if (claimForGuard(this.#engine, incident) !== 'healing') return;
    this.#owner
      .operate(() => planGuard(this.#engine, incident))
      .then(
        () => this.#conclude(incident, 'healed'),
        () => this.#conclude(incident, 'failed'),
      );
  }

  #conclude(incident: Id, guard: 'healed' | 'failed'): void {
    if (this.#owner.isStopped()) return;
    const { incidents } = this.#engine.history;
    if (incidents.get(incident).details.guard === 'healing') incidents.annotate(incident, { guard });
    this.#owner.onConcluded();
  }
}
