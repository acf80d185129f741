/** Where the lines of a version came from, across files, and what can honestly be said of that. */
import type { Wording } from '../../../src-shared/api/blame-methods.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import { lineKey } from '../../../src-shared/text/lines.ts';
import type { Line } from '../../../src-shared/text/lines.ts';
import { iso } from '../../history/database.ts';
import type { History } from '../../history/history.ts';
import type { VersionRecord } from '../../history/versions.ts';
import type { Work } from '../../system/slices.ts';
import { FilePast } from './file-past.ts';
import { FirstSight } from './first-sight.ts';
import { LineMatching } from './line-matching.ts';
import { OtherFiles } from './other-files.ts';
import { MOST_WORDINGS } from './trace.ts';
import type { Entry, Trail } from './trace.ts';
import { trailsInFile } from './trail-cache.ts';

/** A line is followed through so many files. */
const MOST_MOVES = 12;

interface VersionFacts {
  readonly version: VersionRecord;
  readonly at: string;
  /** Versions just before it may have been dropped, and its lines may be theirs. */
  readonly followsGap: boolean;
  isCreation?: boolean;
}

/** It remembers what it has read, so make a new one for each answer. */
export class Origins {
  readonly #history: History;
  readonly #since: number;
  readonly #otherFiles: OtherFiles;
  readonly #firstSight: FirstSight;
  readonly #facts = new Map<Id, VersionFacts>();
  readonly #trails = new Map<Id, readonly Trail[]>();

  /** Of what came before `since`, it tells only that it was already there. */
  constructor(history: History, since = -Infinity) {
    this.#history = history;
    this.#since = since;
    this.#otherFiles = new OtherFiles(history);
    this.#firstSight = new FirstSight(history, since);
  }

  /** One trail for each of the version's lines. */
  *trailsOf(version: VersionRecord, moves = 0): Work<readonly Trail[]> {
    const known = this.#trails.get(version.id);
    if (known) return known;
    const trails = [...(yield* trailsInFile(this.#history, version, this.#since))];
    // Set before it is complete, since two files may have swapped lines.
    this.#trails.set(version.id, trails);
    if (moves === MOST_MOVES) return trails;
    const byArrival = Map.groupBy(trails.keys(), (place) => trails[place]?.at(-1)?.version ?? 0);
    for (const [id, places] of byArrival) {
      const arrival = this.#factsOf(id).version;
      if (arrival.place >= this.#since) yield* this.#followToOtherFiles(arrival, places, trails, moves);
    }
    return trails;
  }

  /** Whether somebody other than Stillkept brought this wording here, within the time that is asked about. */
  isNews(entry: Entry): boolean {
    const { version } = this.#factsOf(entry.version);
    const isMadeHere = version.origin !== 'own' && version.source !== 'import';
    return version.at >= this.#since && isMadeHere && this.#arrivedWithVersion(entry);
  }

  wordingOf(entry: Entry): Wording {
    const { version, at, followsGap } = this.#factsOf(entry.version);
    const wording = { line: entry.text, version: version.id, at };
    if (version.origin === 'own' && entry.before !== 'unknown')
      return { ...wording, author: null, arrival: 'in-stillkept' };
    if (followsGap || !this.#arrivedWithVersion(entry)) return { ...wording, author: null, arrival: 'already-there' };
    return { ...wording, author: version.author, arrival: 'written' };
  }

  /** Lengthens the trails at `places`, which all end at `arrival`. */
  *#followToOtherFiles(arrival: VersionRecord, places: readonly number[], trails: Trail[], moves: number): Work<void> {
    const open = new Map(places.map((place) => [place, trails[place]?.at(-1) as Entry]));
    const keys = new Set([...open.values()].map(({ text }) => lineKey(text)));
    keys.delete('');
    const isNewFile = [...open.values()].some((entry) => entry.before === 'nothing' && this.#arrivedWithVersion(entry));
    if (keys.size === 0 && !isNewFile) return;
    const sources = yield* this.#otherFiles.sourcesOf(arrival, keys, { isNewFile });
    const lines = sources.length > 0 ? this.#linesOf(arrival) : [];
    for (const source of sources) {
      if (open.size === 0) return;
      const matching = new LineMatching(this.#linesOf(source.version), lines);
      const sourceTrails = yield* this.trailsOf(source.version, moves + 1);
      for (const [place, entry] of open) {
        const key = lines[entry.place]?.key ?? '';
        const hasMoved = !source.keys || source.keys.has(key) || (key === '' && entry.before === 'nothing');
        const earlier = hasMoved ? sourceTrails[matching.olderPlaceOf(entry.place) ?? -1] : undefined;
        if (!earlier?.[0] || this.#factsOf(earlier[0].version).version.place >= arrival.place) continue;
        trails[place] = [...(trails[place] ?? []).slice(0, -1), ...earlier].slice(0, MOST_WORDINGS);
        open.delete(place);
      }
    }
  }

  #linesOf(version: VersionRecord): readonly Line[] {
    return new FilePast(this.#history, version).linesAt(0) ?? [];
  }

  #arrivedWithVersion({ version, before }: Entry): boolean {
    if (before !== 'nothing') return before === 'absent';
    const facts = this.#factsOf(version);
    facts.isCreation ??= this.#firstSight.isCreation(facts.version);
    return facts.isCreation;
  }

  #factsOf(id: Id): VersionFacts {
    const known = this.#facts.get(id);
    if (known) return known;
    const version = this.#history.versions.get(id);
    const followsGap = version.at <= this.#history.horizons.lostUntil(version.path);
    const facts = { version, at: iso(version.at), followsGap };
    this.#facts.set(id, facts);
    return facts;
  }
}
