/** The timeline and search on a history of a million versions, each of which added a line. */
import path from 'node:path';
import { Database } from '../../src-main/history/database.ts';
import { HISTORY_FILE } from '../../src-main/history/schema.ts';
import { indexable } from '../../src-main/history/search/trigrams.ts';
import { WordIndex } from '../../src-main/history/words/word-index.ts';
import type { Bench, Row } from './bench.ts';
import { withBuiltEngine } from './engine.ts';
import { median, ms, sample } from './figures.ts';
import type { HeavyHome } from './heavy-home.ts';

const VERSIONS = 1_000_000;
const SPAN_MS = 3 * 365 * 86_400_000;
const [PAGE, HITS, REPEATS] = [100, 100, 21];

/** Written straight into the tables, which takes seconds and not hours. Neither query opens a blob, so none is added. */
function fill(home: HeavyHome): void {
  const db = new Database(path.join(home.data, HISTORY_FILE));
  const files = db.all<{ id: number; sha256: string }>("SELECT id, sha256 FROM files WHERE store <> 'cowork-copy'");
  const [found, indexed] = [db.number('SELECT max(id) FROM versions'), db.number('SELECT max(id) FROM lines')];
  const since = Date.now() - SPAN_MS;
  db.exec('PRAGMA cache_size = -500000');
  db.transaction(() => {
    db.run('UPDATE versions SET at = ?1, place = ?1 + id', since);
    for (let id = found + 1; id <= VERSIONS; id++) {
      // A few files take most of the edits.
      const file = files[home.prose.below(1 + home.prose.below(1 + home.prose.below(files.length)))];
      const [line, at] = [home.prose.line(), since + Math.floor((SPAN_MS * id) / VERSIONS)];
      db.run(
        `INSERT INTO versions (id, file_id, sha256, at, changed_at, modified_at, fingerprint, added, removed, gist,
            verdict, by_claude, place)
          VALUES (?1, ?2, ?3, ?4, ?4, ?4, ?1, 1, 0, ?5, 'edit', 0, ?4)`,
        id,
        file.id,
        file.sha256,
        at,
        line,
      );
      db.run(
        'INSERT INTO lines (file_id, hash, text, folded, arrived_id) VALUES (?1, ?2, ?3, ?4, ?2)',
        file.id,
        id,
        line,
        indexable(line),
      );
    }
    db.run('INSERT INTO line_index (rowid, folded) SELECT id, folded FROM lines WHERE id > ?', indexed);
    db.run('INSERT INTO word_backlog SELECT id FROM lines WHERE id > ?', indexed);
    new WordIndex(db).catchUp(Infinity);
    db.exec('UPDATE files SET latest_id = (SELECT max(id) FROM versions WHERE file_id = files.id)');
    db.run("INSERT OR REPLACE INTO memos VALUES ('search', 'indexed', ?)", String(VERSIONS));
    // Without their cursors, the analysers start at the end, as they would stand in a history that grew by itself.
    db.run("DELETE FROM memos WHERE topic = 'analysis'");
  });
  db.close();
}

async function rowOf(what: string, targetMs: number, questions: Record<string, () => Promise<unknown>>): Promise<Row> {
  const timings = new Map<string, number>();
  for (const [name, ask] of Object.entries(questions)) {
    const timed = async (): Promise<number> => {
      const start = performance.now();
      await ask();
      return performance.now() - start;
    };
    timings.set(name, median(await sample(REPEATS, timed)));
  }
  const figure = Array.from(timings, ([name, time]) => `${name} ${ms(time)}`).join('; ');
  return { what, target: `${targetMs} ms`, figure, met: Math.max(...timings.values()) <= targetMs };
}

export async function million(bench: Bench): Promise<Row[]> {
  const home = await bench.scannedHome(1);
  fill(home);
  return withBuiltEngine(home, async ({ call }) => {
    const { entries } = await call('timeline', { filter: {}, limit: PAGE });
    const project = entries.flatMap((entry) => (entry.type === 'version' && entry.file.project?.id) || [])[0];
    const page = (filter: object, before?: number) => () => call('timeline', { filter, before, limit: PAGE });
    const find = (text: string) => () => call('search', { text, limit: HITS });
    const findWords = (ranks: number[], scope = {}) => {
      const text = ranks.map((rank) => home.prose.word(rank)).join(' ');
      return () => call('searchWords', { text, limit: HITS, ...scope });
    };
    return [
      await rowOf('Timeline page at a million versions', 10, {
        newest: page({}),
        middle: page({}, VERSIONS / 2),
        'one project': page({ project }),
        'a large store': page({ store: 'auto-memory' }),
        'a small store': page({ store: 'cowork-copy' }),
      }),
      await rowOf('Search at a million versions', 100, {
        'common word': find(home.prose.word(1)),
        'its beginning': find(home.prose.word(1).slice(0, 4)),
        'rare word': find(home.prose.word(4000)),
        'absent phrase': find(`${home.prose.word(3000)} ${home.prose.word(4000)} ${home.prose.word(4500)}`),
        'two absent characters': find('月末'),
      }),
      await rowOf('Search by words at a million versions', 100, {
        'common word': findWords([0]),
        'two common words': findWords([1, 0]),
        'in one project': findWords([0], { project }),
        'common and rare': findWords([0, 4000]),
        'absent together': findWords([3000, 4000, 4500]),
      }),
    ];
  });
}
