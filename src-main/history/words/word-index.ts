/** The index of each line's words. A line waits in a backlog until it is indexed, and is read from there meanwhile. */
import type { Id } from '../../../src-shared/domain/model.ts';
import type { Database } from '../database.ts';
import { IS_TASK_COPY } from '../files.ts';
import { FIRST_FORMAT_WITH_WORDS } from '../schema.ts';
import { inFiles, LINE_COLUMNS } from '../search/line-rows.ts';
import type { LineRow } from '../search/line-rows.ts';
import type { WordQuery } from './query.ts';
import { tokensOfLine } from './split.ts';

const BATCH = 500;
/** Of each kind of line, the shortest are chosen among this many of the newest that match. */
const MOST_COMPARED = 1000;
const FEWEST_RANKED = 100;
const MOST_FILES_IN_MATCH = 500;
/** Begins the tokens that tell a line's file and kind, so that the index itself narrows by them. No word has it. */
const TAG = '\uE000';
const KIND = `CASE WHEN ${IS_TASK_COPY} THEN 'copy' WHEN l.left_id IS NULL THEN 'current' ELSE 'gone' END`;
const CURRENT = `AND "${TAG}current"`;
const GONE = `AND "${TAG}gone"`;
const COPY = `AND "${TAG}copy"`;
const NO_COPY = `NOT "${TAG}copy"`;

interface Waiting {
  readonly id: number;
  readonly file: Id;
  readonly text: string;
  readonly kind: string;
}

export class WordIndex {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** False for a history that is only read, since nothing can be done about it. */
  get isBehind(): boolean {
    return !this.#db.writeFault && this.#db.number('SELECT 1 FROM word_backlog LIMIT 1') === 1;
  }

  /** For a line that is new, has left or has returned. */
  addLater(line: number): void {
    this.#db.run('INSERT OR IGNORE INTO word_backlog VALUES (?)', line);
  }

  drop(line: number): void {
    this.#db.run('DELETE FROM word_backlog WHERE line_id = ?', line);
    this.#db.run('DELETE FROM word_index WHERE rowid = ?', line);
  }

  catchUp(budgetMs: number): void {
    const deadline = performance.now() + budgetMs;
    while (this.isBehind && performance.now() < deadline) this.#db.transaction(() => this.#indexBatch());
  }

  /** Lines that may match. With `most`, about so many of each kind. */
  candidates(query: WordQuery, files: readonly Id[] | undefined, most: number | undefined): LineRow[] {
    if (query.terms.length === 0 || files?.length === 0) return [];
    const traces = query.terms.map((term) => JSON.stringify(term.traces));
    const hasTrace = `EXISTS (SELECT 1 FROM json_each(?) WHERE instr(replace(replace(l.folded, '-', ''), '''', ''), value))`;
    // Accents may hide a trace, so a line that is not all ASCII passes.
    const mayMatch = `(length(l.folded) < octet_length(l.folded) OR ${traces.map(() => hasTrace).join(' AND ')})`;
    const where = `${mayMatch} ${inFiles(files)}`;
    const waiting = this.#exists ? 'word_backlog CROSS JOIN lines l ON l.id = line_id' : 'lines l';
    const unindexed = this.#db
      .all<LineRow>(`SELECT ${LINE_COLUMNS} FROM ${waiting} WHERE ${where}`, ...traces)
      .filter(({ text }) => query.mayMatch(text));
    if (!this.#exists) return unindexed;

    const tags = files && files.length <= MOST_FILES_IN_MATCH ? files.map((file) => `"${TAG}${file}"`) : [];
    const inScope = (match: string): string => (tags.length > 0 ? `${match} AND (${tags.join(' OR ')})` : match);
    const newest = `SELECT ${LINE_COLUMNS} FROM word_index w CROSS JOIN lines l ON l.id = w.rowid
      WHERE word_index MATCH ? AND ${where} ORDER BY w.rowid DESC`;
    if (most === undefined) return [...unindexed, ...this.#db.all<LineRow>(newest, inScope(query.match), ...traces)];
    const shortest = (match: string, kind: string): LineRow[] => {
      const rows = this.#db.all<LineRow>(
        `SELECT * FROM (${newest} LIMIT ?) ${kind === COPY ? 'GROUP BY text' : ''} ORDER BY length(text)`,
        `${inScope(match)} ${kind}`,
        ...traces,
        Math.max(most, MOST_COMPARED),
      );
      return firstMatching(rows, query, Math.max(most, FEWEST_RANKED));
    };
    const whole = [CURRENT, GONE].flatMap((kind) => shortest(query.matchOfWholeWords, kind));
    // A word that is only begun ranks below all whole ones.
    const wantsBegun = whole.length < most && query.match !== query.matchOfWholeWords;
    const begun = wantsBegun ? shortest(query.match, NO_COPY) : [];
    const isFull = Math.max(whole.length, begun.length) >= most;
    return [...unindexed, ...whole, ...begun, ...shortest(isFull ? query.matchOfWholeWords : query.match, COPY)];
  }

  get #exists(): boolean {
    return this.#db.format >= FIRST_FORMAT_WITH_WORDS;
  }

  #indexBatch(): void {
    const batch = `SELECT line_id FROM word_backlog ORDER BY line_id LIMIT ${BATCH}`;
    const lines = this.#db.all<Waiting>(
      `SELECT l.id, l.file_id AS file, l.text, ${KIND} AS kind FROM lines l CROSS JOIN files f ON f.id = l.file_id
        WHERE l.id IN (${batch}) ORDER BY l.id`,
    );
    for (const { id, file, text, kind } of lines) {
      const tokens = [...tokensOfLine(text), `${TAG}${file}`, `${TAG}${kind}`];
      this.#db.run('INSERT OR REPLACE INTO word_index (rowid, words) VALUES (?, ?)', id, tokens.join(' '));
    }
    this.#db.run(`DELETE FROM word_backlog WHERE line_id IN (${batch})`);
  }
}

function firstMatching(rows: readonly LineRow[], query: WordQuery, most: number): LineRow[] {
  const found: LineRow[] = [];
  for (let from = 0; from < rows.length && found.length < most; from += most)
    for (const row of query.matching(rows.slice(from, from + most)).keys()) found.push(row);
  return found;
}
