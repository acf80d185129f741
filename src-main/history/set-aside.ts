/** A damaged database is never deleted or repaired in place: it is renamed, and a new one is made of what can be read. */
import fs from 'node:fs';
import path from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import type { Problem } from '../../src-shared/domain/model.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { causeOf, statOrNull } from '../system/files.ts';
import { Refusal } from '../system/refusal.ts';
import { BUSY_TIMEOUT_MS, firstValue, withSqlite } from './connection.ts';
import { isDamageError, isMarked, resultCodeOf, unmark } from './faults.ts';
import { setMigrationCopyAside } from './migration.ts';
import { JSON_COLUMNS, salvage } from './salvage.ts';
import { FORMAT, HISTORY_FILE } from './schema.ts';

/** Up to this size a watcher checks every page as it starts. Damage in a larger one shows when it is read. */
const QUICKLY_CHECKED = 8 * 2 ** 20;
const SQL_ERROR = 1;

type Check = 'header' | 'pages' | 'all';

function passes(db: DatabaseSync, file: string, check: Check): boolean {
  const first = (sql: string): unknown => firstValue(db, sql);
  const format = Number(first('PRAGMA user_version'));
  // A newer format is not ours to judge.
  if (format > FORMAT) return true;
  if (isMarked(file, 'damaged')) return false;
  first('SELECT count(*) FROM sqlite_schema');
  if (check === 'header' || format === 0) return true;
  if (first(`PRAGMA ${check === 'all' ? 'integrity_check' : 'quick_check'}(1)`) !== 'ok') return false;
  const garbled = ([table, column]: readonly string[]): unknown =>
    first(`SELECT 1 FROM ${table} WHERE NOT json_valid(${column})`);
  return check === 'pages' || !JSON_COLUMNS.some(garbled);
}

function isSound(file: string, check: Check): boolean {
  try {
    // Read-only, so that closing it neither merges nor removes a damaged log.
    return withSqlite(file, { readOnly: true, timeout: BUSY_TIMEOUT_MS }, (db) => passes(db, file, check));
  } catch (error) {
    // Anything else, such as a full disk, is reported when the database is opened for use.
    return !isDamageError(error) && resultCodeOf(error) !== SQL_ERROR;
  }
}

/** The log goes first, so that no new history meets it. It comes back if Windows will not let go of the database. */
function moveAside(file: string, aside: string): void {
  setMigrationCopyAside(file, aside);
  const hasLog = fs.existsSync(`${file}-wal`);
  if (hasLog) fs.renameSync(`${file}-wal`, `${aside}-wal`);
  try {
    fs.rmSync(`${file}-shm`, { force: true });
    fs.renameSync(file, aside);
  } catch (error) {
    if (hasLog) fs.renameSync(`${aside}-wal`, `${file}-wal`);
    throw error;
  }
}

/** The caller holds the `work` lock, and no watcher runs. Returns what the user must be told. */
export function setAsideIfDamaged(folder: string, now: number, { closely }: { readonly closely: boolean }): Problem[] {
  const file = path.join(folder, HISTORY_FILE);
  const size = statOrNull(file)?.size;
  const check = isMarked(file, 'suspect') ? 'all' : closely && (size ?? 0) <= QUICKLY_CHECKED ? 'pages' : 'header';
  if (!size || isSound(file, check)) {
    unmark(file);
    return [];
  }

  const fresh = path.join(folder, 'salvaged.db');
  const saved = salvage(file, fresh);
  const aside = path.join(folder, `history.damaged-${new Date(now).toISOString().replaceAll(':', '-')}.db`);
  try {
    moveAside(file, aside);
  } catch (error) {
    fs.rmSync(fresh, { force: true });
    throw new Refusal(
      `The history in ${file} is damaged, and cannot be set aside, because ${causeOf(error)}. Try again in a moment.`,
    );
  }
  if (saved) fs.renameSync(fresh, file);
  unmark(file);
  const result = saved ? `${count(saved, 'version')} could be salvaged` : 'None of it could be read';
  const message = `The history was damaged, and has been set aside here. ${result}, and your memory files were not touched. Delete this file when you no longer need it.`;
  return [{ path: aside, message }];
}
