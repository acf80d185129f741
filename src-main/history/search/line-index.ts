/** Keeps the search index. Each distinct line of a file is indexed once, a moment after its version is stored. */
import { createHash } from 'node:crypto';
import type { Id } from '../../../src-shared/domain/model.ts';
import { formatOf, isProjectList } from '../../../src-shared/domain/stores.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { splitLines, textsOf } from '../../../src-shared/text/lines.ts';
import type { Work } from '../../system/slices.ts';
import type { Blobs } from '../blobs.ts';
import type { Database } from '../database.ts';
import type { Docs } from '../docs.ts';
import type { Files } from '../files.ts';
import type { Memos } from '../memos.ts';
import type { VersionRecord, Versions } from '../versions.ts';
import { WordIndex } from '../words/word-index.ts';
import type { LineRow } from './line-rows.ts';
import { indexable } from './trigrams.ts';

/** A larger version would swamp the index. It is only listed, in `unindexed`. */
const LARGEST_INDEXED = 2 ** 19;
const BATCH = 50;
/** The files whose lines are to be built anew. */
const OUTDATED = 'outdated-lines';
/** So that a watcher in another process is not kept from storing. */
const LONGEST_TRANSACTION_MS = 200;

export interface Parts {
  readonly blobs: Blobs;
  readonly docs: Docs;
  readonly files: Files;
  readonly memos: Memos;
  readonly versions: Versions;
}

export class LineIndex {
  readonly words: WordIndex;
  readonly #db: Database;
  readonly #parts: Parts;

  constructor(db: Database, parts: Parts) {
    this.words = new WordIndex(db);
    this.#db = db;
    this.#parts = parts;
  }

  /** About how many versions are still to be indexed. */
  get backlog(): number {
    return this.#parts.versions.lastStored - this.#cursor;
  }

  /** Indexes new versions for about `budgetMs`; true once none is left. Words can wait, so they get one short turn. */
  catchUp(budgetMs = Infinity): boolean {
    const deadline = performance.now() + budgetMs;
    while (this.#parts.versions.after(this.#cursor, 1).length > 0) {
      if (performance.now() > deadline) return false;
      const pause = Math.min(deadline, performance.now() + LONGEST_TRANSACTION_MS);
      this.#db.transaction(() => this.#indexUntil(pause));
    }
    for (const file of this.#parts.memos.keys(OUTDATED)) {
      if (performance.now() > deadline) return false;
      this.#db.transaction(() => this.indexAgain(Number(file)));
    }
    this.words.catchUp(Math.min(deadline - performance.now(), LONGEST_TRANSACTION_MS));
    return true;
  }

  *catchUpInSteps(stepMs: number): Work<void> {
    while (!this.catchUp(stepMs)) yield;
  }

  /** For a change to a file's past, which moves when the lines around it arrived and left. */
  indexAgainLater(file: Id): void {
    this.#parts.memos.write(OUTDATED, String(file), true);
  }

  /** Builds a file's lines anew from the versions that it has now. */
  indexAgain(file: Id): void {
    this.#parts.memos.delete(OUTDATED, String(file));
    for (const { id } of this.#db.all<{ id: number }>('SELECT id FROM lines WHERE file_id = ?', file)) this.#drop(id);
    this.#db.run('DELETE FROM unindexed WHERE version_id IN (SELECT id FROM versions WHERE file_id = ?)', file);
    const cursor = this.#cursor;
    for (const chain of this.chainsOf(file)) {
      const indexed = chain.filter(({ id }) => id <= cursor);
      indexed.forEach((version, i) => this.#index(version, indexed[i - 1]));
    }
  }

  /** Points the lines of a version that was just removed at the nearest that hold them. The index is caught up. */
  versionGone(gone: VersionRecord, next: VersionRecord): void {
    const { versions } = this.#parts;
    this.#db.run('DELETE FROM unindexed WHERE version_id = ?', gone.id);
    const rows = this.#db.all<LineRow & { id: number }>(
      `SELECT id, text, arrived_id AS arrived, last_id AS last, left_id AS "left" FROM lines
        WHERE file_id = ? AND ? IN (arrived_id, last_id, left_id)`,
      gone.fileId,
      gone.id,
    );
    const nearest = (end: 'arrived' | 'last', direction: 'next' | 'previous'): Map<string, VersionRecord> => {
      const found = new Map<string, VersionRecord>();
      const wanted = new Set(
        rows.filter((row) => row[end] === gone.id && row.arrived !== row.last).map((row) => row.text),
      );
      for (let at = versions[direction](gone); at && wanted.size > 0; at = versions[direction](at))
        for (const line of this.#linesOf(at)) if (wanted.delete(line)) found.set(line, at);
      return found;
    };
    const arrivals = nearest('arrived', 'next');
    const lasts = nearest('last', 'previous');
    for (const row of rows) {
      const earlier = lasts.get(row.text);
      const arrived = row.arrived === gone.id ? arrivals.get(row.text)?.id : row.arrived;
      const last = row.last === gone.id ? earlier?.id : row.last;
      let left = row.left === gone.id ? next.id : row.left;
      if (earlier) left = (versions.next(earlier) ?? next).id;
      const sql = 'UPDATE lines SET arrived_id = ?, last_id = ?, left_id = ? WHERE id = ?';
      if (arrived === undefined || last === undefined) this.#drop(row.id);
      else this.#db.run(sql, arrived, last, left, row.id);
    }
  }

  /** The files of which the index lacks a version. */
  protected filesBehind(): Set<Id> {
    const rows = this.#db.all<{ id: Id }>(
      'SELECT DISTINCT file_id AS id FROM versions WHERE versions.id > ?',
      this.#cursor,
    );
    return new Set([...rows.map(({ id }) => id), ...this.#parts.memos.keys(OUTDATED).map(Number)]);
  }

  /** The file's imported versions, and then its own, each oldest first. */
  protected chainsOf(file: Id): VersionRecord[][] {
    const all = this.#parts.versions.allOfFile(file).toReversed();
    return [all.filter(({ source }) => source === 'import'), all.filter(({ source }) => source !== 'import')];
  }

  protected textOf({ sha256 }: VersionRecord): string {
    const bytes = sha256 === null ? null : this.#parts.blobs.find(sha256);
    return bytes ? decode(bytes).text : '';
  }

  /** Versions are indexed in the order in which they were stored, up to this one. */
  get #cursor(): Id {
    return Number(this.#parts.memos.read('search', 'indexed') ?? 0);
  }

  #indexUntil(pause: number): void {
    const { versions, memos } = this.#parts;
    let cursor = this.#cursor;
    for (const version of this.#storedAfter(cursor)) {
      const previous = versions.previous(version);
      const next = versions.next(version);
      const isInOrder = (!previous || previous.id < version.id) && (!next || next.id > version.id);
      if (isInOrder) this.#index(version, previous);
      else this.indexAgainLater(version.fileId);
      cursor = version.id;
      if (performance.now() > pause) break;
    }
    memos.write('search', 'indexed', cursor);
  }

  *#storedAfter(cursor: Id): Generator<VersionRecord> {
    const { versions } = this.#parts;
    let batch = versions.after(cursor, BATCH);
    while (batch.length > 0) {
      yield* batch;
      batch = versions.after(Math.max(...batch.map(({ id }) => id)), BATCH);
    }
  }

  #drop(row: number): void {
    const sql =
      "INSERT INTO line_index (line_index, rowid, folded) SELECT 'delete', id, folded FROM lines WHERE id = ?";
    this.#db.run(sql, row);
    this.words.drop(row);
    this.#db.run('DELETE FROM lines WHERE id = ?', row);
  }

  #linesOf(version: VersionRecord | undefined): Set<string> {
    const { blobs, docs, files } = this.#parts;
    if (!version || blobs.sizeOf(version.sha256) > LARGEST_INDEXED) return new Set();
    const file = files.get(version.fileId);
    const isJson = isProjectList(file) || formatOf(file) === 'json';
    const lines = isJson ? textsOf(docs.of(file.store, version.sha256).lines) : splitLines(this.textOf(version));
    return new Set(lines.map((line) => line.replaceAll('\0', '').trimEnd()).filter(Boolean));
  }

  #index(version: VersionRecord, previous: VersionRecord | undefined): void {
    const { blobs } = this.#parts;
    const before = this.#linesOf(previous);
    const after = this.#linesOf(version);
    const { fileId, id } = version;
    if (blobs.sizeOf(version.sha256) > LARGEST_INDEXED) this.#db.run('INSERT OR IGNORE INTO unindexed VALUES (?)', id);
    for (const line of before.difference(after)) this.#mark(version, hashOf(line), previous?.id ?? null, id);
    for (const line of after.difference(before)) {
      const hash = hashOf(line);
      const hasReturned = this.#mark(version, hash, null, null);
      if (hasReturned) continue;
      const folded = indexable(line);
      const insert = 'INSERT INTO lines (file_id, hash, text, folded, arrived_id) VALUES (?, ?, ?, ?, ?)';
      const row = this.#db.run(insert, fileId, hash, line, folded, id);
      this.#db.run('INSERT INTO line_index (rowid, folded) VALUES (?, ?)', row, folded);
      this.words.addLater(row);
    }
  }

  /** Notes that a line has left or returned; false if the file never had it. Once it has been here, imports have no say. */
  #mark(version: VersionRecord, hash: bigint, last: Id | null, left: Id | null): boolean {
    const sql = `SELECT l.id, l.arrived_id AS arrived, v.source FROM lines l LEFT JOIN versions v ON v.id = l.arrived_id
      WHERE l.file_id = ? AND l.hash = ?`;
    const row = this.#db.get<Pick<VersionRecord, 'id' | 'source'> & { arrived: Id }>(sql, version.fileId, hash);
    if (!row) return false;
    if (version.source === 'import' && row.source !== 'import') return true;
    const arrived = version.source !== 'import' && row.source === 'import' ? version.id : row.arrived;
    this.#db.run('UPDATE lines SET arrived_id = ?, last_id = ?, left_id = ? WHERE id = ?', arrived, last, left, row.id);
    this.words.addLater(row.id);
    return true;
  }
}

function hashOf(line: string): bigint {
  return createHash('sha256').update(line).digest().readBigInt64BE();
}
