/** Holds the database under its size cap by dropping old versions, so that the further back, the sparser. */
import type { Work } from '../system/slices.ts';
import type { Database } from './database.ts';
import { dropBlobIfUnused, summariseAgain } from './pruning.ts';
import { takeRepeats } from './repeats.ts';
import type { Tables } from './tables.ts';
import { BEFORE_ALL } from './versions.ts';
import type { Position } from './versions.ts';

/** Each pass, oldest first, drops a version if the gap that this leaves is within this share of its age. */
const GAP_SHARES = [0.01, 0.05, 0.25, 1, Infinity];
/** Some room is made, so that the next version does not start it again. */
const TARGET_SHARE = 0.9;
const RETRY_MS = 3_600_000;
const RETRY_GROWTH = 1.02;
const BATCH = 200;
const TRANSACTION_MS = 20;
const MERGED_INDEX_PAGES = 64;

/** What a run that could not meet the cap ended with. */
interface Shortfall {
  readonly cap: number;
  readonly used: number;
  readonly at: number;
}

/** A deletion has no bytes to free. A version that waits for its verdict needs those before it. */
const THINNABLE = `
  SELECT 1 FROM versions v CROSS JOIN files f ON f.id = v.file_id
  WHERE v.id = ? AND v.sha256 IS NOT NULL AND v.operation_id IS NULL AND v.id <> f.latest_id
    AND EXISTS (SELECT 1 FROM versions n WHERE n.file_id = f.id AND n.sha256 IS NOT NULL
      AND (n.place, n.at, n.id) > (v.place, v.at, v.id) AND (n.source = 'import') = (v.source = 'import'))
    AND NOT EXISTS (SELECT 1 FROM imports i LEFT JOIN brought b ON b.import_id = i.id
      WHERE i.file_id = f.id AND v.id IN (i.last_id, b.version_id))
    AND NOT EXISTS (SELECT 1 FROM versions u INDEXED BY versions_unjudged WHERE u.verdict IS NULL AND u.file_id = f.id)
    AND NOT EXISTS (SELECT 1 FROM losses l WHERE l.file_id = f.id AND v.id IN (l.before_id, l.after_id))
    AND NOT EXISTS (SELECT 1 FROM steps s WHERE s.real_path = f.real_path
      AND v.sha256 IN (s.before_sha256, s.after_sha256))`;

export class Thinning {
  readonly #db: Database;
  readonly #history: Tables;
  #run: { readonly cap: number; readonly work: Work<void> } | null = null;

  constructor(db: Database, history: Tables) {
    this.#db = db;
    this.#history = history;
  }

  get file(): string {
    return this.#db.file;
  }

  get usedBytes(): number {
    return this.#db.number('PRAGMA page_count') * this.#db.number('PRAGMA page_size');
  }

  cannotMeet(cap: number): boolean {
    return this.usedBytes > cap && this.#shortfall?.cap === cap;
  }

  /** Thins for about `budgetMs`. False if there was nothing to do. */
  advance(cap: number, now: number, budgetMs = Infinity): boolean {
    if (this.#run?.cap !== cap) this.#run = this.#isDue(cap, now) ? { cap, work: this.#thin(cap, now) } : null;
    if (!this.#run) return false;
    const deadline = performance.now() + budgetMs;
    while (this.#run && performance.now() < deadline) if (this.#run.work.next().done) this.#run = null;
    return true;
  }

  get #shortfall(): Shortfall | undefined {
    return this.#history.memos.read('storage', 'shortfall') as Shortfall | undefined;
  }

  #isDue(cap: number, now: number): boolean {
    const used = this.usedBytes;
    if (used <= cap) return false;
    const last = this.#shortfall;
    return last?.cap !== cap || used > last.used * RETRY_GROWTH || Math.abs(now - last.at) > RETRY_MS;
  }

  *#thin(cap: number, now: number): Work<void> {
    const { search, memos, versions, horizons } = this.#history;
    horizons.catchUp(now);
    const hasRoom = (): boolean => this.usedBytes <= cap * TARGET_SHARE;
    yield* search.catchUpInSteps(TRANSACTION_MS);
    for (const share of GAP_SHARES) {
      let cursor: Position | null = BEFORE_ALL;
      while (cursor !== null && !hasRoom()) {
        const after: Position = cursor;
        cursor = this.#db.transaction(() => this.#thinBatch(after, share, now, hasRoom));
        yield;
      }
    }
    // Versions that wait for a verdict may be free to go in a moment, so that is not yet a shortfall.
    const isShort = this.usedBytes > cap && versions.unjudged().length === 0;
    memos.write('storage', 'shortfall', isShort ? { cap, used: this.usedBytes, at: now } : null);
    this.#db.exec('PRAGMA wal_checkpoint(PASSIVE)');
  }

  /** Returns the last version that it looked at, or null at the end. */
  #thinBatch(after: Position, share: number, now: number, hasRoom: () => boolean): Position | null {
    const { versions, search, horizons } = this.#history;
    search.catchUp();
    const deadline = performance.now() + TRANSACTION_MS;
    let last: Position | null = null;
    for (const version of versions.following(after, BATCH)) {
      last = version;
      const next = this.#db.number(THINNABLE, version.id) ? versions.next(version) : undefined;
      if (!next) continue;
      const gap = next.at - (versions.previous(version)?.at ?? -Infinity);
      if (gap > share * Math.max(1, now - version.at)) continue;
      this.#db.run('DELETE FROM versions WHERE id = ?', version.id);
      this.#db.run('DELETE FROM imported_versions WHERE version_id = ?', version.id);
      takeRepeats(this.#db, version.id);
      horizons.noteThinning(version.path, next.at);
      search.versionGone(version, next);
      summariseAgain(this.#db, this.#history, next.id);
      dropBlobIfUnused(this.#db, version.sha256);
      this.#db.exec('PRAGMA incremental_vacuum');
      if (hasRoom() || performance.now() > deadline) break;
    }
    // An index gives up the room of deleted lines only as it merges.
    for (const index of ['line_index', 'word_index'])
      this.#db.exec(`INSERT INTO ${index} (${index}, rank) VALUES ('merge', -${MERGED_INDEX_PAGES})`);
    this.#db.exec('PRAGMA incremental_vacuum');
    return last;
  }
}
