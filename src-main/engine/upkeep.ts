/** The work that can wait: building the search index, and thinning the history to its cap. */

import type { Engine } from './engine.ts';
import { thin } from './storage.ts';
import type { Timers } from './timers.ts';

/** The search index is built in slices, a moment after the versions, so that it never delays an alert. */
const INDEX_DELAY_MS = 3000;
const INDEX_SLICE_MS = 30;
const THIN_CHECK_MS = 5000;
const THIN_SLICE_MS = 30;

interface Owner {
  isJudging(): boolean;
  onThinned(): void;
}

export class Upkeep {
  readonly #engine: Engine;
  readonly #timers: Timers;
  readonly #owner: Owner;

  constructor(engine: Engine, timers: Timers, owner: Owner) {
    this.#engine = engine;
    this.#timers = timers;
    this.#owner = owner;
  }

  start(): void {
    this.indexSoon();
    this.#timers.every('thin', THIN_CHECK_MS, () => this.#thin());
  }

  indexSoon(): void {
    this.#timers.after('index', INDEX_DELAY_MS, () => this.#index());
  }

  #index(): void {
    if (this.#owner.isJudging()) this.indexSoon();
    else if (!this.#engine.history.search.catchUp(INDEX_SLICE_MS))
      this.#timers.after('index', INDEX_SLICE_MS, () => this.#index());
  }

  #thin(): void {
    if (!thin(this.#engine, THIN_SLICE_MS)) return;
    this.#timers.after('thin-on', 2 * THIN_SLICE_MS, () => this.#thin());
    this.#owner.onThinned();
  }
}
