/** Takes each analyser through the stored versions from its own cursor, so that each fails, and resumes, alone. */

import type { Id } from '../../../src-shared/domain/model.ts';
import type { VersionRecord } from '../../history/versions.ts';
import { reportFailure, throwIfHistoryFailed } from '../../incidents/failures.ts';
import type { ProblemReporter } from '../../incidents/failures.ts';
import type { Work } from '../../system/slices.ts';
import type { Analyser } from './analysers.ts';

const TOPIC = 'analysis';
const KEY = 'progress';
const VERSIONS_AT_A_TIME = 200;
export const ANALYSIS_SLICE_MS = 10;

interface Progress {
  /** By analyser, the last version that it has dealt with. */
  readonly cursors: Record<string, Id>;
  /** A file that was written before this was found, not seen to change. Null during a first scan. */
  readonly watchingSince: number | null;
}

export class Analysis {
  readonly #owner: ProblemReporter;
  readonly #analysers: readonly Analyser[];
  readonly #cursors: Record<string, Id> = {};
  /** What an earlier process stored is analysed as that process would have. */
  readonly #earlier: { readonly upTo: Id; readonly watchingSince: number | null };
  #watchingSince: number | null = null;

  constructor(owner: ProblemReporter, analysers: readonly Analyser[]) {
    this.#owner = owner;
    this.#analysers = analysers;
    const saved = this.#saved;
    const newest = this.#newest;
    this.#earlier = { upTo: newest, watchingSince: saved?.watchingSince ?? null };
    // An analyser that is new to this history starts at its end.
    for (const { name } of analysers) this.#cursors[name] = Math.min(saved?.cursors[name] ?? newest, newest);
  }

  get isWatching(): boolean {
    return this.#watchingSince !== null;
  }

  /** Call it when a scan has ended. */
  noteWatching(now: number): void {
    this.#watchingSince ??= now;
  }

  /** Call it before versions are stored, or the next process could take them for an old history's. */
  prepareForVersions(): void {
    const saved = this.#saved;
    const hasCursors = this.#analysers.every(({ name }) => saved?.cursors[name] !== undefined);
    if (!hasCursors || saved?.watchingSince !== this.#watchingSince) this.#save(this.#cursors);
  }

  /** Analyses the versions that are stored by now. */
  *catchUp(): Work<void> {
    const newest = this.#newest;
    const isBehind = ({ name }: Analyser): boolean => (this.#cursors[name] ?? 0) < newest;
    if (!this.#analysers.some(isBehind)) return;
    for (const analyser of this.#analysers) {
      while (isBehind(analyser)) {
        const versions = this.#owner.history.versions.after(this.#cursors[analyser.name] ?? 0, VERSIONS_AT_A_TIME);
        const due = versions.filter(({ id }) => id <= newest);
        this.#cursors[analyser.name] = due.length > 0 ? this.#runSlice(analyser, due) : newest;
        yield;
      }
    }
    this.#save(this.#cursors);
  }

  /** Returns the last version that was dealt with, which is at least the first. */
  #runSlice(analyser: Analyser, versions: readonly VersionRecord[]): Id {
    const { history } = this.#owner;
    const end = performance.now() + ANALYSIS_SLICE_MS;
    const done: VersionRecord[] = [];
    const lastDone = (): Id => done.at(-1)?.id ?? 0;
    try {
      history.transaction(() => {
        const { revision } = history.incidents;
        for (const version of versions) {
          // A version that was put into the past is no news.
          if (version.source === 'watched') analyser.analyse(version, { mayAlert: this.#wasSeenToChange(version) });
          done.push(version);
          if (performance.now() > end) break;
        }
        // Nothing is told twice. Other work may be repeated, which spares most slices a write to the disk.
        if (history.incidents.revision !== revision) this.#save({ ...this.#cursors, [analyser.name]: lastDone() });
      });
      return lastDone();
    } catch (error) {
      throwIfHistoryFailed(error);
      const failed = versions[done.length];
      if (!failed) throw error;
      // The versions before it were rolled back with it. It comes first in the next slice.
      if (done.length > 0) return this.#runSlice(analyser, done);
      history.transaction(() => {
        reportFailure(this.#owner, failed.path, analyser.task, error);
        this.#save({ ...this.#cursors, [analyser.name]: failed.id });
      });
      return failed.id;
    }
  }

  #wasSeenToChange({ id, origin, changedAt }: VersionRecord): boolean {
    if (origin !== 'first') return origin === 'change';
    const since = id <= this.#earlier.upTo ? this.#earlier.watchingSince : this.#watchingSince;
    return since !== null && changedAt > since;
  }

  get #newest(): Id {
    return this.#owner.history.versions.lastStored;
  }

  get #saved(): Progress | undefined {
    return this.#owner.history.memos.read(TOPIC, KEY) as Progress | undefined;
  }

  #save(cursors: Progress['cursors']): void {
    this.#owner.history.memos.write(TOPIC, KEY, { cursors, watchingSince: this.#watchingSince } satisfies Progress);
  }
}
