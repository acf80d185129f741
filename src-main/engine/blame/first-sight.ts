/** Whether a file's earliest version shows it being made, or only being found. */
import { STORES } from '../../../src-shared/domain/stores.ts';
import type { History } from '../../history/history.ts';
import type { VersionRecord } from '../../history/versions.ts';

/** A file's times run a little behind the clock. */
const CLOCK_TICK_MS = 10;

export class FirstSight {
  readonly #history: History;
  readonly #since: number;
  #startedAt: number | undefined;

  /** A file that was made before `since`, and before Stillkept first looked, counts as found. */
  constructor(history: History, since: number) {
    this.#since = since;
    this.#history = history;
  }

  isCreation(version: VersionRecord): boolean {
    const { files, horizons, runs, arrivals, rebuilding } = this.#history;
    if (version.origin === 'own') return true;
    if (horizons.lostUntil(version.path) > -Infinity) return false;
    // A transcript gives the text that a write replaced, so a write with nothing before it made the file.
    if (version.source !== 'watched') return version.author !== null;
    if (version.origin !== 'first') return false;

    const writtenAt = Math.min(version.modifiedAt, version.changedAt);
    this.#startedAt ??= runs.firstStartedAt;
    if (writtenAt <= this.#startedAt) return writtenAt >= this.#since && rebuilding.hasRecordedWrite(version);
    const file = files.get(version.fileId);
    const { holds, patterns } = STORES[file.store];
    if (holds === 'notes') return true;
    if (holds === 'files' || !arrivals.knewProjectBy(file, writtenAt + CLOCK_TICK_MS)) return false;
    // These come into view when something points at them, or are installed, however old their text is.
    const isFound = holds !== 'instructions' || 'imported' in patterns;
    return !isFound || version.author !== null;
  }
}
