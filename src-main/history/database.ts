/** The SQLite connection: opening, migrating, and typed access to cached statements. */

import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import type { SQLInputValue, StatementSync } from 'node:sqlite';
import { causeOf } from '../system/files.ts';
import { Refusal } from '../system/refusal.ts';
import { faultOf, storageFault } from './faults.ts';
import { MIGRATIONS } from './schema.ts';

const BUSY_TIMEOUT_MS = 20_000;

export type Value = SQLInputValue;

export class Database {
  readonly file: string;
  readonly #sqlite: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  readonly #undos: (() => void)[] = [];

  /** The caller holds the `work` lock, since this may migrate. */
  constructor(file: string, migrations: readonly string[] = MIGRATIONS) {
    this.file = file;
    createPrivately(file);
    this.#sqlite = this.#try(() => new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS }));
    try {
      this.#migrate(migrations);
    } catch (error) {
      this.#sqlite.close();
      throw error;
    }
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#try(() => this.#prepare(sql).all(...values) as Row[]);
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.#try(() => this.#prepare(sql).get(...values) as Row | undefined);
  }

  /** The first column of the first row, or 0. */
  number(sql: string, ...values: Value[]): number {
    return Number(Object.values(this.get<object>(sql, ...values) ?? {})[0] ?? 0);
  }

  /** Returns the id of the row that it inserted, if any. */
  run(sql: string, ...values: Value[]): number {
    return this.#try(() => Number(this.#prepare(sql).run(...values).lastInsertRowid));
  }

  exec(sql: string): void {
    this.#try(() => this.#sqlite.exec(sql));
  }

  /** Makes a function from text to text callable in SQL. Null stays null. */
  define(name: string, change: (text: string) => string): void {
    this.#sqlite.function(name, (value) => (typeof value === 'string' ? change(value) : null));
  }

  /** A transaction inside another is part of it. */
  transaction<Result>(work: () => Result): Result {
    if (this.#sqlite.isTransaction) return work();
    this.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.exec('COMMIT');
      return result;
    } catch (error) {
      for (const undo of this.#undos.toReversed()) undo();
      if (this.#sqlite.isTransaction) this.exec('ROLLBACK');
      throw error;
    } finally {
      this.#undos.length = 0;
    }
  }

  /** For what mirrors the database in memory. */
  onRollback(undo: () => void): void {
    if (this.#sqlite.isTransaction) this.#undos.push(undo);
  }

  close(): void {
    this.#sqlite.close();
  }

  #try<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw faultOf(error, this.file);
    }
  }

  #prepare(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.#sqlite.prepare(sql)));
    return statement;
  }

  #migrate(migrations: readonly string[]): void {
    const format = this.number('PRAGMA user_version');
    if (format > migrations.length) {
      throw new Refusal(
        `${this.file} was written by a newer Stillkept (format ${format}; this one reads up to ${migrations.length}). ` +
          'It was left untouched. Update Stillkept.',
      );
    }
    if (format === 0) this.exec('PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL');
    this.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON');
    this.exec('PRAGMA wal_autocheckpoint = 256; PRAGMA journal_size_limit = 4194304');
    for (const [index, migration] of migrations.entries()) {
      if (index >= format) this.transaction(() => this.exec(`${migration}; PRAGMA user_version = ${index + 1}`));
    }
  }
}

/** SQLite gives its log the mode of the database, so creating this one privately covers both. */
export function createPrivately(file: string): void {
  try {
    if (!fs.existsSync(file)) fs.writeFileSync(file, '', { mode: 0o600, flag: 'a' });
  } catch (error) {
    throw storageFault(path.dirname(file), causeOf(error));
  }
}

export function iso(time: number): string {
  return new Date(time).toISOString();
}
