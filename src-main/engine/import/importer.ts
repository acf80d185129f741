/** Imports, one at a time, and keeps imported history with the projects that it belongs to. */
import { setImmediate as breathe, setTimeout as sleep } from 'node:timers/promises';
import type { Imported, Progress } from '../../../src-shared/domain/backup.ts';
import { importedComputers } from '../../history/imported-computers.ts';
import type { ChosenMatch } from '../../history/imported-computers.ts';
import { Refusal } from '../../system/refusal.ts';
import type { Engine } from '../engine.ts';
import type { ForeignHistory } from './foreign-history.ts';
import type { Steps } from './merge.ts';
import { hasArrivals } from './placing.ts';
import { importSteps, rematchSteps } from './steps.ts';

const SLICE_MS = { watching: 15, alone: 250 };

const STOPPED = new Refusal('Stillkept is quitting. Import again to bring over the rest.');

interface Owner {
  readonly watching: boolean;
  /** Progress was made, or imported history has moved. */
  onChange?(): void;
}

export class Importer {
  readonly #engine: Engine;
  readonly #owner: Owner;
  #queue: Promise<unknown> = Promise.resolve();
  #isStopped = false;
  #seenRevision = -1;

  constructor(engine: Engine, owner: Owner) {
    this.#engine = engine;
    this.#owner = owner;
  }

  report(progress: Progress | null): void {
    this.#engine.importProgress = progress;
    this.#owner.onChange?.();
  }

  take(histories: readonly ForeignHistory[], matches: readonly ChosenMatch[]): Promise<Imported> {
    return this.#run(
      importSteps(this.#engine, histories, { matches, onProgress: (progress) => this.report(progress) }),
    );
  }

  async correct(match: ChosenMatch): Promise<void> {
    await this.#run(rematchSteps(this.#engine, [match]));
    this.#owner.onChange?.();
  }

  /** Moves the history of the projects that have appeared. It costs one read if nothing was ever imported. */
  async followArrivals(): Promise<void> {
    if (this.#isStopped || this.#engine.history.isReadOnly || !this.#mayHaveArrivals()) return;
    try {
      if ((await this.#run(rematchSteps(this.#engine, []))) > 0) this.#owner.onChange?.();
    } catch (error) {
      if (error !== STOPPED) throw error;
    }
  }

  /** A command beside the watcher may have matched projects. True if one was new to this process. */
  learnMatchedFolders(): boolean {
    const { history, locations } = this.#engine;
    const { revision } = locations;
    for (const { projects } of importedComputers(history.memos))
      for (const { to } of projects) if (to !== null && !locations.folders.all.has(to)) locations.addFolder(to);
    return locations.revision !== revision;
  }

  stop(): void {
    this.#isStopped = true;
  }

  /** A Cowork account or a subfolder can wait with no project of its own, and shows as a change of the locations. */
  #mayHaveArrivals(): boolean {
    const { history, locations } = this.#engine;
    const computers = importedComputers(history.memos);
    if (computers.length === 0) return false;
    const hasNewPlaces = this.#seenRevision !== locations.revision;
    this.#seenRevision = locations.revision;
    if (hasNewPlaces && history.imports.waiting().length > 0) return true;
    return computers.some((known) => hasArrivals(this.#engine, known));
  }

  #run<Result>(steps: Steps<Result>): Promise<Result> {
    const result = this.#queue.then(() => this.#inTransactions(steps));
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #inTransactions<Result>(steps: Steps<Result>): Promise<Result> {
    const { watching } = this.#owner;
    for (;;) {
      if (this.#isStopped) throw STOPPED;
      const start = performance.now();
      const step = this.#engine.history.transaction(() => runFor(steps, watching ? SLICE_MS.watching : SLICE_MS.alone));
      if (step.done) return step.value;
      // A watcher that finds the history busy only tries now and then, so it is left free for half of the time.
      await (watching ? sleep(performance.now() - start) : breathe());
    }
  }
}

function runFor<Result>(steps: Steps<Result>, ms: number): IteratorResult<void, Result> {
  const end = performance.now() + ms;
  let step = steps.next();
  while (!step.done && performance.now() < end) step = steps.next();
  return step;
}
