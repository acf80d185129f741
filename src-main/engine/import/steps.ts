/** What an import and a corrected match do, step by step. */
import type { Imported, LeftOut, Progress, ProjectMatch } from '../../../src-shared/domain/backup.ts';
import {
  chosenMatches,
  importedComputers,
  knownComputer,
  noteComputer,
  noteMatches,
} from '../../history/imported-computers.ts';
import type { ChosenMatch, ImportedComputer } from '../../history/imported-computers.ts';
import { WAITING } from '../../history/imports.ts';
import type { ImportedFile } from '../../history/imports.ts';
import type { Engine } from '../engine.ts';
import type { ForeignFile, ForeignHistory, ForeignVersion } from './foreign-history.ts';
import { eraserFor } from './forgotten-texts.ts';
import { Merge } from './merge.ts';
import type { Destination, Source, Steps } from './merge.ts';
import { destinationsOf, leftOutOf, placeForeign, placeImported } from './placing.ts';
import type { Placed, Placing } from './placing.ts';

interface ImportOptions {
  readonly matches: readonly ChosenMatch[];
  onProgress?(progress: Progress): void;
  /** Enough to plan a set-up from, for a dry run. */
  readonly onlyLatest?: boolean;
}

/** What is counted of each file that has a place here. */
type FileWork = (source: Source, file: ForeignFile, placed: Placed) => Steps<number>;

export function* importSteps(
  engine: Engine,
  histories: readonly ForeignHistory[],
  options: ImportOptions,
): Steps<Imported> {
  const { history, machine } = engine;
  const all = withInherited(histories);
  const merge = new Merge(history, machine.now(), yield* eraserFor(history, all));
  const total = all.flatMap(({ files }) => files).reduce((sum, file) => sum + file.versionCount, 0);
  let done = 0;
  function* versionsOf(file: ForeignFile): Generator<ForeignVersion> {
    if (options.onlyLatest) return yield* file.head ? [file.head] : [];
    for (const version of file.versions()) {
      options.onProgress?.({ done: done++, total });
      yield version;
    }
  }
  yield* rematchSteps(engine, options.matches);
  return yield* eachFile(engine, histories, options.matches, { remembers: true }, function* (whole, file, placed) {
    const source = { ...whole, versions: () => versionsOf(file) };
    const entry = history.imports.find(source.old);
    const to = entry ? yield* follow(merge, entry, placed.to, { mayWait: false }) : placed.to;
    return yield* merge.take(source, to);
  });
}

/** What `importSteps` would answer. It writes nothing. */
export function countSteps(
  engine: Engine,
  histories: readonly ForeignHistory[],
  matches: readonly ChosenMatch[],
): Steps<Imported> {
  const { history, machine } = engine;
  const merge = new Merge(history, machine.now());
  return eachFile(engine, histories, matches, { remembers: false }, (source, _, placed) => {
    // What was imported before would move along, and is not new.
    const path = history.imports.find(source.old)?.path ?? placed.to.path;
    return merge.count(source, { ...placed.to, path });
  });
}

/**
 * Places the imported files anew, and returns how many have moved. A project keeps its match, unless one of the user's
 * `corrections` concerns it.
 */
export function* rematchSteps(engine: Engine, corrections: readonly ChosenMatch[]): Steps<number> {
  const { history, machine } = engine;
  const merge = new Merge(history, machine.now());
  let moved = 0;
  for (const known of importedComputers(history.memos)) {
    const entries = history.imports.all().filter(({ computer }) => computer === known.computer.id);
    const placing = placeImported(engine, known, entries, corrections);
    const projects = remember(engine, known, placing, corrections);
    const sentBack = new Set(projects.flatMap((project) => (isSentBack(engine, project) ? project.key : [])));
    const destinations = destinationsOf(engine, placing);
    for (const entry of entries) {
      const to = destinations.get(entry.oldPath)?.to;
      const now = to && (yield* follow(merge, entry, to, { mayWait: sentBack.has(entry.project ?? '') }));
      if (now && now.path !== entry.path) moved++;
    }
  }
  return moved;
}

function* eachFile(
  engine: Engine,
  histories: readonly ForeignHistory[],
  matches: readonly ChosenMatch[],
  { remembers }: { readonly remembers: boolean },
  work: FileWork,
): Steps<Imported> {
  const paths = new Set<string>();
  const projects = new Map<string, ProjectMatch>();
  const leftOut: LeftOut[] = [];
  let versions = 0;
  for (const foreign of withInherited(histories)) {
    const known = knownComputer(engine.history.memos, foreign.computer.id, foreign.origin);
    const placing = placeForeign(engine, foreign, known, matches);
    const computer = { ...identityOf(foreign, known), places: placing.places, projects: known?.projects ?? [] };
    const matched = remembers ? remember(engine, computer, placing, matches) : placing.projects;
    for (const project of matched) projects.set(project.key, project);
    leftOut.push(...foreign.skipped, ...leftOutOf(placing));
    const destinations = destinationsOf(engine, placing);
    for (const file of foreign.files) {
      const placed = destinations.get(file.path);
      if (!placed) continue;
      const source = sourceOf(computer, foreign, file, placed);
      const added = yield* work(source, file, { ...placed, to: destinationOf(engine, file, placed) });
      if (added > 0) paths.add(placed.to.path);
      versions += added;
    }
  }
  const computers = histories.map(({ computer }) => computer);
  const kind = histories[0]?.kind ?? 'backup';
  return { kind, computers, files: paths.size, versions, projects: [...projects.values()], leftOut };
}

/** What is second-hand comes first, so that a computer's own word is the last. */
function withInherited(histories: readonly ForeignHistory[]): ForeignHistory[] {
  return [...histories.flatMap(({ inherited }) => inherited ?? []), ...histories];
}

function identityOf(
  { computer, origin }: ForeignHistory,
  known: ImportedComputer | undefined,
): Pick<ImportedComputer, 'computer' | 'origin' | 'latestId'> {
  if (!known) return { computer, origin, latestId: computer.id };
  const latestId = computer.id === origin ? known.latestId : computer.id;
  return { computer: { ...computer, id: known.computer.id }, origin: known.origin, latestId };
}

function sourceOf(
  { computer }: ImportedComputer,
  foreign: ForeignHistory,
  file: ForeignFile,
  { project }: Placed,
): Source {
  const old = { computer: computer.id, oldPath: file.path, oldStore: file.store, project, mode: file.mode };
  return { old, head: file.head, versions: () => file.versions(), bytesOf: (hash) => foreign.bytesOf(hash) };
}

/** Returns where the file's history is now. A folder that is away for a while, as on a drive, keeps its history. */
function* follow(
  merge: Merge,
  entry: ImportedFile,
  to: Destination,
  { mayWait }: { readonly mayWait: boolean },
): Steps<Destination> {
  if (entry.path === to.path) return to;
  if (to.path.startsWith(WAITING) && !mayWait) return { ...to, path: entry.path };
  yield* merge.move(entry, to);
  return to;
}

function isSentBack({ history }: Engine, { from, to }: ProjectMatch): boolean {
  return to === null && chosenMatches(history.memos).some((chosen) => chosen.from === from && chosen.to === null);
}

/** A file of this very history does not wait, though its project's folder may be gone. */
function destinationOf({ history }: Engine, file: ForeignFile, { to, wouldLieAt }: Placed): Destination {
  if (to.path === wouldLieAt) return to;
  // A data folder's home is a guess, and a wrong one changes where the file would lie.
  const own = history.files.at(wouldLieAt) ?? history.files.at(file.path);
  if (!own) return to;
  for (const { at } of file.versions())
    if (history.versions.atTime(own.id, at).some(({ source }) => source !== 'import')) return { ...to, path: own.path };
  return to;
}

/** Stores the matches, and makes their folders known projects. Only the user sends a matched project back to wait. */
function remember(
  engine: Engine,
  known: ImportedComputer,
  placing: Placing,
  corrections: readonly ChosenMatch[],
): ProjectMatch[] {
  const { history, locations } = engine;
  noteMatches(history.memos, corrections);
  for (const folder of placing.folders) locations.addFolder(folder);
  const projects = new Map(known.projects.map((project) => [project.key, project]));
  for (const match of placing.projects) {
    const earlier = projects.get(match.key);
    if (match.to === null && earlier?.to && !isSentBack(engine, match)) continue;
    projects.set(match.key, { ...match, hasWaited: match.to === null || (earlier?.hasWaited ?? false) });
  }
  noteComputer(history.memos, { ...known, projects: [...projects.values()] });
  return [...projects.values()].map(publicMatch);
}

export function publicMatch({ key, name, from, to, by }: ProjectMatch): ProjectMatch {
  return { key, name, from, to, by };
}
