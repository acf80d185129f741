/** Brings a history of an older format up to date: copy it, change it in one transaction, verify it, drop the copy. */
import fs from 'node:fs';
import path from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import {
  configureForWriting,
  firstValue,
  formatOf,
  openForWriting,
  prepareForWriting,
  withSqlite,
} from './connection.ts';
import type { Connection } from './connection.ts';
import { UNITED_FILES } from './drive-letters.ts';
import { BUSY, isDamageError, resultCodeOf, StorageFault, storageFault } from './faults.ts';
import { FORMAT, HISTORY_FILE, MIGRATIONS } from './schema.ts';

/** For the copy, the log of a transaction that rewrites every row of `versions`, and the new indexes. */
const ROOM_IN_FILE_SIZES = 3;

/** Changes if a version is lost, or gets other bytes or another file. Two spellings of a path count as one file. */
const CONTENTS = `SELECT json_array(count(*), total(v.id), total(f.kept), total(at), total(unicode(sha256)),
  (SELECT count(*) FROM blobs), (SELECT total(head) FROM ${UNITED_FILES} WHERE id = kept))
  FROM versions v LEFT JOIN ${UNITED_FILES} f ON f.id = v.file_id`;

/** The copy lasts only until the migrated history is verified, but a kill can leave it behind. */
export function dropMigrationCopy(dataFolder: string): void {
  dropCopyOf(path.join(dataFolder, HISTORY_FILE));
}

export function setMigrationCopyAside(file: string, aside: string): void {
  if (fs.existsSync(copyOf(file))) fs.renameSync(copyOf(file), copyOf(aside));
}

/** Opens for writing, in the current format. It waits up to `waitMs` for others to close an older file. */
export function openMigrated(file: string, waitMs: number): Connection {
  // Whoever deleted the history did not mean it to come back.
  if (!fs.existsSync(file) && fs.existsSync(copyOf(file))) dropCopyOf(file);
  const connection = openForWriting(file);
  if (connection.format === FORMAT && !fs.existsSync(copyOf(file))) return connection;
  connection.sqlite.close();
  if (!withSqlite(file, { timeout: waitMs }, (sqlite) => migrateAlone(sqlite, file))) {
    putCopyBack(file);
    throw storageFault(path.dirname(file), 'its upgrade did not verify, and was taken back');
  }
  return openForWriting(file);
}

function copyOf(file: string): string {
  return `${file}.before-upgrade`;
}

function dropCopyOf(file: string): void {
  for (const suffix of ['-journal', '']) fs.rmSync(copyOf(file) + suffix, { force: true });
}

/** False if the result did not verify. After a kill it goes on from what the file's format shows to be done. */
function migrateAlone(sqlite: DatabaseSync, file: string): boolean {
  shutOthersOut(sqlite, file);
  configureForWriting(sqlite);
  const format = formatOf(sqlite, file);
  if (format < FORMAT) copyAndMigrate(sqlite, file, format);
  if (fs.existsSync(copyOf(file)) && !matchesCopy(sqlite, copyOf(file))) return false;
  dropCopyOf(file);
  return true;
}

/** Fails while any other process has the file open, such as an older watcher that would go on writing the old format. */
function shutOthersOut(sqlite: DatabaseSync, file: string): void {
  try {
    sqlite.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT');
  } catch (error) {
    if (resultCodeOf(error) !== BUSY) throw error;
    throw new StorageFault(
      `The history in ${path.dirname(file)} must be upgraded before this Stillkept can write to it, ` +
        'and another Stillkept, probably an older one, still has it open. Quit that one first.',
    );
  }
}

function copyAndMigrate(sqlite: DatabaseSync, file: string, format: number): void {
  dropCopyOf(file);
  requireRoom(file);
  try {
    prepareForWriting(copyOf(file));
    sqlite.prepare('VACUUM INTO ?').run(copyOf(file));
    sqlite.exec('BEGIN IMMEDIATE');
    for (const migration of MIGRATIONS.slice(format)) sqlite.exec(migration);
    sqlite.exec('PRAGMA incremental_vacuum');
    sqlite.exec(`PRAGMA user_version = ${FORMAT}`);
    sqlite.exec('COMMIT');
  } catch (error) {
    // Closing the connection rolls the transaction back.
    dropCopyOf(file);
    throw error;
  }
}

/** Asking first spares the user a disk that each attempt fills to the brim. */
function requireRoom(file: string): void {
  const { bavail, bsize } = fs.statfsSync(file);
  const needed = ROOM_IN_FILE_SIZES * fs.statSync(file).size;
  if (bavail * bsize >= needed) return;
  const cause = `its disk is too full to upgrade it, which needs ${Math.ceil(needed / 1e6)} MB for a moment`;
  throw storageFault(path.dirname(file), cause);
}

function matchesCopy(sqlite: DatabaseSync, copy: string): boolean {
  const expected = withSqlite(copy, { readOnly: true }, (old) => firstValue(old, CONTENTS));
  try {
    return firstValue(sqlite, 'PRAGMA quick_check(1)') === 'ok' && firstValue(sqlite, CONTENTS) === expected;
  } catch (error) {
    if (isDamageError(error)) return false;
    throw error;
  }
}

function putCopyBack(file: string): void {
  for (const suffix of ['-wal', '-shm']) fs.rmSync(file + suffix, { force: true });
  fs.renameSync(copyOf(file), file);
}
