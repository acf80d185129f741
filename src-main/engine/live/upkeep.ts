/** The work that can wait: rebuilding the past, building the search index, thinning the history, and backing it up. */

import type { Engine } from '../engine.ts';
import { BackfillSchedule } from '../past/backfill-schedule.ts';
import { Backfill } from '../past/backfill.ts';
import { thin } from '../storage.ts';
import type { Timers } from '../timers.ts';

/** The search index is built in slices, a moment after the versions, so that it never delays an alert. */
const INDEX_DELAY_MS = 3000;
const INDEX_SLICE_MS = 30;
/** With more versions to do, as on a first launch in a very large home, it takes a twentieth of a core to the end. */
const LONG_BACKLOG = 5000;
const GENTLE_PAUSE_MS = 20 * INDEX_SLICE_MS;
const THIN_DELAY_MS = 3000;
const THIN_SLICE_MS = 30;
const FIRST_BACKUP_LOOK_MS = 3000;
const BACKUP_LOOK_MS = 15_000;

interface Owner {
  isJudging(): boolean;
  /** Resolves when every known place has been scanned; to false if the watcher has stopped meanwhile. */
  scanned(): Promise<boolean>;
  onChange(): void;
}

export class Upkeep {
  readonly backfill: Backfill;
  readonly #schedule: BackfillSchedule;
  readonly #engine: Engine;
  readonly #timers: Timers;
  readonly #owner: Owner;
  #isGentle = false;

  constructor(engine: Engine, timers: Timers, owner: Owner) {
    this.#engine = engine;
    this.#timers = timers;
    this.#owner = owner;
    this.backfill = new Backfill(engine, () => {
      this.indexSoon();
      owner.onChange();
    });
    this.#schedule = new BackfillSchedule(engine, this.backfill, timers, () => owner.scanned());
  }

  backfillIfDue(): void {
    this.#schedule.consider();
  }

  /** Call it when the history may have grown, or its cap changed. */
  thinSoon(): void {
    this.#timers.after('thin', THIN_DELAY_MS, () => this.#thin());
  }

  keepBackedUp(delay = FIRST_BACKUP_LOOK_MS): void {
    this.#timers.after('backup', delay, () =>
      this.#engine.backups.runIfDue().finally(() => this.keepBackedUp(BACKUP_LOOK_MS)),
    );
  }

  indexSoon(): void {
    this.#timers.after('index', INDEX_DELAY_MS, () => this.#index());
  }

  #index(): void {
    const { search } = this.#engine.history;
    if (this.#owner.isJudging() || this.backfill.progress.state === 'running') this.indexSoon();
    else if (search.catchUp(INDEX_SLICE_MS) && !search.words.isBehind) {
      this.#isGentle = false;
      this.thinSoon();
    } else {
      this.#isGentle ||= search.backlog > LONG_BACKLOG;
      this.#timers.after('index', this.#isGentle ? GENTLE_PAUSE_MS : INDEX_SLICE_MS, () => this.#index());
    }
  }

  #thin(): void {
    if (!thin(this.#engine, THIN_SLICE_MS)) return;
    this.#timers.after('thin-on', 2 * THIN_SLICE_MS, () => this.#thin());
    this.#owner.onChange();
  }
}
