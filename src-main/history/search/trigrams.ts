/** Queries for the trigram index. By itself it cannot find one or two characters, which in Japanese can be a word. */
import { fold } from '../../../src-shared/text/fold.ts';
import type { Database } from '../database.ts';
import { LAST_CHARACTER } from '../files.ts';

const MOST_REQUIRED = 12;
const MOST_ALTERNATIVES = 300;

/** With two more characters, every character of the line begins a trigram. */
export function indexable(line: string): string {
  return `${fold(line)}\n\n`;
}

/** A query that every line with `needle` matches. Empty if no line can; null if reading all lines is quicker. */
export function matchFor(db: Database, needle: string): string | null {
  const characters = Array.from(needle);
  if (characters.length >= 3) {
    const step = Math.ceil(characters.length / MOST_REQUIRED);
    return characters
      .slice(2)
      .flatMap((_, i) => (i % step ? [] : quoted(characters.slice(i, i + 3).join(''))))
      .join(' ');
  }
  // A history that is open only for reading takes no table, even a temporary one.
  if (db.writeFault) return null;
  db.exec('CREATE VIRTUAL TABLE IF NOT EXISTS temp.trigrams USING fts5vocab (main, line_index, instance)');
  const found: string[] = [];
  // One seek for each trigram: listing them would read every line that each is in.
  for (let from = needle; found.length <= MOST_ALTERNATIVES;) {
    const sql = 'SELECT term FROM temp.trigrams WHERE term >= ? AND term <= ? LIMIT 1';
    const term = db.get<{ term: string }>(sql, from, needle + LAST_CHARACTER.repeat(2))?.term;
    if (term === undefined) return found.map(quoted).join(' OR ');
    found.push(term);
    from = `${term}\u0001`;
  }
  return null;
}

function quoted(trigram: string): string {
  return `"${trigram.replaceAll('"', '""')}"`;
}
