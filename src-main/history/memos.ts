/** Small facts by topic and key, stored as JSON. */
import type { Memo } from '../claude/memo.ts';
import type { Database } from './database.ts';

export class Memos {
  readonly #db: Database;
  readonly #opened: [string, Map<string, unknown>][] = [];

  constructor(db: Database) {
    this.#db = db;
  }

  /** Always as the database has it, for what another process may have written. */
  read(topic: string, key: string): unknown {
    const row = this.#db.get<{ value: string }>('SELECT value FROM memos WHERE topic = ? AND key = ?', topic, key);
    return row && JSON.parse(row.value);
  }

  write(topic: string, key: string, value: unknown): void {
    this.#db.run('INSERT OR REPLACE INTO memos VALUES (?, ?, ?)', topic, key, JSON.stringify(value));
  }

  delete(topic: string, key: string): void {
    this.#db.run('DELETE FROM memos WHERE topic = ? AND key = ?', topic, key);
  }

  keys(topic: string): string[] {
    return this.#db.all<{ key: string }>('SELECT key FROM memos WHERE topic = ?', topic).map(({ key }) => key);
  }

  /** A whole topic, held in memory and written through. */
  open<Value>(topic: string): Memo<Value> {
    const all = new Map(this.#entries<Value>(topic));
    this.#opened.push([topic, all]);
    const remember = (key: string): void => {
      const old = all.get(key);
      this.#db.onRollback(() => (old === undefined ? all.delete(key) : all.set(key, old)));
    };
    return {
      all,
      set: (key, value) => {
        if (JSON.stringify(all.get(key)) === JSON.stringify(value)) return;
        this.write(topic, key, value);
        remember(key);
        all.set(key, value);
      },
      delete: (key) => {
        if (!all.has(key)) return;
        this.delete(topic, key);
        remember(key);
        all.delete(key);
      },
    };
  }

  /** Replaces what is held in memory by what the database has. */
  reload(): void {
    for (const [topic, all] of this.#opened) for (const [key, value] of this.#entries(topic)) all.set(key, value);
  }

  #entries<Value>(topic: string): [string, Value][] {
    const rows = this.#db.all<{ key: string; value: string }>('SELECT key, value FROM memos WHERE topic = ?', topic);
    return rows.map(({ key, value }) => [key, JSON.parse(value) as Value]);
  }
}
