/** One pass over the transcripts that are due, in slices. It may end anywhere, since only what is stored counts as read. */
import { setImmediate as breathe, setTimeout as sleep } from 'node:timers/promises';
import type { BackfillProgress } from '../../../src-shared/api/past-methods.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import { readPast } from '../../claude/past/read-past.ts';
import type { Sighting } from '../../claude/past/sighting.ts';
import { reportFailure, writeEach } from '../../incidents/failures.ts';
import { noticeAlreadyLost } from '../../incidents/past/already-lost.ts';
import { inSlices } from '../../system/slices.ts';
import type { Work } from '../../system/slices.ts';
import type { Engine } from '../engine.ts';
import { ReadingList } from './reading-list.ts';
import type { Transcript } from './reading-list.ts';
import { SightingStore } from './sighting-store.ts';
import type { Stored } from './sighting-store.ts';

const SLICE_MS = 15;
/** With a watcher, a live version may be waiting for the end of a transaction. */
const BATCHES = {
  watching: { entries: 16, bytes: 2 ** 17, fillMs: 250 },
  alone: { entries: 1024, bytes: 2 ** 22, fillMs: 2000 },
};
/** Lets a watcher in another process get at the history between two transactions. */
const BATCH_PAUSE_MS = 2;
const MOST_PATHS_HELD = 50_000;
const VERDICT_WAIT_MS = 5000;
/** The files whose new past has not yet been searched for losses. */
const UNCHECKED = 'unchecked-past';

export interface PassOptions {
  /** A watcher runs, in any process. */
  readonly isWatching: boolean;
  /** Transcripts that were read, and have grown since, are read again. */
  readonly withGrown: boolean;
}

interface Owner {
  isOver(): boolean;
  onProgress(): void;
}

/** What one transaction stores at most. */
interface BatchLimits {
  readonly entries: number;
  readonly bytes: number;
  /** A commit costs more than a slice of reading, so a batch may fill for this long. */
  readonly fillMs: number;
}

/** Something to write, in its turn. */
interface Entry {
  readonly path: string;
  readonly size: number;
  readonly write: () => Stored[];
}

export class Pass {
  readonly #engine: Engine;
  readonly #owner: Owner;
  readonly #options: PassOptions;
  readonly #list: ReadingList;
  readonly #store: SightingStore;
  readonly #waiting: Entry[] = [];
  readonly #files = new Set<Id>();
  /** Every session of a project names the same source files. One that comes to be kept is found by the next pass. */
  readonly #notKept = new Set<string>();
  /** By the id of a write, when the oldest transcript that has it was made. */
  readonly #oldestWith = new Map<string, number>();
  readonly #counts = { done: 0, total: 0, versions: 0, incidents: 0 };

  constructor(engine: Engine, options: PassOptions, owner: Owner) {
    this.#engine = engine;
    this.#owner = owner;
    this.#options = options;
    this.#list = new ReadingList(engine);
    this.#store = new SightingStore(engine, options.isWatching);
  }

  get progress(): Omit<BackfillProgress, 'state'> {
    return { ...this.#counts, files: this.#files.size };
  }

  get #batch(): BatchLimits {
    return this.#options.isWatching ? BATCHES.watching : BATCHES.alone;
  }

  get #isBatchFull(): boolean {
    const bytes = this.#waiting.reduce((sum, { size }) => sum + size, 0);
    return this.#waiting.length >= this.#batch.entries || bytes >= this.#batch.bytes;
  }

  async run(): Promise<void> {
    const due = await inSlices(this.#list.due(this.#options), SLICE_MS);
    this.#counts.total = due.length;
    let sliceEnd = 0;
    let storeAt = 0;
    for (const _ of this.#readAll(due)) {
      if (performance.now() < sliceEnd) continue;
      if (this.#isBatchFull || performance.now() >= storeAt) {
        await this.#storeWaiting();
        storeAt = performance.now() + this.#batch.fillMs;
      }
      await breathe();
      if (this.#owner.isOver()) return;
      sliceEnd = performance.now() + SLICE_MS;
    }
    await this.#storeWaiting();
    // Half a past would show losses that the other half explains.
    if (!this.#owner.isOver()) await this.#noticeLosses();
  }

  *#readAll(due: readonly Transcript[]): Work<void> {
    for (const transcript of due) {
      const passedOver = new Set<string>();
      try {
        yield* this.#read(transcript, passedOver);
      } catch (error) {
        reportFailure(this.#engine, transcript.path, 'read earlier versions out of this record of a session', error);
      }
      const write = (): Stored[] => {
        this.#list.noteRead(transcript, passedOver);
        return [];
      };
      this.#waiting.push({ path: transcript.path, size: 0, write });
      this.#counts.done++;
      yield;
    }
  }

  *#read({ path: transcript, createdAt }: Transcript, passedOver: Set<string>): Work<void> {
    const isKept = (file: string): boolean => {
      if (!this.#notKept.has(file) && this.#store.isKept(file)) return true;
      if (this.#notKept.size > MOST_PATHS_HELD) this.#notKept.clear();
      this.#notKept.add(file);
      passedOver.add(file);
      return false;
    };
    const latest = new Map<string, { readonly recorded: number; readonly at: number }>();
    const loaded: Sighting[] = [];
    for (const { sightings } of readPast({ transcript, isKept, platform: this.#engine.machine.platform })) {
      for (const sighting of sightings) {
        // Several states can fall in one millisecond. Each gets a time of its own, which keeps them in order.
        const last = latest.get(sighting.path);
        const at = last && sighting.at >= last.recorded - 1 ? Math.max(sighting.at, last.at + 1) : sighting.at;
        latest.set(sighting.path, { recorded: sighting.at, at });
        if (sighting.kind === 'loaded') loaded.push({ ...sighting, at });
        else this.#queue({ ...sighting, at }, { isOriginal: this.#isOriginal(sighting, createdAt) });
      }
      yield;
    }
    // Last, since a later record often shows the same text whole, and what was only loaded then adds no version.
    for (const sighting of loaded) this.#queue(sighting, { isOriginal: false });
  }

  /** A forked session repeats its parent's records under its own name. True for the parent's, if it is read second. */
  #isOriginal({ id, author }: Sighting, createdAt: number): boolean {
    if (!author) return false;
    const oldest = this.#oldestWith.get(id);
    this.#oldestWith.set(id, Math.min(createdAt, oldest ?? Infinity));
    return oldest !== undefined && createdAt < oldest;
  }

  #queue(sighting: Sighting, { isOriginal }: { readonly isOriginal: boolean }): void {
    const write = (): Stored[] => {
      const stored = this.#store.store(sighting, { isOriginal });
      for (const { file } of stored) this.#engine.history.memos.write(UNCHECKED, String(file), true);
      return stored;
    };
    this.#waiting.push({ path: sighting.path, size: sighting.bytes?.length ?? 0, write });
  }

  async #storeWaiting(): Promise<void> {
    while (this.#waiting.length > 0) {
      const batch = this.#takeBatch();
      await this.#waitForVerdicts(batch);
      if (this.#owner.isOver()) return;
      const stored = writeEach(
        this.#engine.history,
        batch,
        ({ write }) => write(),
        ({ path }, error) => reportFailure(this.#engine, path, 'rebuild an earlier version of this file', error),
      );
      for (const { file, versions } of stored) {
        this.#counts.versions += versions;
        if (versions > 0) this.#files.add(file);
      }
      this.#owner.onProgress();
      await (this.#options.isWatching ? sleep(BATCH_PAUSE_MS) : breathe());
    }
  }

  #takeBatch(): Entry[] {
    let bytes = 0;
    let count = 0;
    for (const { size } of this.#waiting.slice(0, this.#batch.entries)) {
      if (bytes > this.#batch.bytes) break;
      bytes += size;
      count++;
    }
    return this.#waiting.splice(0, count);
  }

  /** A change is judged against the version that it replaced, so nothing may come between the two until then. */
  async #waitForVerdicts(batch: readonly Entry[]): Promise<void> {
    const paths = new Set(batch.map(({ path }) => path));
    const isWaiting = (): boolean => this.#engine.history.versions.unjudged().some(({ path }) => paths.has(path));
    const deadline = performance.now() + VERDICT_WAIT_MS;
    while (!this.#owner.isOver() && isWaiting() && performance.now() < deadline) await sleep(SLICE_MS);
  }

  async #noticeLosses(): Promise<void> {
    const { history, machine } = this.#engine;
    const unchecked = history.memos.keys(UNCHECKED);
    if (unchecked.length === 0) return;
    const files = unchecked.map(Number).filter((file) => history.files.isWatched(file));
    try {
      this.#counts.incidents = await inSlices(noticeAlreadyLost(this.#engine, files), SLICE_MS);
    } catch (error) {
      reportFailure(this.#engine, history.thinning.file, 'look for what was lost before it watched', error);
    }
    history.transaction(() => {
      for (const key of unchecked) history.memos.delete(UNCHECKED, key);
      history.rebuilding.dropOldRepeats(machine.now());
    });
  }
}
