/** A quick look at the history from a session's server. It never waits, writes or marks, and imports next to nothing. */
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { STANDING_KINDS } from '../../src-shared/domain/model.ts';
import type { Id, Incident } from '../../src-shared/domain/model.ts';
import { statOrNull } from '../system/files.ts';
import { FORMAT, HISTORY_FILE } from './schema.ts';

const MOST_LOSSES = 5000;

export interface OpenLoss {
  readonly incident: Id;
  readonly path: string;
  readonly realPath: string;
  readonly lines: number;
}

export class Glance {
  readonly #sqlite: DatabaseSync;

  /** Null if the history is missing, locked, damaged or newer than this program. */
  static at<Result>(dataFolder: string, look: (glance: Glance) => Result): Result | null {
    const file = path.join(dataFolder, HISTORY_FILE);
    if (!statOrNull(file)?.isFile()) return null;
    let sqlite: DatabaseSync | undefined;
    try {
      sqlite = new DatabaseSync(file, { readOnly: true, timeout: 0 });
      const format = Number(sqlite.prepare('PRAGMA user_version').get()?.user_version);
      return format > FORMAT ? null : look(new Glance(sqlite));
    } catch {
      return null;
    } finally {
      sqlite?.close();
    }
  }

  private constructor(sqlite: DatabaseSync) {
    this.#sqlite = sqlite;
  }

  /** Those that need attention, newest first. */
  openLosses(): OpenLoss[] {
    return this.#all(
      `SELECT i.id AS incident, f.path, f.real_path AS realPath, max(l.lost_count) AS lines
        FROM incidents i CROSS JOIN losses l ON l.incident_id = i.id CROSS JOIN files f ON f.id = l.file_id
        WHERE i.state = 'open' AND i.level = 'alert' AND i.kind NOT IN ('${STANDING_KINDS.join("', '")}')
          AND i.details ->> 'guard' IS NOT 'healing'
        GROUP BY i.id, f.id ORDER BY i.id DESC LIMIT ${MOST_LOSSES}`,
    );
  }

  isOverflowDismissed(realPath: string): boolean {
    const [last] = this.#all<Pick<Incident, 'state' | 'level'>>(
      `SELECT i.state, i.level FROM files f CROSS JOIN losses l ON l.file_id = f.id
        CROSS JOIN incidents i ON i.id = l.incident_id
        WHERE f.real_path = ? AND i.kind = 'index-overflow' ORDER BY i.id DESC LIMIT 1`,
      realPath,
    );
    // Lines that are added to a dismissed overflow open a notice.
    return last?.state === 'dismissed' || (last?.state === 'open' && last.level === 'notice');
  }

  /** The repositories and plain folders in which Claude has worked. */
  projectRoots(): string[] {
    const sql = "SELECT DISTINCT value ->> 'root' AS root FROM memos WHERE topic = 'folders'";
    return this.#all<{ root: string }>(sql).map(({ root }) => root);
  }

  /** The hash of the last text that the file had. */
  lastHashOf(file: string): string | null {
    const sql = `SELECT v.sha256 FROM files f CROSS JOIN versions v ON v.file_id = f.id
      WHERE f.path = ? AND v.sha256 IS NOT NULL AND v.source <> 'import' ORDER BY v.place DESC LIMIT 1`;
    return this.#all<{ sha256: string }>(sql, file)[0]?.sha256 ?? null;
  }

  /** The memory folders that were copied to a new place, unless that was undone. */
  relinkedFolders(): string[] {
    const sql = `SELECT key FROM memos WHERE topic = 'relinked'
      AND NOT EXISTS (SELECT 1 FROM operations WHERE undoes = value ->> 'operation')`;
    return this.#all<{ key: string }>(sql).map(({ key }) => key);
  }

  #all<Row>(sql: string, ...values: string[]): Row[] {
    return this.#sqlite.prepare(sql).all(...values) as Row[];
  }
}
