/** The two ways to open the history's file: for writing, and for reading on a disk that takes no writes. */
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import type { DatabaseSyncOptions } from 'node:sqlite';
import { causeOf, statOrNull } from '../system/files.ts';
import { Refusal } from '../system/refusal.ts';
import { isStorageError, storageFault } from './faults.ts';
import { FORMAT, FORMAT_1_AS_2, MIGRATIONS } from './schema.ts';
import { sqliteUri } from './sqlite-uri.ts';

export const BUSY_TIMEOUT_MS = 20_000;

export interface Connection {
  readonly sqlite: DatabaseSync;
  /** The format of what is read, which may be older than `FORMAT`. */
  readonly format: number;
  /** It holds no lock, so another process may change the file under it. */
  readonly isUnlocked: boolean;
}

/** Closes the file whatever happens, since Windows cannot rename or delete an open one. */
export function withSqlite<Result>(
  file: string,
  options: DatabaseSyncOptions,
  work: (sqlite: DatabaseSync) => Result,
): Result {
  const sqlite = new DatabaseSync(file, options);
  try {
    return work(sqlite);
  } finally {
    sqlite.close();
  }
}

/** The first column of the first row. */
export function firstValue(sqlite: DatabaseSync, sql: string): unknown {
  return Object.values(sqlite.prepare(sql).get() ?? {})[0];
}

/** A newer format is refused. */
export function formatOf(sqlite: DatabaseSync, file: string): number {
  const format = Number(firstValue(sqlite, 'PRAGMA user_version'));
  if (format <= FORMAT) return format;
  throw new Refusal(
    `${file} was written by a newer Stillkept (format ${format}; this one reads up to ${FORMAT}). ` +
      'It was left untouched. Update Stillkept.',
  );
}

/** Creates the file if need be. SQLite gives its log the mode of the database, so a private file covers both. */
export function prepareForWriting(file: string): void {
  try {
    if (!fs.existsSync(file)) fs.writeFileSync(file, '', { mode: 0o600, flag: 'a' });
    // SQLite would open a read-only file without a word, and never try to write to it again.
    fs.accessSync(file, fs.constants.W_OK);
  } catch (error) {
    throw storageFault(path.dirname(file), causeOf(error));
  }
}

export function configureForWriting(sqlite: DatabaseSync): void {
  sqlite.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON');
  // On macOS a plain sync leaves a commit in the drive's cache. Other systems ignore this.
  sqlite.exec('PRAGMA fullfsync = ON');
  sqlite.exec('PRAGMA wal_autocheckpoint = 256; PRAGMA journal_size_limit = 4194304');
}

/** An empty file gets the current format; an older one is left as it is. */
export function openForWriting(file: string): Connection {
  prepareForWriting(file);
  const sqlite = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS });
  try {
    const format = formatOf(sqlite, file);
    if (format === 0) sqlite.exec('PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL');
    configureForWriting(sqlite);
    if (format === 0) sqlite.exec(`BEGIN IMMEDIATE; ${MIGRATIONS.join(';')}; PRAGMA user_version = ${FORMAT}; COMMIT`);
    return { sqlite, format: format || FORMAT, isUnlocked: false };
  } catch (error) {
    sqlite.close();
    throw error;
  }
}

/**
 * Even a reader needs room for the `-shm` file. Without room, SQLite can keep that index in memory if the file is there
 * at all, and can do without it if the log is empty: https://sqlite.org/wal.html#read_only_databases
 */
export function openForReading(file: string): Connection {
  if (!statOrNull(file)?.size) return emptyHistory();
  const isLogEmpty = !statOrNull(`${file}-wal`)?.size;
  const ways = ['', 'readonly_shm=1', ...(isLogEmpty ? ['immutable=1'] : [])];
  let failure: unknown;
  for (const parameter of ways) {
    try {
      return openWith(parameter, file);
    } catch (error) {
      if (!isStorageError(error)) throw error;
      failure ??= error;
    }
  }
  throw failure;
}

function openWith(parameter: string, file: string): Connection {
  const location = parameter ? sqliteUri(file, parameter) : file;
  const sqlite = new DatabaseSync(location, { readOnly: true, timeout: BUSY_TIMEOUT_MS });
  try {
    const format = formatOf(sqlite, file);
    if (format === 0) {
      sqlite.close();
      return emptyHistory();
    }
    sqlite.exec('PRAGMA temp_store = MEMORY');
    if (format === 1) sqlite.exec(FORMAT_1_AS_2);
    return { sqlite, format, isUnlocked: parameter === 'immutable=1' };
  } catch (error) {
    sqlite.close();
    throw error;
  }
}

function emptyHistory(): Connection {
  const sqlite = new DatabaseSync(':memory:');
  sqlite.exec(`${MIGRATIONS.join(';')}; PRAGMA query_only = ON`);
  return { sqlite, format: FORMAT, isUnlocked: false };
}
