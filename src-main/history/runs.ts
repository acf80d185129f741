/** The stretches of time in which Stillkept was watching. */
import type { Id } from '../../src-shared/domain/model.ts';
import type { Database } from './database.ts';

/** A restart is not worth a line in the timeline. */
const SHORTEST_GAP_MS = 2000;

export interface Gap {
  readonly from: number;
  readonly to: number;
}

export class Runs {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  record(from: number, to: number): Id {
    return this.#db.run('INSERT INTO runs (started_at, alive_at) VALUES (?, ?)', Math.floor(from), Math.floor(to));
  }

  extend(run: Id, to: number): void {
    this.#db.run('UPDATE runs SET alive_at = max(alive_at, ?) WHERE id = ?', Math.floor(to), run);
  }

  get latest(): Id {
    return this.#db.number('SELECT max(id) FROM runs');
  }

  /** While a watcher runs, its stretch goes on past what it has saved. */
  covers(time: number, { isWatching }: { readonly isWatching: boolean }): boolean {
    const sql = 'SELECT 1 FROM runs WHERE started_at <= ?1 AND (alive_at >= ?1 OR id = ?2) LIMIT 1';
    return this.#db.number(sql, time, isWatching ? this.latest : 0) === 1;
  }

  /** When Stillkept first looked at this computer, as a watcher or as a command. */
  get firstStartedAt(): number {
    return this.#db.number(
      `SELECT min(at) FROM (SELECT min(started_at) AS at FROM runs
        UNION ALL SELECT min(at) FROM versions WHERE source = 'watched')`,
    );
  }

  /** The gaps that ended after `from` and no later than `to`, newest first. */
  gaps(from: number, to: number): Gap[] {
    return this.#db.all<Gap>(
      `SELECT * FROM (SELECT lag(alive_at) OVER (ORDER BY id) AS "from", started_at AS "to" FROM runs)
        WHERE "to" - "from" >= ? AND "to" > ? AND "to" <= ? ORDER BY "to" DESC`,
      SHORTEST_GAP_MS,
      from,
      to,
    );
  }
}
