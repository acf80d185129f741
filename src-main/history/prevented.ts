/** The writes that the plugin refused. They are memos that hold a file's id, a session and a count, and no memory text. */
import type { Filter } from '../../src-shared/api/methods.ts';
import type { Id, Suspect } from '../../src-shared/domain/model.ts';
import type { Database } from './database.ts';
import { fileCondition } from './files.ts';

const MOST_KEPT = 2000;
const ALL = "FROM memos WHERE topic = 'prevented'";

/** For after files were forgotten, or lost to damage. */
export const DROP_PREVENTED_WITHOUT_FILE = `DELETE ${ALL} AND value ->> 'file' NOT IN (SELECT id FROM files)`;

export interface PreventedRecord {
  readonly key: string;
  readonly file: Id;
  readonly at: number;
  readonly lines: number;
  readonly author: Suspect;
}

export class Prevented {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Adding the same key again changes nothing. */
  add({ key, ...record }: PreventedRecord): void {
    this.#db.run("INSERT OR IGNORE INTO memos VALUES ('prevented', ?, ?)", key, JSON.stringify(record));
    const oldest = `SELECT key ${ALL} ORDER BY value ->> 'at' DESC LIMIT -1 OFFSET ${MOST_KEPT}`;
    this.#db.run(`DELETE ${ALL} AND key IN (${oldest})`);
  }

  /** Those after one time and up to another, newest first. */
  between(filter: Filter, after: number, upTo: number): PreventedRecord[] {
    const { sql, values } = fileCondition(filter);
    const rows = this.#db.all<{ key: string; value: string }>(
      `SELECT key, value ${ALL} AND value ->> 'at' > ? AND value ->> 'at' <= ?
        AND EXISTS (SELECT 1 FROM files f WHERE f.id = value ->> 'file' AND ${sql})
        ORDER BY value ->> 'at' DESC, key DESC`,
      after,
      upTo,
      ...values,
    );
    return rows.map(({ key, value }) => ({ ...(JSON.parse(value) as Omit<PreventedRecord, 'key'>), key }));
  }
}
