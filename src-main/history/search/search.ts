/** Search over all history. The queries are here; `LineIndex` keeps the index that they read. */
import type { SearchHit } from '../../../src-shared/api/views.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import { fold } from '../../../src-shared/text/fold.ts';
import { splitLines } from '../../../src-shared/text/lines.ts';
import { maskSecrets } from '../../secrets/secrets.ts';
import { iso } from '../database.ts';
import type { Database } from '../database.ts';
import { IS_TASK_COPY, publicFile } from '../files.ts';
import type { VersionRecord } from '../versions.ts';
import { WordQuery } from '../words/query.ts';
import { bestFirst } from '../words/ranking.ts';
import { LineIndex } from './line-index.ts';
import type { Parts } from './line-index.ts';
import { inFiles, LINE_COLUMNS } from './line-rows.ts';
import type { LineRow } from './line-rows.ts';
import { matchFor } from './trigrams.ts';

/** The latest few versions that are too large for the index are read whole at each search. */
const LARGE_VERSIONS_READ = 12;
const MOST_HITS_IN_LARGE = 1000;
const LATEST_LINES = 5000;

interface Scope {
  readonly project?: Id | undefined;
  readonly limit?: number | undefined;
}

/** True of a folded line that is wanted, and of any text that holds such a line. */
type TextTest = (folded: string) => boolean;

export class Search extends LineIndex {
  readonly #db: Database;
  readonly #parts: Parts;

  constructor(db: Database, parts: Parts) {
    super(db, parts);
    this.#db = db;
    this.#parts = parts;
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
    const behind = this.filesBehind();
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

  /** What the index would say of a file, read from its versions. */
  #inEveryVersion(fileId: Id, test: TextTest): LineRow[] {
    return distinct(this.chainsOf(fileId).flatMap((chain) => this.#inChain(chain, test)));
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
    const text = this.textOf(version);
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
}

/** Null if no line can hold the text. */
function needleOf(text: string): string | null {
  const needle = fold(text);
  return needle.trim() === '' || /[\0\n]/.test(needle) ? null : needle;
}

function distinct(rows: readonly LineRow[]): LineRow[] {
  return [...new Map(rows.map((row) => [`${row.fileId} ${row.text}`, row])).values()];
}
