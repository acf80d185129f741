/** Search over all history. Each distinct line of a file is indexed once, a moment after its version is stored. */
import { createHash } from 'node:crypto';
import type { SearchHit } from '../../src-shared/api/views.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { formatOf, isProjectList } from '../../src-shared/domain/stores.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { splitLines, textsOf } from '../../src-shared/text/lines.ts';
import { maskSecrets } from '../secrets/secrets.ts';
import type { Work } from '../system/slices.ts';
import type { Blobs } from './blobs.ts';
import { iso } from './database.ts';
import type { Database } from './database.ts';
import type { Docs } from './docs.ts';
import { IS_TASK_COPY, publicFile } from './files.ts';
import type { Files } from './files.ts';
import { inFiles, LINE_COLUMNS } from './line-rows.ts';
import type { LineRow } from './line-rows.ts';
import type { Memos } from './memos.ts';
import { indexable, matchFor } from './trigrams.ts';
import type { VersionRecord, Versions } from './versions.ts';
import { WordQuery } from './words/query.ts';
import { bestFirst } from './words/ranking.ts';
import { WordIndex } from './words/word-index.ts';

/** A larger version would swamp the index. The latest few of those are read whole at each search instead. */
const LARGEST_INDEXED = 2 ** 19;
const LARGE_VERSIONS_READ = 12;
const MOST_HITS_IN_LARGE = 1000;
const LATEST_LINES = 5000;
const BATCH = 50;
/** The files whose lines are to be built anew. */
const OUTDATED = 'outdated-lines';
/** So that a watcher in another process is not kept from storing. */
const LONGEST_TRANSACTION_MS = 200;

interface Parts {
  readonly blobs: Blobs;
  readonly docs: Docs;
  readonly files: Files;
  readonly memos: Memos;
  readonly versions: Versions;
}

interface Scope {
  readonly project?: Id | undefined;
  readonly limit?: number | undefined;
}

/** True of a folded line that is wanted, and of any text that holds such a line. */
type TextTest = (folded: string) => boolean;

export class Search {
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

  /** The lines that hold this very text, newest first. */
  find(text: string): SearchHit[] {
    const needle = needleOf(text);
    if (needle === null) return [];
    const rows = [...this.#query(needle, '', -1), ...this.#inLargeVersions((folded) => folded.includes(needle))];
    return distinct(rows).map((row) => this.#hit(row));
  }

  /** The lines that hold these words in any order and form, best first. */
  findWords(text: string, scope: Scope): SearchHit[] {
    return this.#findBest(text, scope, false);
  }

  /** The same while the last word is still being typed, and after them the lines that hold the text in any way. */
  findAsTyped(text: string, scope: Scope): SearchHit[] {
    return this.#findBest(text, scope, true);
  }

  /**
   * The lines of these files that hold every word, in any form or within another, best first. It writes nothing, and needs
   * no index that is caught up. A line must match as `shown` gives it too.
   */
  *findInFiles(
    words: readonly string[],
    files: readonly Id[],
    shown: (hit: SearchHit) => string,
  ): Generator<SearchHit> {
    const needles = words.map(fold).sort((a, b) => b.length - a.length);
    const [longest] = needles;
    if (!longest || longest.includes('\0')) return;
    const query = new WordQuery(words.join(' '));
    const holdsParts: TextTest = (folded) => needles.every((needle) => folded.includes(needle));
    const mayMatch: TextTest = (folded) => holdsParts(folded) || query.mayMatch(folded);
    const behind = this.#filesBehind();
    const indexed = files.filter((file) => !behind.has(file));
    const rows = distinct([
      ...this.#query(longest, inFiles(indexed), -1),
      ...this.words.candidates(query, indexed, undefined),
      ...this.#inLargeVersions(mayMatch, indexed),
      ...files.filter((file) => behind.has(file)).flatMap((file) => this.#inEveryVersion(file, mayMatch)),
    ]);
    const byWords = query.matching(rows);
    const found = rows.filter((row) => byWords.has(row) || holdsParts(fold(row.text)));
    for (const row of bestFirst(found, byWords)) {
      const hit = this.#hit(row);
      const line = shown(hit);
      if (line === hit.line || holdsParts(fold(line)) || query.matching([{ text: line }]).size > 0)
        yield { ...hit, line, words: query.piecesOf([line]).flat() };
    }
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
    for (const chain of this.#chainsOf(file)) {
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

  /** Versions are indexed in the order in which they were stored, up to this one. */
  get #cursor(): Id {
    return Number(this.#parts.memos.read('search', 'indexed') ?? 0);
  }

  /** The file's imported versions, and then its own, each oldest first. */
  #chainsOf(file: Id): VersionRecord[][] {
    const all = this.#parts.versions.allOfFile(file).toReversed();
    return [all.filter(({ source }) => source === 'import'), all.filter(({ source }) => source !== 'import')];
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

  #findBest(text: string, { project, limit }: Scope, isTyped: boolean): SearchHit[] {
    const query = new WordQuery(text, { isUnfinished: isTyped });
    const needle = needleOf(text);
    const files = project === undefined ? undefined : this.#filesOf(project);
    const holdsText: TextTest = (folded) => isTyped && needle !== null && folded.includes(needle);
    const candidates = this.words.candidates(query, files, limit);
    const isCutShort = limit !== undefined && candidates.length >= limit;
    // Where the words gave more than enough, the exact text only adds an old line that has the whole phrase.
    const needsExact = needle !== null && (isCutShort ? /[^\p{L}\p{N}]/u.test(needle) : isTyped);
    const rows = distinct([
      ...candidates,
      ...(needsExact ? this.#withCopiesApart(needle, inFiles(files), limit ?? -1) : []),
      ...this.#inLargeVersions((folded) => holdsText(folded) || query.mayMatch(folded), files),
    ]);
    const byWords = query.matching(rows);
    const found = rows.filter((row) => byWords.has(row) || holdsText(fold(row.text)));
    const ranked = bestFirst(found, byWords);
    const best = limit === undefined ? ranked : this.#withCopiesOnce(ranked).slice(0, limit);
    // A piece of a key would not be known for one, and so not be masked.
    const pieces = query.piecesOf(best.map((row) => maskSecrets(row.text)));
    return best.map((row, i) => ({ ...this.#hit(row), words: pieces[i] ?? [] }));
  }

  #filesOf(project: Id): Id[] {
    return this.#db.all<{ id: Id }>('SELECT id FROM files WHERE project_id = ?', project).map(({ id }) => id);
  }

  /** A line that many task copies hold is given once, and only if no other file has it. */
  #withCopiesOnce(rows: readonly LineRow[]): LineRow[] {
    const sql = `SELECT f.id FROM json_each(?) j CROSS JOIN files f ON f.id = j.value WHERE ${IS_TASK_COPY}`;
    const files = JSON.stringify([...new Set(rows.map((row) => row.fileId))]);
    const copies = new Set(this.#db.all<{ id: Id }>(sql, files).map(({ id }) => id));
    const seen = new Set(rows.filter((row) => !copies.has(row.fileId)).map((row) => row.text));
    return rows.filter((row) => {
      if (!copies.has(row.fileId)) return true;
      const isFirst = !seen.has(row.text);
      seen.add(row.text);
      return isFirst;
    });
  }

  /** So that task copies do not crowd out the other files. */
  #withCopiesApart(needle: string, clause: string, limit: number): LineRow[] {
    const rows = this.#query(needle, `${clause} AND NOT ${IS_TASK_COPY}`, limit);
    if (rows.length === limit) return rows;
    return [...rows, ...this.#query(needle, `${clause} AND ${IS_TASK_COPY} GROUP BY l.hash`, limit)];
  }

  #query(needle: string, clause: string, limit: number): LineRow[] {
    const rest = `CROSS JOIN files f ON f.id = l.file_id WHERE instr(l.folded, ?)`;
    const read = (after: Id): LineRow[] =>
      this.#db.all<LineRow>(
        `SELECT ${LINE_COLUMNS} FROM lines l ${rest} AND l.id > ? ${clause} ORDER BY l.id DESC LIMIT ?`,
        needle,
        after,
        limit,
      );
    // A common text reaches the limit within the latest lines, which is quicker than asking the index.
    const latest = limit < 0 ? [] : read(this.#db.number('SELECT max(id) FROM lines') - LATEST_LINES);
    if (latest.length === limit) return latest;
    const match = matchFor(this.#db, needle);
    if (match === null) return read(0);
    if (match === '') return [];
    return this.#db.all<LineRow>(
      `SELECT ${LINE_COLUMNS} FROM line_index i CROSS JOIN lines l ON l.id = i.rowid ${rest} AND line_index MATCH ?
        ${clause} ORDER BY i.rowid DESC LIMIT ?`,
      needle,
      match,
      limit,
    );
  }

  #inLargeVersions(test: TextTest, files?: readonly Id[]): LineRow[] {
    const { versions } = this.#parts;
    const sql =
      'SELECT v.id FROM unindexed u CROSS JOIN versions v ON v.id = u.version_id ORDER BY v.place DESC, v.id DESC LIMIT ?';
    const rows = new Map<string, LineRow>();
    for (const { id } of this.#db.all<{ id: Id }>(sql, LARGE_VERSIONS_READ).reverse()) {
      const version = versions.get(id);
      if (files && !files.includes(version.fileId)) continue;
      const left = versions.next(version)?.id ?? null;
      for (const line of this.#linesHolding(version, test).slice(0, MOST_HITS_IN_LARGE)) {
        const key = `${version.fileId} ${line}`;
        rows.set(key, { fileId: version.fileId, text: line, arrived: rows.get(key)?.arrived ?? id, last: id, left });
      }
    }
    return [...rows.values()];
  }

  /** The files of which the index lacks a version. */
  #filesBehind(): Set<Id> {
    const rows = this.#db.all<{ id: Id }>(
      'SELECT DISTINCT file_id AS id FROM versions WHERE versions.id > ?',
      this.#cursor,
    );
    return new Set([...rows.map(({ id }) => id), ...this.#parts.memos.keys(OUTDATED).map(Number)]);
  }

  /** What the index would say of a file, read from its versions. */
  #inEveryVersion(fileId: Id, test: TextTest): LineRow[] {
    return distinct(this.#chainsOf(fileId).flatMap((chain) => this.#inChain(chain, test)));
  }

  #inChain(chain: readonly VersionRecord[], test: TextTest): LineRow[] {
    const rows = new Map<string, LineRow>();
    let present: LineRow[] = [];
    for (const version of chain) {
      const { id, fileId } = version;
      for (const row of present) rows.set(row.text, { ...row, left: id });
      present = this.#linesHolding(version, test).map((text) => ({
        fileId,
        text,
        arrived: rows.get(text)?.arrived ?? id,
        last: id,
        left: null,
      }));
      for (const row of present) rows.set(row.text, row);
    }
    return [...rows.values()];
  }

  #linesHolding(version: VersionRecord, test: TextTest): string[] {
    const text = this.#textOf(version);
    const folded = fold(text);
    if (!test(folded)) return [];
    const lines = splitLines(text);
    return splitLines(folded).flatMap((line, i) => (test(line) ? (lines[i]?.trimEnd() ?? []) : []));
  }

  #hit({ fileId, text, arrived, last, left }: LineRow): SearchHit {
    const { files, versions } = this.#parts;
    const file = publicFile(files.get(fileId));
    const moment = (id: Id): SearchHit['arrived'] => ({ version: id, at: iso(versions.get(id).at) });
    const isImported = versions.get(arrived).source === 'import';
    const latest = isImported ? (versions.lastImported(fileId)?.id ?? arrived) : file.latest;
    const version = left === null ? latest : (last ?? arrived);
    const times = { arrived: moment(arrived), left: left === null ? null : moment(left) };
    return { path: file.path, file, line: text, version, current: left === null && !isImported, ...times };
  }

  #textOf({ sha256 }: VersionRecord): string {
    const bytes = sha256 === null ? null : this.#parts.blobs.find(sha256);
    return bytes ? decode(bytes).text : '';
  }

  #linesOf(version: VersionRecord | undefined): Set<string> {
    const { blobs, docs, files } = this.#parts;
    if (!version || blobs.sizeOf(version.sha256) > LARGEST_INDEXED) return new Set();
    const file = files.get(version.fileId);
    const isJson = isProjectList(file) || formatOf(file) === 'json';
    const lines = isJson ? textsOf(docs.of(file.store, version.sha256).lines) : splitLines(this.#textOf(version));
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

/** Null if no line can hold the text. */
function needleOf(text: string): string | null {
  const needle = fold(text);
  return needle.trim() === '' || /[\0\n]/.test(needle) ? null : needle;
}

function distinct(rows: readonly LineRow[]): LineRow[] {
  return [...new Map(rows.map((row) => [`${row.fileId} ${row.text}`, row])).values()];
}

function hashOf(line: string): bigint {
  return createHash('sha256').update(line).digest().readBigInt64BE();
}
