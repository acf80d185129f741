/** What a watcher reports besides new versions. Every start reports it anew, so this queue need not outlive a kill. */

import type { Id } from '../../../src-shared/domain/model.ts';
import type { Attribution } from '../../incidents/attribution.ts';
import { reportFailure } from '../../incidents/failures.ts';
import { resolveIfLinked } from '../../incidents/resolve.ts';
import type { Work } from '../../system/slices.ts';
import type { Engine } from '../engine.ts';
import { learnLocationsFrom } from './analysers.ts';
import { ANALYSIS_SLICE_MS } from './analysis.ts';

export class Clues {
  readonly #engine: Engine;
  readonly #attribution: Attribution;
  /** Transcripts, task records and settings, and memory files that were read again and found unchanged. */
  readonly #waiting = new Set<string>();

  constructor(engine: Engine, attribution: Attribution) {
    this.#engine = engine;
    this.#attribution = attribution;
  }

  get areWaiting(): boolean {
    return this.#waiting.size > 0;
  }

  /** True if each is a transcript whose project is known already. */
  canWait(files: readonly string[]): boolean {
    return files.every((file) => this.#engine.sessions.transcripts.folderOf(file) !== null);
  }

  add(files: readonly string[]): void {
    for (const file of files) this.#waiting.add(file);
  }

  *readAll(): Work<void> {
    yield* this.#readEach([...this.#waiting]);
  }

  /** A verdict on Cowork's shared file names the task, and waits for nothing else. */
  *readTaskRecords(): Work<void> {
    const { layout } = this.#engine.locations;
    yield* this.#readEach([...this.#waiting].filter((file) => layout.sight(file).clue === 'record'));
  }

  *#readEach(files: readonly string[]): Work<void> {
    const queue = files.toReversed();
    while (queue.length > 0) {
      const end = performance.now() + ANALYSIS_SLICE_MS;
      const read: string[] = [];
      this.#engine.history.transaction(() => {
        for (let file = queue.pop(); file !== undefined; file = queue.pop()) {
          this.#read(file);
          read.push(file);
          if (performance.now() > end) break;
        }
      });
      for (const file of read) this.#waiting.delete(file);
      yield;
    }
  }

  #read(file: string): void {
    const { locations, history } = this.#engine;
    try {
      const { clue } = locations.layout.sight(file);
      if (clue === 'transcript') this.#attribution.add(locations.learnTranscript(file));
      else if (clue) locations.learn(file, clue);
      const unchanged = history.files.at(file);
      if (unchanged) this.#lookAgain(unchanged.id);
    } catch (error) {
      reportFailure(this.#engine, file, 'learn from this file', error);
    }
  }

  /** A link that is put back need not change the file's bytes, and then brings no version. */
  #lookAgain(file: Id): void {
    learnLocationsFrom(this.#engine, file);
    resolveIfLinked(this.#engine, file);
  }
}
