/** Seeded text that compresses and indexes about as prose does: few words are common, and most are rare. */
const SYLLABLES = 'ba ce di fo gu ha je ki lo mu na pe ri so tu va we xi yo za an er in or ul st th ly'.split(' ');

export class Prose {
  readonly #words: string[];
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
    const word = (): string =>
      Array.from({ length: 1 + this.below(4) }, () => SYLLABLES[this.below(SYLLABLES.length)]).join('');
    this.#words = Array.from({ length: 5000 }, word);
  }

  below(limit: number): number {
    this.#state = (Math.imul(this.#state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  /** Rank 0 is the commonest. */
  word(rank = Math.floor(this.#words.length ** (this.below(1e6) / 1e6)) - 1): string {
    return this.#words[rank] ?? '';
  }

  line(): string {
    return `- ${Array.from({ length: 7 + this.below(6) }, () => this.word()).join(' ')}`;
  }

  lines(amount: number): string {
    return Array.from({ length: amount }, () => `${this.line()}\n`).join('');
  }
}
