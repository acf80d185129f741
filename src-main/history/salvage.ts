/** Copies every row that can still be read from a damaged database into a new one, and drops the rows that refer to lost ones. */
import fs from 'node:fs';
import type { DatabaseSync } from 'node:sqlite';
import { Blobs } from './blobs.ts';
import { withSqlite } from './connection.ts';
import { Database } from './database.ts';
import type { Value } from './database.ts';
import { UNITE_DRIVE_LETTERS } from './drive-letters.ts';
import { DROP_PREVENTED_WITHOUT_FILE } from './prevented.ts';
import { CONVERT_FORMAT_1_ROWS } from './schema.ts';

/** The search index is left out: it is made again from the versions. */
const TABLES = [
  'blobs',
  'projects',
  'files',
  'versions',
  'incidents',
  'losses',
  'operations',
  'steps',
  'runs',
  'imports',
  'imported_versions',
  'brought',
];

export const JSON_COLUMNS = [
  ['memos', 'value'],
  ['incidents', 'suspects'],
  ['incidents', 'details'],
  ['losses', 'lost'],
  ['losses', 'returned'],
  ['versions', 'author'],
] as const;

/** Rows of format 1 arrive without the columns of format 2, and are converted here. */
const MEND = `
  ${CONVERT_FORMAT_1_ROWS};
  ${JSON_COLUMNS.map(([table, column]) => `DELETE FROM ${table} WHERE NOT json_valid(${column});`).join('\n')}
  DELETE FROM memos WHERE topic IN ('search', 'conditions') OR (topic = 'backup' AND key = 'computer');
  ${UNITE_DRIVE_LETTERS};
  DELETE FROM versions WHERE file_id NOT IN (SELECT id FROM files)
    OR (sha256 IS NOT NULL AND sha256 NOT IN (SELECT sha256 FROM blobs));
  UPDATE files SET signature = '',
    (latest_id, sha256) = (SELECT id, iif(source = 'import', NULL, sha256) FROM versions WHERE file_id = files.id
      ORDER BY source = 'import', place DESC, at DESC, id DESC LIMIT 1);
  DELETE FROM files WHERE latest_id IS NULL;
  ${DROP_PREVENTED_WITHOUT_FILE};
  UPDATE files SET project_id = NULL WHERE project_id NOT IN (SELECT id FROM projects);
  DELETE FROM losses WHERE incident_id NOT IN (SELECT id FROM incidents)
    OR before_id NOT IN (SELECT id FROM versions) OR after_id NOT IN (SELECT id FROM versions);
  DELETE FROM incidents WHERE id NOT IN (SELECT incident_id FROM losses);
  DELETE FROM operations WHERE id NOT IN (SELECT operation_id FROM steps) OR id IN (SELECT operation_id FROM steps
    WHERE before_sha256 NOT IN (SELECT sha256 FROM blobs) OR after_sha256 NOT IN (SELECT sha256 FROM blobs));
  DELETE FROM steps WHERE operation_id NOT IN (SELECT id FROM operations);
  UPDATE versions SET operation_id = NULL WHERE operation_id NOT IN (SELECT id FROM operations);
  DELETE FROM imports WHERE file_id NOT IN (SELECT id FROM files);
  UPDATE imports SET last_id = NULL WHERE last_id NOT IN (SELECT id FROM versions);
  DELETE FROM imported_versions WHERE import_id NOT IN (SELECT id FROM imports)
    OR version_id NOT IN (SELECT id FROM versions);
  DELETE FROM brought WHERE import_id NOT IN (SELECT id FROM imports) OR version_id NOT IN (SELECT id FROM versions)
    OR operation_id NOT IN (SELECT id FROM operations);`;

const PAGE_SIZE = 16_384;
const FARTHEST_LEAP = 2 ** 40;

type Row = Record<string, Value>;

function remove(file: string): void {
  for (const suffix of ['', '-wal', '-shm']) fs.rmSync(file + suffix, { force: true });
}

/** Returns how many versions `fresh` holds; with none, there is no such file. It works on a copy. */
export function salvage(damaged: string, fresh: string): number {
  const copy = `${fresh}.source`;
  try {
    for (const prepare of [null, '', 'VACUUM']) {
      [fresh, copy].forEach(remove);
      fs.copyFileSync(damaged, copy);
      if (prepare !== null) graftFirstPage(copy, fresh, prepare);
      else if (fs.existsSync(`${damaged}-wal`)) fs.copyFileSync(`${damaged}-wal`, `${copy}-wal`);
      const saved = withSqlite(copy, { defensive: false }, (source) => copyRows(source, fresh));
      if (saved > 0) return saved;
    }
  } catch {
    // With no room for a copy, watching still goes on, and the damaged file is kept whole.
  } finally {
    remove(copy);
  }
  remove(fresh);
  return 0;
}

/**
 * The first page says where the tables start, and without it nothing can be read. They start at the same pages in every
 * history that was made the same way, so an empty one can lend its first page.
 */
function graftFirstPage(copy: string, scratch: string, prepare: string): void {
  const donor = new Database(scratch);
  try {
    donor.exec(prepare);
  } finally {
    donor.close();
  }
  const page = fs.readFileSync(scratch).subarray(0, PAGE_SIZE);
  remove(scratch);
  // The page count and the list of free pages are the donor's own. Without them SQLite goes by the file's size.
  fs.writeFileSync(copy, page.fill(0, 28, 40), { flag: 'r+' });
}

function copyRows(source: DatabaseSync, to: string): number {
  const target = new Database(to);
  const insert = (table: string, { _rowid, ...row }: Row): void => {
    const columns = Object.keys(row).map((name) => `"${name}"`);
    target.run(
      `INSERT OR IGNORE INTO ${table} (${columns.join()}) VALUES (${columns.map(() => '?').join()})`,
      ...Object.values(row),
    );
  };
  try {
    // This makes SQLite read on where the file is shorter than its header says.
    attempt(() => source.exec('PRAGMA writable_schema = ON'));
    return target.transaction(() => {
      for (const table of TABLES) for (const row of readableRows(source, table)) attempt(() => insert(table, row));
      attempt(() =>
        source
          .prepare('SELECT * FROM memos')
          .iterate()
          .forEach((row) => insert('memos', row as Row)),
      );
      // An id that has been shown is never given to something else.
      for (const { name = null, seq = null } of readableRows(source, 'sqlite_sequence')) {
        target.run('UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?', seq, name);
      }
      const blobs = new Blobs(target);
      for (const { sha256 } of target.all<{ sha256: string }>('SELECT sha256 FROM blobs')) {
        if (!blobs.find(sha256)) target.run('DELETE FROM blobs WHERE sha256 = ?', sha256);
      }
      target.exec(MEND);
      return target.number('SELECT count(*) FROM versions');
    });
  } finally {
    target.close();
  }
}

/** Past a damaged page it tries ever later rows, until one can be read. */
function* readableRows(source: DatabaseSync, table: string): Generator<Row> {
  for (let after = 0, leap = 1; leap < FARTHEST_LEAP; after += Math.floor(leap), leap *= 1.1) {
    try {
      const sql = `SELECT rowid AS _rowid, * FROM ${table} NOT INDEXED WHERE rowid > ? ORDER BY rowid`;
      for (const row of source.prepare(sql).iterate(after)) {
        if (Number(row._rowid) <= after) continue;
        after = Number(row._rowid);
        leap = 1;
        yield row as Row;
      }
      return;
    } catch {
      continue;
    }
  }
}

function attempt(work: () => void): void {
  try {
    work();
  } catch {
    // What cannot be read is left behind.
  }
}
