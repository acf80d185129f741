/** One walk over the allow-list. It reads names and stats, never content. */
import fs from 'node:fs';
import path from 'node:path';
import type { Layout } from '../claude/layout.ts';
import { ancestorsOf, causeOf, isFolder, isMissing, isWithin, realPathOf, signatureOf, statOrNull } from '../files.ts';
import { copyIn, isLongUntouched, sessionFoldersOf } from './dormancy.ts';

export interface Folder {
  readonly real: string;
  /** Changes when the folder is replaced by another of the same name, which leaves a watch deaf. */
  readonly identity: string;
}

export interface Survey {
  /** Signatures by path; empty for what could not be looked at. */
  readonly files: Map<string, string>;
  readonly clues: Map<string, string>;
  /** The folders to listen to, by the path through which Claude reaches them. */
  readonly folders: Map<string, Folder>;
  /** Links to memory files, with their targets, whose folders are listened to as well. */
  readonly links: Map<string, string>;
  readonly problems: Map<string, string>;
  /** Those of the files whose folders are not listened to. */
  readonly dormant: Set<string>;
}

/** Surveys everything at or below `under`. It pauses often, so that the caller can let events through. */
export function* survey(layout: Layout, under: string | null): Generator<void, Survey> {
  const found: Survey = {
    files: new Map(),
    clues: new Map(),
    folders: new Map(),
    links: new Map(),
    problems: new Map(),
    dormant: new Set(),
  };
  const entered = new Set<string>();
  const quietSessions = new Set<string>();

  const listenTo = (folder: string, real: string): void => {
    const stats = statOrNull(real);
    if (stats) found.folders.set(folder, { real, identity: [stats.dev, stats.ino, stats.birthtimeMs].join(':') });
  };
  const awaitArrival = (missing: string): void => {
    const nearest = ancestorsOf(missing).find((folder) => found.folders.has(folder) || isFolder(folder));
    if (nearest && !found.folders.has(nearest)) listenTo(nearest, realPathOf(nearest));
  };

  const leaveDormant = (session: string): boolean => {
    const copy = copyIn(session);
    const stats = statOrNull(copy, { follow: false });
    if (!isLongUntouched(stats)) return false;
    found.files.set(copy, signatureOf(stats));
    found.dormant.add(copy);
    return true;
  };

  function* visit(file: string, knownReal: string | null, entry: fs.Dirent | fs.Stats): Generator<void> {
    const { place, clue, leadsOn } = layout.sight(file);
    if (!place && !clue && !leadsOn) return;
    const isLink = entry.isSymbolicLink();
    const real = knownReal && !isLink ? knownReal : realPathOf(file);
    if (isLink) {
      found.links.set(file, real);
      awaitArrival(real);
    }
    if (leadsOn && (isLink ? isFolder(file) : entry.isDirectory())) {
      if (isLink && ancestorsOf(file).some((folder) => isWithin(real, realPathOf(folder)))) {
        found.links.delete(file);
        found.problems.set(file, 'This link leads back to a folder above it, so it is not followed.');
      } else if (isLink || !quietSessions.has(file) || !leaveDormant(file)) yield* enter(file, real);
    } else if (place || clue) {
      const stats = statOrNull(file);
      (place ? found.files : found.clues).set(file, stats ? signatureOf(stats) : '');
      if (clue === 'record' && isLongUntouched(stats))
        for (const each of sessionFoldersOf(file)) quietSessions.add(each);
    }
  }

  function* enter(folder: string, real: string): Generator<void> {
    if (entered.has(folder)) return;
    entered.add(folder);
    let entries: fs.Dirent[];
    try {
      entries = fs.readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      if (!isMissing(error)) found.problems.set(folder, unreadableFolder(error));
      return;
    }
    listenTo(folder, real);
    // Files first: a session's record says whether its folder needs entering.
    for (const entry of entries.sort((a, b) => Number(a.isDirectory()) - Number(b.isDirectory()))) {
      const file = inside(folder, entry.name);
      yield* visit(file, real === folder ? file : inside(real, entry.name), entry);
      yield;
    }
  }

  const anchors = new Set(
    layout.anchors.map((anchor) => anchor.path).filter((anchor) => !under || isWithin(under, anchor)),
  );
  for (const start of under ? new Set([under, ...anchors]) : anchors) {
    const entry = statOrNull(start, { follow: false });
    if (entry) yield* visit(start, null, entry);
    else if (isForbidden(start)) found.problems.set(start, unreadableFolder({ code: 'EACCES' }));
    if (!entered.has(start) && anchors.has(start)) awaitArrival(start);
    yield;
  }
  return found;
}

/** `path.join` would spend much of a scan on tidying paths that are tidy. */
function inside(folder: string, name: string): string {
  return folder.endsWith(path.sep) ? folder + name : folder + path.sep + name;
}

function isForbidden(file: string): boolean {
  try {
    fs.lstatSync(file, { throwIfNoEntry: false });
    return false;
  } catch (error) {
    return !isMissing(error);
  }
}

function unreadableFolder(error: unknown): string {
  const fix =
    process.platform === 'darwin'
      ? 'Allow Stillkept under System Settings > Privacy & Security > Files & Folders.'
      : 'Check who may read it.';
  return `This folder is not watched, because ${causeOf(error)}. ${fix}`;
}
