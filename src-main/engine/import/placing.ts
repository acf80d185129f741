/** Asks where another computer's files lie here, and names them as the history does. */
import path from 'node:path';
import type { LeftOut, ProjectMatch } from '../../../src-shared/domain/backup.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { completePlaces } from '../../claude/moving/complete-places.ts';
import { mapPaths } from '../../claude/moving/map-paths.ts';
import type { Mapping } from '../../claude/moving/map-paths.ts';
import { matchProjects } from '../../claude/moving/match-projects.ts';
import type { OldPlaces } from '../../claude/moving/old-places.ts';
import { namerFor, shortPath } from '../../claude/naming.ts';
import type { FileName } from '../../claude/naming.ts';
import { chosenMatches } from '../../history/imported-computers.ts';
import type { ChosenMatch, ImportedComputer } from '../../history/imported-computers.ts';
import { WAITING } from '../../history/imports.ts';
import type { ImportedFile } from '../../history/imports.ts';
import { isFolder } from '../../system/files.ts';
import type { Engine } from '../engine.ts';
import type { ForeignHistory } from './foreign-history.ts';
import type { Destination } from './merge.ts';

export interface Placing extends Mapping {
  readonly places: OldPlaces;
}

export interface Placed {
  readonly project: string | null;
  readonly to: Destination;
  /** Where it would lie if it did not wait. */
  readonly wouldLieAt: string;
}

export function placeForeign(
  engine: Engine,
  foreign: ForeignHistory,
  known: ImportedComputer | undefined,
  corrections: readonly ChosenMatch[],
): Placing {
  const places = completePlaces(foreign.places, foreign.files);
  const files = foreign.files.map((file) => ({
    path: file.path,
    store: file.store,
    text: () => textOf(file.head?.sha256 ? foreign.bytesOf(file.head.sha256) : null),
  }));
  const kept = keptMatches(known, corrections);
  const mapping = mapPaths({ places, files, map: pairsOf(engine, kept, corrections) }, engine);
  return { ...mapping, places, projects: asFirstMatched(mapping.projects, kept) };
}

export function placeImported(
  engine: Engine,
  known: ImportedComputer,
  entries: readonly ImportedFile[],
  corrections: readonly ChosenMatch[],
): Placing {
  const { blobs, versions } = engine.history;
  const { places } = known;
  const files = entries.map(({ oldPath, oldStore, last }) => ({
    path: oldPath,
    store: oldStore,
    text: () => textOf(last === null ? null : blobs.find(versions.get(last).sha256 ?? '')),
  }));
  const kept = keptMatches(known, corrections);
  const mapping = mapPaths({ places, files, map: pairsOf(engine, kept, corrections) }, engine);
  return { ...mapping, places, projects: asFirstMatched(mapping.projects, kept) };
}

/** Whether a project that waits has a folder here now. It looks at no file. */
export function hasArrivals(engine: Engine, known: ImportedComputer): boolean {
  const waiting = new Set(known.projects.flatMap(({ key, to }) => (to === null ? key : [])));
  if (waiting.size === 0) return false;
  const matched = matchProjects(known.places, pairsOf(engine, keptMatches(known, []), []), engine);
  return matched.some(({ match }) => match.to !== null && waiting.has(match.key));
}

export function leftOutOf({ destinations }: Mapping): LeftOut[] {
  return [...destinations].flatMap(([oldPath, to]) =>
    to.state === 'left-out' ? { path: oldPath, reason: to.reason } : [],
  );
}

/** By old path. Add the mapping's folders first, so that their files get their proper names. */
export function destinationsOf({ machine, locations, sessions }: Engine, mapping: Mapping): Map<string, Placed> {
  const namer = namerFor(machine, locations, sessions);
  const projects = new Map(mapping.projects.map((project) => [project.key, project]));
  const nameHere = (file: string): FileName => {
    const place = locations.layout.placeOf(file);
    return place ? namer(file, place) : { name: shortPath(file, machine.home), project: null };
  };
  const all = new Map<string, Placed>();
  for (const [oldPath, to] of mapping.destinations) {
    if (to.state === 'left-out') continue;
    const name = to.state === 'here' ? nameHere(to.path) : waitingName(to.path, projects.get(to.project ?? ''));
    const keptAt = to.state === 'here' ? to.path : WAITING + oldPath;
    all.set(oldPath, { project: to.project, wouldLieAt: to.path, to: { ...name, path: keptAt, store: to.store } });
  }
  return all;
}

function waitingName(file: string, project: ProjectMatch | undefined): FileName {
  const name = path.basename(file);
  if (!project) return { name, project: null };
  return { name, project: { key: WAITING + project.key, name: project.name, product: 'code', folder: null } };
}

function textOf(bytes: Uint8Array | null): string | null {
  return bytes && decode(bytes).text;
}

/** A match stands once it is made, so that a namesake which turns up later does not take the project's history. */
function keptMatches(known: ImportedComputer | undefined, corrections: readonly ChosenMatch[]): ProjectMatch[] {
  const isCorrected = ({ from }: ProjectMatch): boolean => corrections.some((each) => from.startsWith(each.from));
  return (known?.projects ?? []).filter((match) => match.to !== null && match.by !== 'user' && !isCorrected(match));
}

/** A match that was only found ends when its folder goes. Later pairs win. */
function pairsOf(
  { history, locations }: Engine,
  kept: readonly ProjectMatch[],
  corrections: readonly ChosenMatch[],
): ChosenMatch[] {
  const isUsable = ({ to }: ChosenMatch): boolean => to === null || locations.held.covers(to) || isFolder(to);
  return [...kept.filter(isUsable), ...chosenMatches(history.memos), ...corrections];
}

function asFirstMatched(projects: readonly ProjectMatch[], kept: readonly ProjectMatch[]): ProjectMatch[] {
  return projects.map((match) => ({
    ...match,
    by: kept.find(({ key, to }) => key === match.key && to === match.to)?.by ?? match.by,
  }));
}
