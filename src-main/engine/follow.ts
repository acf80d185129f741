/** Makes a watcher's events from what it stores, for a process beside it. */
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { WatchEvent } from '../../src-shared/api/methods.ts';
import type { DesktopState, Id } from '../../src-shared/domain/model.ts';
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { History } from '../history/history.ts';
import { HISTORY_FILE } from '../history/schema.ts';
import { dataFolder } from '../system/data-folder.ts';
import type { Machine } from '../system/machine.ts';
import { conditionIn } from './engine.ts';
import { withEngine } from './one-shot.ts';

/** No event of the file system tells of a commit on every system. */
const LOOK_EVERY_MS = 250;
const VERSIONS_PER_LOOK = 5000;
/** A history that is being replaced or migrated cannot be read for a moment, which is not worth a word. */
const FAILURES_BEFORE_WARNING = 20;

/** What has been told so far. */
interface Cursor {
  readonly inode: number;
  readonly version: Id;
  readonly revision: number;
  readonly desktop: DesktopState | null;
}

interface News {
  readonly events: readonly WatchEvent[];
  readonly cursor: Cursor;
}

function inodeOf(folder: string): number {
  return fs.statSync(path.join(folder, HISTORY_FILE)).ino;
}

function readyEvent(history: History): WatchEvent {
  return { event: 'ready', files: history.files.countPresent() };
}

/** The history is open only for the moment, so that a watcher can migrate it or set it aside. */
function newsSince(told: Cursor, folder: string): News {
  const inode = inodeOf(folder);
  const history = new History(folder, { readOnly: true });
  try {
    const { revision } = history.incidents;
    const isNewHistory = inode !== told.inode || revision < told.revision;
    const from = isNewHistory ? { version: 0, revision: 0, desktop: null } : told;
    // Incidents are read first, so that the versions which they name are among those read next.
    const incidents = revision === from.revision ? [] : history.incidents.changedSince(from.revision);
    const versions = history.versions.after(from.version, VERSIONS_PER_LOOK);
    const hasCaughtUp = versions.length < VERSIONS_PER_LOOK;
    const desktop = conditionIn(history, 'desktop');
    const events: WatchEvent[] = [
      ...versions
        .filter(({ source }) => source === 'watched')
        .map(({ id, path: file, sha256 }) => ({ event: 'version' as const, id, path: file, sha256 })),
      ...(desktop === from.desktop ? [] : [{ event: 'desktop' as const, state: desktop }]),
      ...(hasCaughtUp ? incidents.map((incident) => ({ event: 'incident' as const, ...incident })) : []),
    ];
    const version = versions.at(-1)?.id ?? from.version;
    return { events, cursor: { inode, version, revision: hasCaughtUp ? revision : from.revision, desktop } };
  } finally {
    history.close();
  }
}

export async function* follow(
  machine: Machine,
  warn: (message: string) => void,
  signal: AbortSignal,
): AsyncGenerator<WatchEvent> {
  const folder = dataFolder(machine);
  const start = await withEngine(machine, ({ history }, { watching }) => {
    if (!watching) warn('Nothing is watching. Events will follow once “stillkept” or “stillkept watch” runs.');
    const { versions, incidents } = history;
    const cursor: Cursor = {
      inode: inodeOf(folder),
      version: versions.lastStored,
      revision: incidents.revision,
      desktop: null,
    };
    return { cursor, ready: readyEvent(history) };
  });
  yield start.ready;

  let { cursor } = start;
  let failures = 0;
  while (!signal.aborted) {
    try {
      const news = newsSince(cursor, folder);
      cursor = news.cursor;
      failures = 0;
      yield* news.events;
    } catch (error) {
      failures++;
      if (failures === FAILURES_BEFORE_WARNING) warn(`The history cannot be read just now: ${messageOf(error)}`);
    }
    await sleep(LOOK_EVERY_MS);
  }
}
