/** A copy of the history as it is at one moment, in one file that needs no log. Run it off the engine's thread. */
import fs from 'node:fs';
import { backup } from 'node:sqlite';
import type { DatabaseSync } from 'node:sqlite';
import { Refusal } from '../system/refusal.ts';
import { firstValue, openForReading, withSqlite } from './connection.ts';
import { sqliteUri } from './sqlite-uri.ts';

const PAGES_IN_STEP = 256;
/** The two bytes of SQLite's header that say whether a file has a log: https://sqlite.org/fileformat.html */
const LOG_FLAGS_AT = 18;
const NO_LOG = Uint8Array.of(1, 1);

/** The topic and key of a memo that counts up before and after each forgetting. */
export const ERASURES = ['backup', 'erasures'] as const;
/** Those of the memo with the id that a history gets at its first backup. */
export const COMPUTER = ['backup', 'computer'] as const;

export interface SnapshotFacts {
  readonly format: number;
  readonly versions: number;
  /** The highest id that a version ever had. */
  readonly lastVersion: number;
  readonly erasures: number;
}

/** The copy would have held what was just forgotten, and kept the history from being cleaned of it. */
export class Overtaken extends Error {}

function erasuresIn(sqlite: DatabaseSync): number {
  return Number(sqlite.prepare('SELECT value FROM memos WHERE topic = ? AND key = ?').get(...ERASURES)?.value ?? 0);
}

function factsOf(sqlite: DatabaseSync): SnapshotFacts {
  return {
    format: Number(firstValue(sqlite, 'PRAGMA user_version')),
    versions: Number(firstValue(sqlite, 'SELECT count(*) FROM versions')),
    lastVersion: Number(firstValue(sqlite, "SELECT seq FROM sqlite_sequence WHERE name = 'versions'") ?? 0),
    erasures: erasuresIn(sqlite),
  };
}

/** Nobody else has the copy open, and a network disk may have no locks. */
function unlocked(file: string, parameter: 'nolock' | 'immutable'): string {
  return sqliteUri(file, `${parameter}=1`);
}

async function closing<Open extends { close(): unknown }, Result>(
  open: Open,
  work: (open: Open) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(open);
  } finally {
    await open.close();
  }
}

/** `target` is an empty file. `onProgress` gets the share that is done, and may throw to stop. */
export async function takeSnapshot(
  history: string,
  target: string,
  onProgress: (share: number) => void,
): Promise<SnapshotFacts> {
  return closing(openForReading(history).sqlite, (sqlite) =>
    closing(openForReading(history).sqlite, async (latest) =>
      closing(await fs.promises.open(target, 'r+'), (copy) => copyPages({ sqlite, latest, copy }, target, onProgress)),
    ),
  );
}

async function copyPages(
  { sqlite, latest, copy }: { sqlite: DatabaseSync; latest: DatabaseSync; copy: fs.promises.FileHandle },
  target: string,
  onProgress: (share: number) => void,
): Promise<SnapshotFacts> {
  // One read from start to end. It holds up no writer, and without it each write would start the copy again.
  sqlite.exec('BEGIN');
  const facts = factsOf(sqlite);
  // Syncing as it goes leaves no long sync for the end, behind which a new version's commit would wait.
  let syncing: Promise<unknown> | null = null;
  const syncMeanwhile = (): void => {
    // SQLite syncs last, and reports what fails.
    syncing ??= Promise.allSettled([copy.datasync()]).then(() => (syncing = null));
  };
  await backup(sqlite, unlocked(target, 'nolock'), {
    rate: PAGES_IN_STEP,
    progress: ({ totalPages, remainingPages }) => {
      if (erasuresIn(latest) !== facts.erasures) throw new Overtaken();
      syncMeanwhile();
      onProgress(1 - remainingPages / totalPages);
    },
  });
  await copy.write(NO_LOG, 0, NO_LOG.length, LOG_FLAGS_AT);
  return facts;
}

/** Reads every page back. A damaged history fails here too, and so never replaces a sound backup. */
export function checkSnapshot(file: string, expected: SnapshotFacts): void {
  const isSound = withSqlite(
    unlocked(file, 'immutable'),
    { readOnly: true },
    (sqlite) =>
      firstValue(sqlite, 'PRAGMA quick_check(1)') === 'ok' &&
      JSON.stringify(factsOf(sqlite)) === JSON.stringify(expected),
  );
  if (!isSound) throw new Refusal('the copy did not verify, so that disk or the history is damaged');
}
