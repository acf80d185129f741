/** The versions of other files from which a version may have taken its lines. */
import path from 'node:path';
import type { Id } from '../../../src-shared/domain/model.ts';
import { without } from '../../../src-shared/text/lines.ts';
import type { Removal } from '../../history/arrivals.ts';
import type { History } from '../../history/history.ts';
import type { VersionRecord } from '../../history/versions.ts';
import { LOOK_BACK_MS } from '../../incidents/nearby-changes.ts';
import type { Work } from '../../system/slices.ts';

const MOST_REMOVALS = 2000;
/** Of the removals around a version, the nearest in time. */
const REMOVALS_READ = 50;
const MOST_TWINS = 5;

export interface Source {
  readonly version: VersionRecord;
  /** The lines that left it. Without them, the whole text was copied or renamed. */
  readonly keys?: ReadonlySet<string>;
}

/** It remembers what it has read, so make a new one for each answer. */
export class OtherFiles {
  readonly #history: History;
  readonly #removalsByPeriod = new Map<number, Map<Id | null, Removal[]>>();
  readonly #removed = new Map<Id, Source | null>();

  constructor(history: History) {
    this.#history = history;
  }

  /** The likeliest first. `keys` are those of the lines to account for. */
  *sourcesOf(version: VersionRecord, keys: ReadonlySet<string>, { isNewFile }: { isNewFile: boolean }): Work<Source[]> {
    const sources = [
      ...this.#broughtInto(version),
      ...this.#twinsOf(version, isNewFile),
      ...this.#relinkedInto(version, keys),
    ];
    for (const removal of this.#removalsAround(version)) {
      const source = this.#removedBy(removal.version);
      if (source?.keys && !keys.isDisjointFrom(source.keys)) sources.push(source);
      yield;
    }
    return sources;
  }

  #twinsOf(version: VersionRecord, isNewFile: boolean): Source[] {
    const { arrivals, versions, files } = this.#history;
    if (version.origin === 'change') return [];
    const isCopy = isNewFile && version.author === null;
    return arrivals
      .twinsOf(version, MOST_TWINS)
      .map((id) => ({ version: versions.get(id) }))
      .filter((twin) => isCopy || (files.get(twin.version.fileId).sha256 === null && version.author === null));
  }

  /** What a set-up took from other computers. */
  #broughtInto({ fileId, operation }: VersionRecord): Source[] {
    const { imports, versions } = this.#history;
    if (operation === null) return [];
    return imports
      .ofFile(fileId)
      .flatMap(({ id }) => imports.brought(id))
      .filter((brought) => brought.operation === operation)
      .map(({ version }) => ({ version: versions.get(version) }));
  }

  /** A relink joins an index with the one that is there, and does not record where it took it from. */
  #relinkedInto(version: VersionRecord, keys: ReadonlySet<string>): Source[] {
    const { operations, files, versions, docs } = this.#history;
    if (version.operation === null || operations.get(version.operation).kind !== 'relink') return [];
    const name = path.basename(version.path);
    const namesakes = files
      .inStores(({ holds }) => holds === 'notes')
      .filter((file) => file.id !== version.fileId && path.basename(file.path) === name);
    const ranked = namesakes.flatMap((file) => {
      const then = versions.asOf(file.id, version.at);
      const shared = keys.intersection(docs.of(file.store, then?.sha256 ?? null).keys).size;
      return then && shared > 0 ? [{ version: then, shared }] : [];
    });
    return ranked.toSorted((a, b) => b.shared - a.shared).slice(0, 1);
  }

  /** Text moves within a project, or between one and the files that hold for all. */
  #removalsAround({ at, fileId }: VersionRecord): Removal[] {
    const project = this.#history.files.get(fileId).project?.id ?? null;
    const period = Math.floor(at / LOOK_BACK_MS);
    const distance = (removal: Removal): number => Math.abs(removal.at - at);
    return [period - 1, period, period + 1]
      .map((each) => this.#removalsIn(each))
      .flatMap((groups) => (project === null ? [...groups.values()] : [groups.get(project), groups.get(null)]))
      .flatMap((removals) => removals ?? [])
      .filter((removal) => removal.file !== fileId && distance(removal) <= LOOK_BACK_MS)
      .toSorted((a, b) => distance(a) - distance(b))
      .slice(0, REMOVALS_READ);
  }

  #removalsIn(period: number): Map<Id | null, Removal[]> {
    const known = this.#removalsByPeriod.get(period);
    if (known) return known;
    const from = period * LOOK_BACK_MS;
    const removals = this.#history.arrivals.removalsBetween(from, from + LOOK_BACK_MS, MOST_REMOVALS);
    const byProject = Map.groupBy(removals, ({ project }) => project);
    this.#removalsByPeriod.set(period, byProject);
    return byProject;
  }

  #removedBy(id: Id): Source | null {
    const known = this.#removed.get(id);
    if (known !== undefined) return known;
    const { versions, files, docs } = this.#history;
    const after = versions.get(id);
    const before = versions.previous(after);
    const { store } = files.get(after.fileId);
    const gone = without(docs.of(store, before?.sha256 ?? null).lines, docs.of(store, after.sha256));
    const source = before ? { version: before, keys: new Set(gone.map(({ key }) => key)) } : null;
    this.#removed.set(id, source);
    return source;
  }
}
