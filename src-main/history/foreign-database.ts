/** Reads the tables of a history that was made elsewhere, in any format so far. Its rows come back unchecked. */
import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite';
import { zstdDecompressSync } from 'node:zlib';
import { LARGEST_FILE, sha256 } from '../system/files.ts';
import { firstValue } from './connection.ts';
import { isDamageError, resultCodeOf } from './faults.ts';
import { connectToForeign } from './foreign-connection.ts';
import { damaged, ForeignFault, newerFormat } from './foreign-faults.ts';
import { FIRST_FORMAT_WITH_IMPORTS, FORMAT } from './schema.ts';

const TABLES = ['blobs', 'files', 'versions', 'memos'];
const LONGEST_VALUE = 2 ** 20;
/** Bytes that do not compress grow a little. */
const LARGEST_PACKED = LARGEST_FILE + 2 ** 20;
const SQL_ERROR = 1;

/** Any column may hold anything. A value that is too long is not loaded, and comes as bytes, which no check accepts. */
function bounded(...columns: string[]): string {
  return columns.map((name) => `iif(octet_length(${name}) > ${LONGEST_VALUE}, x'', ${name}) AS ${name}`).join(', ');
}

function versionColumns(format: number): string {
  const always = `rowid AS id, ${bounded('file_id', 'sha256', 'at', 'author', 'by_claude', 'redacted')}`;
  if (format > 1) return `${always}, ${bounded('place', 'source', 'exact', 'origin')}`;
  return `${always}, rowid AS place, 'watched' AS source, 1 AS exact,
    iif(verdict IN ('first', 'own'), verdict, 'change') AS origin`;
}

function faultOf(error: unknown): unknown {
  if (resultCodeOf(error) === SQL_ERROR) return damaged('its database lacks a part of a history');
  if (isDamageError(error)) return damaged('its database is garbled or cut short');
  return error instanceof RangeError ? damaged('its database holds a number out of range') : error;
}

export class ForeignDatabase {
  readonly #sqlite: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  readonly #versions: string;

  /** A snapshot is whole by itself, and a log that lies beside it is not read. */
  constructor(file: string, { isSnapshot }: { readonly isSnapshot: boolean }) {
    try {
      this.#sqlite = connectToForeign(file, isSnapshot);
    } catch (error) {
      throw faultOf(error);
    }
    try {
      this.#versions = `SELECT ${versionColumns(this.#checkedFormat())} FROM versions`;
    } catch (error) {
      this.close();
      throw faultOf(error);
    }
  }

  get lastVersionId(): number {
    return Number(this.#get('SELECT max(rowid) AS id FROM versions')?.id ?? 0);
  }

  files(): Iterable<unknown> {
    return this.#each(`SELECT rowid AS id, ${bounded('path', 'store', 'mode', 'latest_id')} FROM files NOT INDEXED`);
  }

  /** From the table itself, since a damaged index would leave versions out without a word. */
  versions(): Iterable<unknown> {
    return this.#each(`${this.#versions} NOT INDEXED`);
  }

  version(id: number): unknown {
    return this.#get(`${this.#versions} WHERE rowid = ?`, id);
  }

  /** Its ledger of imports. Of two entries for one file, the later text comes last. */
  imports(): Iterable<unknown> {
    if (Number(firstValue(this.#sqlite, 'PRAGMA user_version')) < FIRST_FORMAT_WITH_IMPORTS) return [];
    this.#checkPlain('imports');
    return this.#each(`SELECT ${bounded('computer', 'file_id', 'last_id')} FROM imports NOT INDEXED
      ORDER BY (SELECT at FROM versions WHERE versions.rowid = imports.last_id)`);
  }

  /** Each with its value as JSON text. */
  *memos(topic: string): Generator<[key: string, value: string]> {
    for (const { key, value } of this.#each(`SELECT ${bounded('key', 'value')} FROM memos WHERE topic = ?`, topic))
      if (typeof key === 'string' && typeof value === 'string') yield [key, value];
  }

  /** Null if they are missing, larger than a kept file can be, or do not match their hash. */
  bytesOf(hash: string): Uint8Array | null {
    const sql = `SELECT zstd FROM blobs INDEXED BY sqlite_autoindex_blobs_1
      WHERE sha256 = ? AND octet_length(zstd) <= ${LARGEST_PACKED}`;
    const packed = this.#get(sql, hash)?.zstd;
    if (!(packed instanceof Uint8Array)) return null;
    try {
      const bytes = zstdDecompressSync(packed, { maxOutputLength: LARGEST_FILE });
      return sha256(bytes) === hash ? bytes : null;
    } catch {
      return null;
    }
  }

  close(): void {
    if (this.#sqlite.isOpen) this.#sqlite.close();
  }

  #checkedFormat(): number {
    const format = Number(firstValue(this.#sqlite, 'PRAGMA user_version'));
    if (format > FORMAT) throw newerFormat(format, FORMAT);
    if (format < 1) throw new ForeignFault('incomplete', 'its database holds no history');
    for (const table of TABLES) this.#checkPlain(table);
    return format;
  }

  /** A view, a virtual table or a computed column would run the database's own SQL. Only a write runs a trigger. */
  #checkPlain(table: string): void {
    const definitions = 'SELECT sql FROM sqlite_schema WHERE name = ? COLLATE NOCASE';
    const found = [...this.#each(definitions, table)];
    const isTable = found.length === 1 && String(found[0]?.sql).startsWith(`CREATE TABLE ${table} (`);
    if (!isTable || [...this.#each(`PRAGMA table_xinfo(${table})`)].some(({ hidden }) => hidden !== 0))
      throw damaged(`“${table}” in its database is not a plain table`);
  }

  #get(sql: string, ...values: SQLInputValue[]): Record<string, unknown> | undefined {
    try {
      const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
      this.#statements.set(sql, statement);
      return statement.get(...values);
    } catch (error) {
      throw faultOf(error);
    }
  }

  *#each(sql: string, ...values: SQLInputValue[]): Generator<Record<string, unknown>> {
    try {
      yield* this.#sqlite.prepare(sql).iterate(...values);
    } catch (error) {
      throw faultOf(error);
    }
  }
}
