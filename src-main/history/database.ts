/** Typed access to the history's file. When it cannot be written it is still read, and each write tries again. */

import type { SQLInputValue, StatementSync } from 'node:sqlite';
import { statOrNull } from '../system/files.ts';
import { openForReading } from './connection.ts';
import type { Connection } from './connection.ts';
import { faultOf, isDamageError, mark, StorageFault } from './faults.ts';
import { openMigrated } from './migration.ts';

/** Long enough for a command that reads the old format to finish. */
const MIGRATION_WAIT_MS = 1000;

export type Value = SQLInputValue;

export interface OpenOptions {
  /** Never creates, migrates or changes the history, so the caller needs no lock. */
  readonly readOnly?: boolean;
}

export class Database {
  readonly file: string;
  readonly #mayWrite: boolean;
  readonly #statements = new Map<string, StatementSync>();
  readonly #functions = new Map<string, (text: string) => string>();
  readonly #undos: (() => void)[] = [];
  #connection: Connection;
  #inode: number | undefined;
  #writeFault: StorageFault | null = null;

  constructor(file: string, { readOnly = false }: OpenOptions = {}) {
    this.file = file;
    this.#mayWrite = !readOnly;
    if (readOnly) this.#writeFault = new StorageFault(`The history in ${file} was opened only for reading.`);
    this.#connection = this.#connect(MIGRATION_WAIT_MS);
  }

  /** Why it is open only for reading, if it is. */
  get writeFault(): StorageFault | null {
    return this.#writeFault;
  }

  /** Older than the current one only while it is open for reading. */
  get format(): number {
    return this.#connection.format;
  }

  /** Deleted or replaced while open: what is written now would go nowhere. */
  get isGone(): boolean {
    return statOrNull(this.file)?.ino !== this.#inode;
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
    this.#requireWritable();
    return this.#try(() => Number(this.#prepare(sql).run(...values).lastInsertRowid));
  }

  exec(sql: string): void {
    this.#requireWritable();
    this.#try(() => this.#connection.sqlite.exec(sql));
  }

  /** Makes a function from text to text callable in SQL. Null stays null. */
  define(name: string, change: (text: string) => string): void {
    this.#functions.set(name, change);
    this.#connection.sqlite.function(name, (value) => (typeof value === 'string' ? change(value) : null));
  }

  /** A transaction inside another is part of it. */
  transaction<Result>(work: () => Result): Result {
    this.#requireWritable();
    if (this.#connection.sqlite.isTransaction) return work();
    this.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.exec('COMMIT');
      return result;
    } catch (error) {
      this.#rollBack();
      throw error;
    } finally {
      this.#undos.length = 0;
    }
  }

  /** Runs `work` as a transaction, and then takes back all that it wrote. */
  rehearse<Result>(work: () => Result): Result {
    this.exec('BEGIN IMMEDIATE');
    try {
      return work();
    } finally {
      this.#rollBack();
    }
  }

  /** For what mirrors the database in memory. */
  onRollback(undo: () => void): void {
    if (this.#connection.sqlite.isTransaction) this.#undos.push(undo);
  }

  /** Asks for it to be set aside. A reader without a lock may only have seen it change, so it asks for a check. */
  markDamaged(): void {
    mark(this.file, this.#connection.isUnlocked ? 'suspect' : 'damaged');
  }

  close(): void {
    if (this.#connection.sqlite.isOpen) this.#connection.sqlite.close();
  }

  #rollBack(): void {
    for (const undo of this.#undos.splice(0).reverse()) undo();
    if (this.#connection.sqlite.isTransaction) this.exec('ROLLBACK');
  }

  #connect(migrationWaitMs: number): Connection {
    try {
      return this.#openIfWritable(migrationWaitMs) ?? openForReading(this.file);
    } catch (error) {
      throw faultOf(error, this.file);
    } finally {
      this.#inode = statOrNull(this.file)?.ino;
    }
  }

  #openIfWritable(migrationWaitMs: number): Connection | null {
    if (!this.#mayWrite) return null;
    try {
      const connection = openMigrated(this.file, migrationWaitMs);
      this.#writeFault = null;
      return connection;
    } catch (error) {
      const fault = faultOf(error, this.file);
      if (!(fault instanceof StorageFault)) throw fault;
      this.#writeFault = fault;
      return null;
    }
  }

  #requireWritable(): void {
    if (this.#writeFault && this.#mayWrite) {
      this.close();
      this.#statements.clear();
      this.#connection = this.#connect(0);
      for (const [name, change] of this.#functions) this.define(name, change);
    }
    if (this.#writeFault) throw this.#writeFault;
  }

  #try<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      // A file that changes under a reader without a lock looks damaged, and must not be set aside for that.
      if (this.#connection.isUnlocked && isDamageError(error))
        throw new StorageFault(`The history in ${this.file} changed while it was read, or is damaged. Try again.`);
      throw faultOf(error, this.file);
    }
  }

  #prepare(sql: string): StatementSync {
    const statement = this.#statements.get(sql) ?? this.#connection.sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

export function iso(time: number): string {
  return new Date(time).toISOString();
}
