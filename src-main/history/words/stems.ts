/** SQLite offers its stemmer only through a table. This one is in memory, so a history that is only read can use it. */
import { withSqlite } from '../connection.ts';
import { WORD_TOKENIZER } from '../schema.ts';

/** The stemmer changes only English endings. */
const STEMMED = /^[a-z0-9]+$/;

/** Gives the stem of each of these words, and any other word as it is. */
export function stemmerFor(words: Iterable<string>): (word: string) => string {
  const distinct = [...new Set(words)].filter((word) => STEMMED.test(word));
  const stems = new Map<string | undefined, string>();
  withSqlite(':memory:', {}, (sqlite) => {
    sqlite.exec(`CREATE VIRTUAL TABLE words USING fts5 (text, content = '', tokenize = "${WORD_TOKENIZER}");
      CREATE VIRTUAL TABLE stems USING fts5vocab (words, instance)`);
    sqlite.prepare('INSERT INTO words VALUES (?)').run(distinct.join(' '));
    for (const { term, offset } of sqlite.prepare('SELECT term, offset FROM stems').all())
      stems.set(distinct[Number(offset)], String(term));
  });
  return (word) => stems.get(word) ?? word;
}
