/** One walk over the allow-list. It reads names and stats, never content. */
import fs from 'node:fs';
import path from 'node:path';
import { DEEPEST_FOLDER } from '../claude/layout.ts';
import { whyLeftOut } from '../claude/trust.ts';
import {
  ancestorsOf,
  causeOf,
  isFolder,
  isMissing,
  isWithin,
  realPathOf,
  signatureOf,
  statOrNull,
} from '../system/files.ts';
import { copyIn, hasSkills, isLongUntouched, sessionFoldersOf } from './dormancy.ts';
import type { Entry, Listings } from './listings.ts';
import { TreeBudget } from './tree-budget.ts';

/** Offering a pause costs about as much as a step. */
const STEPS_A_PAUSE = 8;

export interface Folder {
  readonly real: string;
  /** Changes when the folder is replaced by another of the same name, which ends the events of a watch. */
  readonly identity: string;
}

export interface Survey {
  /** Signatures by path; empty for what could not be looked at. */
  readonly files: Map<string, string>;
  /** Those of the files that are Cowork's shared memory. */
  readonly shared: Set<string>;
  readonly clues: Map<string, string>;
  /** The folders to listen to, by the path through which Claude reaches them. */
  readonly folders: Map<string, Folder>;
  /** Links to memory files, with their targets, whose folders are listened to as well. */
  readonly links: Map<string, string>;
  readonly problems: Map<string, string>;
  /** The folders that could not be listed, with their real paths. */
  readonly unreadable: Map<string, string>;
  /** Those of the files whose folders are not listened to. */
  readonly dormant: Set<string>;
}

export function identityOf({ dev, ino, birthtimeMs }: fs.Stats): string {
  return `${dev}:${ino}:${birthtimeMs}`;
}

/**
 * Surveys everything at or below `under`. It pauses often, so that the caller can let events through.
 * `listen` is given each folder before anything in it is looked at, and says whether it was unheard until then.
 */
export function* survey(
  listings: Listings,
  under: string | null,
  listen: (folder: Folder) => boolean = () => false,
): Generator<void, Survey> {
  const found: Survey = {
    files: new Map(),
    shared: new Set(),
    clues: new Map(),
    folders: new Map(),
    links: new Map(),
    problems: new Map(),
    unreadable: new Map(),
    dormant: new Set(),
  };
  const entered = new Set<string>();
  const quietSessions = new Set<string>();
  const { layout } = listings;
  const anchors = new Set(
    layout.anchors.map((anchor) => anchor.path).filter((each) => !under || isWithin(under, each)),
  );
  let steps = 0;

  const listenTo = (folder: string, real: string, stats = statOrNull(real)): void => {
    if (!stats) return;
    const heard = { real, identity: identityOf(stats) };
    found.folders.set(folder, heard);
    if (listen(heard)) listings.forget(folder);
  };
  const awaitArrival = (missing: string): void => {
    const nearest = ancestorsOf(missing).find((folder) => found.folders.has(folder) || isFolder(folder));
    if (!nearest || found.folders.has(nearest)) return;
    listenTo(nearest, realPathOf(nearest));
    // A nearer folder may have arrived just before the watch.
    if (found.folders.has(nearest)) awaitArrival(missing);
  };

  const leaveDormant = (session: string): boolean => {
    const copy = copyIn(session);
    const stats = statOrNull(copy, { follow: false });
    if (!isLongUntouched(stats) || hasSkills(session)) return false;
    found.files.set(copy, signatureOf(stats));
    found.dormant.add(copy);
    return true;
  };

  const note = (entry: Entry): void => {
    const { file, role } = entry;
    if (!role) return;
    const stats = entry.dormantAs ? null : statOrNull(file);
    const signature = entry.dormantAs ?? (stats ? signatureOf(stats) : '');
    (role === 'memory' ? found.files : found.clues).set(file, signature);
    if (entry.isAlsoClue) found.clues.set(file, signature);
    if (entry.isShared) found.shared.add(file);
    if ((role === 'record' || role === 'transcript') && isLongUntouched(stats)) entry.dormantAs = signature;
    if (role === 'record' && entry.dormantAs) for (const each of sessionFoldersOf(file)) quietSessions.add(each);
  };

  const noteUnreadable = (folder: string, real: string, error: unknown): void => {
    found.problems.set(folder, unreadableFolder(error));
    found.unreadable.set(folder, real);
  };

  const isLeftOut = (file: string, real: string, isAFolder: boolean): boolean => {
    const problem = whyLeftOut(layout, { file, real, isFolder: isAFolder });
    // An import of a file that does not exist leaves nothing out.
    if (problem && statOrNull(file, { follow: false })) found.problems.set(problem.path, problem.message);
    return problem !== null;
  };

  function* visit(entry: Entry, knownReal: string | null, outerBudget: TreeBudget | null): Generator<void> {
    const { file, type, role, leadsOn, isInTree } = entry;
    const isLink = type === 'link';
    const real = knownReal && !isLink ? knownReal : realPathOf(file);
    const isAFolder = isLink ? isFolder(file) : type === 'folder';
    const mayEnter = isAFolder && leadsOn;
    if ((mayEnter || entry.isConfined) && isLeftOut(file, real, mayEnter)) return;
    if (isLink && mayEnter && ancestorsOf(file).some((folder) => isWithin(real, realPathOf(folder)))) {
      found.problems.set(file, 'This link leads back to a folder above it, so it is not followed.');
      return;
    }
    const budget = outerBudget ?? (mayEnter && isInTree ? new TreeBudget(layout, file) : null);
    if ((mayEnter || (isLink && role)) && budget && !budget.visit(real, { isFolder: mayEnter })) {
      found.problems.set(
        budget.top,
        'Many links in this folder lead to the same place, so only the first are followed.',
      );
      return;
    }
    // A link to a file that is not memory is of no interest. A dangling one may become a folder.
    if (isLink && (isAFolder || role || !statOrNull(file))) {
      found.links.set(file, real);
      awaitArrival(real);
    }
    if (mayEnter) {
      if (isLink || !quietSessions.has(file) || !leaveDormant(file)) yield* enter(file, real, budget);
    } else if (isAFolder && isInTree && !role) {
      found.problems.set(file, `This folder is not watched, because it is more than ${DEEPEST_FOLDER} folders deep.`);
    } else note(entry);
  }

  function* enter(folder: string, real: string, budget: TreeBudget | null): Generator<void> {
    if (entered.has(folder)) return;
    entered.add(folder);
    const stats = statOrNull(real);
    listenTo(folder, real, stats);
    let entries: readonly Entry[];
    try {
      entries = yield* listings.of(folder, stats);
    } catch (error) {
      found.folders.delete(folder);
      if (!isMissing(error)) noteUnreadable(folder, real, error);
      return;
    }
    // Folders come last, so a session's record has said by then whether its folder needs entering.
    for (const entry of entries) {
      // An anchor is walked by itself, so that it does not depend on the budget of a folder above it.
      if (anchors.has(entry.file)) continue;
      if (budget && !budget.spend()) {
        found.problems.set(budget.top, budget.message);
        return;
      }
      if (entry.type === 'other' && !entry.isConfined) note(entry);
      else yield* visit(entry, real === folder ? entry.file : path.join(real, path.basename(entry.file)), budget);
      if (++steps % STEPS_A_PAUSE === 0) yield;
    }
  }

  for (const start of under ? new Set([under, ...anchors]) : anchors) {
    if (entered.has(start)) continue;
    let stats = statOrNull(start, { follow: false });
    if (anchors.has(start) && !stats?.isDirectory()) {
      awaitArrival(start);
      stats = statOrNull(start, { follow: false });
    }
    const entry = stats && listings.entryOf(start, stats);
    if (entry) yield* visit(entry, null, null);
    else if (!stats && isForbidden(start)) noteUnreadable(start, start, { code: 'EACCES' });
    if (!entered.has(start) && anchors.has(start)) awaitArrival(start);
    yield;
  }
  if (under === null) listings.keepOnly(entered);
  return found;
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
