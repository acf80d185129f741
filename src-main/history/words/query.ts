/** A search by words. The index only narrows the lines down; what matches, and how well, is decided here. */
import { isUnspaced, pairsOf, plain, plainWords, withoutJoints, wordsOfLine, writtenWords } from './split.ts';
import { stemmerFor } from './stems.ts';
import { termsOf } from './terms.ts';
import type { Term } from './terms.ts';

/** A shorter one begins so many words that the index would be slower than reading the lines. */
const SHORTEST_INDEXED_BEGINNING = 3;

/** Closest first: the words as they were typed; in any order and form; one of them only as the beginning of another. */
export const CLOSENESS = ['phrase', 'words', 'begun'] as const;
export type Closeness = (typeof CLOSENESS)[number];

interface StemmedTerm extends Term {
  readonly stems: ReadonlySet<string>;
  /** A line that holds the term has one of these in its plain text. */
  readonly traces: readonly string[];
}

export class WordQuery {
  readonly terms: readonly StemmedTerm[];
  readonly #typed: string;
  readonly #phrase: string;

  constructor(text: string, { isUnfinished = false } = {}) {
    const terms = termsOf(text, isUnfinished);
    const stemOf = stemmerFor(terms.flatMap(({ forms }) => forms));
    this.terms = terms.map((term) => {
      const stems = new Set(term.forms.map(stemOf));
      // A stem's last letter may be the stemmer's own, as in “deploi”.
      const roots = [...stems].map((stem) => stem.replace(/(?<=..)[eil]$/, ''));
      return { ...term, stems, traces: [...roots, term.beginning, term.part].filter((each) => each !== undefined) };
    });
    this.#typed = plain(text).trim();
    this.#phrase = ` ${plainWords(text).join(' ')}${isUnfinished ? '' : ' '}`;
  }

  /** For FTS5. Each token is quoted, and holds only letters and digits, so nothing typed is syntax. */
  get match(): string {
    const needed = this.terms.filter(({ beginning }) => !beginning || isIndexed(beginning));
    return (needed.length > 0 ? needed : this.terms).map(matchOf).join(' AND ');
  }

  /** The same without the words that only begin so, for which the index has to read every line that has one. */
  get matchOfWholeWords(): string {
    return this.terms.map((term) => matchOf({ ...term, beginning: undefined })).join(' AND ');
  }

  /** Quick, and true of every text that has a matching line. */
  mayMatch(text: string): boolean {
    const bare = withoutJoints(plain(text));
    return this.terms.length > 0 && this.terms.every(({ traces }) => traces.some((trace) => bare.includes(trace)));
  }

  /** Those that hold every term, and how closely. */
  matching<Line extends { readonly text: string }>(lines: readonly Line[]): Map<Line, Closeness> {
    const found = new Map<Line, Closeness>();
    if (this.terms.length === 0) return found;
    const wordsOfLines = lines.map(({ text }) => wordsOfLine(text).filter((word) => this.#hasTrace(word)));
    const stemOf = stemmerFor(wordsOfLines.flat());
    for (const [i, line] of lines.entries()) {
      const words = wordsOfLines[i] ?? [];
      const isHeld = (term: StemmedTerm): boolean => words.some((word) => holds(word, stemOf(word), term));
      if (!this.terms.every(isHeld)) continue;
      if (this.#isPhraseIn(line.text)) found.set(line, 'phrase');
      else found.set(line, this.terms.every((term) => isHeld({ ...term, beginning: undefined })) ? 'words' : 'begun');
    }
    return found;
  }

  /** For each line, the pieces of it that match a term. */
  piecesOf(lines: readonly string[]): string[][] {
    const written = lines.map((line) => [...new Set(writtenWords(line))].filter((word) => this.#hasTrace(plain(word))));
    const stemOf = stemmerFor(written.flat().flatMap(wordsOfLine));
    const piecesIn = (piece: string): string[] =>
      this.terms
        .filter((term) => wordsOfLine(piece).some((word) => holds(word, stemOf(word), term)))
        .map(({ part }) => part ?? piece);
    return written.map((pieces) => [...new Set(pieces.flatMap(piecesIn))]);
  }

  /** One plain word is no phrase, but “C++” is. */
  #isPhraseIn(line: string): boolean {
    if (this.#phrase.trim().includes(' ')) return ` ${plainWords(line).join(' ')} `.includes(this.#phrase);
    return this.#typed !== this.#phrase.trim() && plain(line).includes(this.#typed);
  }

  #hasTrace(word: string): boolean {
    return this.terms.some(({ traces }) => traces.some((trace) => word.includes(trace)));
  }
}

function holds(word: string, stem: string, { stems, beginning, part }: StemmedTerm): boolean {
  if (part !== undefined) return isUnspaced(word) && word.includes(part);
  return stems.has(stem) || (beginning !== undefined && word.startsWith(beginning));
}

function isIndexed(beginning: string): boolean {
  return beginning.length >= SHORTEST_INDEXED_BEGINNING;
}

function matchOf({ forms, beginning, part }: Term): string {
  if (part !== undefined) {
    const pairs = pairsOf(part);
    return (pairs.length > 0 ? pairs : [part]).map((token) => `"${token}"`).join(' AND ');
  }
  const beginnings = beginning && isIndexed(beginning) ? [`"${beginning}"*`] : [];
  return `(${[...forms.map((form) => `"${form}"`), ...beginnings].join(' OR ')})`;
}
