/** The lines that wait for review: those that were learned or have come back, and were not kept. */
import type { LearnedLine } from '../../../src-shared/api/blame-methods.ts';
import type { Id, MemoryFile, Suspect } from '../../../src-shared/domain/model.ts';
import { isMarkdown, isTaskCopy, STORES } from '../../../src-shared/domain/stores.ts';
import { lineKey } from '../../../src-shared/text/lines.ts';
import type { History } from '../../history/history.ts';
import type { VersionRecord } from '../../history/versions.ts';
import type { Drop } from '../../repair/dropped-lessons.ts';
import { keptMarks } from './keeps.ts';

export interface Arrival {
  readonly version: Id;
  readonly at: number;
  readonly author: Suspect | null;
  readonly earlier: string | null;
  /** What is stored when the line is kept: its version and its place there, which tell nothing of its text. */
  readonly mark: string;
}

export interface FileArrivals {
  readonly file: MemoryFile;
  /** By the line's place in the file, from 0. */
  readonly lines: Map<number, Arrival>;
}

type Unmarked = Omit<Arrival, 'mark'> & { readonly key: string };

function holdsLessons(file: MemoryFile): boolean {
  const { isBeyondMemory, mayRepair } = STORES[file.store];
  return isMarkdown(file) && !isTaskCopy(file) && !isBeyondMemory && mayRepair;
}

export function arrivalsOf(
  history: History,
  learned: readonly LearnedLine[],
  drops: readonly Drop[],
  since: number,
): FileArrivals[] {
  const byFile = new Map<Id, { file: MemoryFile; lines: Map<number, Unmarked> }>();
  function add(file: MemoryFile, place: number, key: string, arrival: Omit<Arrival, 'mark'>): void {
    const lines = byFile.get(file.id)?.lines ?? new Map<number, Unmarked>();
    lines.set(place, { ...arrival, key });
    byFile.set(file.id, { file, lines });
  }

  const versions = new Set(learned.map(({ version }) => version));
  const byGit = new Set([...versions].filter((id) => history.versions.get(id).verdict === 'git'));
  for (const { file, number, line, version, at, author, arrival, earlier } of learned) {
    const key = lineKey(line);
    if (!key || arrival !== 'written' || byGit.has(version) || !holdsLessons(file)) continue;
    add(file, number - 1, key, { version, at: Date.parse(at), author, earlier: earlier[0]?.line ?? null });
  }
  // A line that returns keeps the date of its first arrival, so it is not among the learned ones as of now.
  for (const drop of drops) {
    const { file, keys } = drop;
    const now = history.docs.of(file.store, file.sha256);
    if (keys.isDisjointFrom(now.keys)) continue;
    now.all.forEach(({ key }, place) => {
      const version = keys.has(key) ? returnOf(history, drop, key) : undefined;
      if (!version || version.origin === 'own' || version.at < since) return;
      add(file, place, key, { version: version.id, at: version.at, author: version.author, earlier: null });
    });
  }

  const kept = keptMarks(history, since);
  return [...byFile.values()]
    .map(({ file, lines }) => ({
      file,
      lines: new Map(marked(history, file, lines).filter(([, { mark }]) => !kept.has(mark))),
    }))
    .filter(({ lines }) => lines.size > 0);
}

/** Equal lines of one version take its places in turn, so that each is kept by itself. */
function marked({ docs, versions }: History, file: MemoryFile, lines: Map<number, Unmarked>): [number, Arrival][] {
  const freePlaces = new Map<Id, Map<string, number[]>>();
  function takePlace(version: Id, key: string): number | undefined {
    let places = freePlaces.get(version);
    if (!places) {
      const { all } = docs.of(file.store, versions.get(version).sha256);
      places = Map.groupBy(all.keys(), (place) => all[place]?.key ?? '');
      freePlaces.set(version, places);
    }
    return places.get(key)?.shift();
  }
  return [...lines]
    .toSorted(([a], [b]) => a - b)
    .map(([place, { key, ...arrival }]) => {
      const mark = `${arrival.version}:${takePlace(arrival.version, key) ?? `~${place}`}`;
      return [place, { ...arrival, mark }];
    });
}

/** The version that last brought the line back after the drop. */
function returnOf({ versions, docs }: History, { file, at }: Drop, key: string): VersionRecord | undefined {
  let first: VersionRecord | undefined;
  let version: VersionRecord | undefined = versions.get(file.latest);
  while (version && version.at >= at && docs.of(file.store, version.sha256).keys.has(key)) {
    first = version;
    version = versions.previous(version);
  }
  return first;
}
