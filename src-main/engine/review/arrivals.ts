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
  const byFile = new Map<Id, FileArrivals>();
  const placesByVersion = new Map<Id, ReadonlyMap<string, number>>();
  function placeIn(version: Id, { store }: MemoryFile, key: string): number | undefined {
    const places =
      placesByVersion.get(version) ??
      new Map(history.docs.of(store, history.versions.get(version).sha256).all.map((line, place) => [line.key, place]));
    placesByVersion.set(version, places);
    return places.get(key);
  }
  function add(file: MemoryFile, place: number, key: string, arrival: Omit<Arrival, 'mark'>): void {
    const lines = byFile.get(file.id)?.lines ?? new Map<number, Arrival>();
    const mark = `${arrival.version}:${placeIn(arrival.version, file, key) ?? `~${place}`}`;
    lines.set(place, { ...arrival, mark });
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
  for (const { lines } of byFile.values()) {
    for (const [place, { mark }] of lines) if (kept.has(mark)) lines.delete(place);
  }
  return [...byFile.values()].filter(({ lines }) => lines.size > 0);
}

/** The first version after the drop that holds the line again. */
function returnOf({ versions, docs }: History, { file, at }: Drop, key: string): VersionRecord | undefined {
  let version = versions.around(file.id, at).later;
  while (version && (version.at < at || !docs.of(file.store, version.sha256).keys.has(key))) {
    version = versions.next(version);
  }
  return version;
}
