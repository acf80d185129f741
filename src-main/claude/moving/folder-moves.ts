/** The old folders whose place here is settled without looking: those that the user has mapped, and the home folder. */
import { Refusal } from '../../system/refusal.ts';
import { projectKey } from '../project-key.ts';
import type { Ground } from './ground.ts';
import type { OldPlaces } from './old-places.ts';
import { isSameKey } from './shapes.ts';
import { Spelling } from './spelling.ts';

/** It holds for all that is below `from`. A null `to` lets a project wait. */
export interface FolderPair {
  readonly from: string;
  readonly to: string | null;
}

export interface FolderMove extends FolderPair {
  readonly isUsers: boolean;
}

export class FolderMoves {
  readonly old: Spelling;
  readonly #here: Spelling;
  /** The deepest first, and among equals the user's latest. */
  readonly #moves: readonly FolderMove[];

  constructor(places: OldPlaces, pairs: readonly FolderPair[], { spelling, machine }: Ground) {
    const old = new Spelling(places.platform);
    this.old = old;
    this.#here = spelling;
    const users = pairs.toReversed().map(({ from, to }): FolderMove => {
      const flaw = to === null ? null : spelling.flawOf(to);
      if (flaw) throw new Refusal(`Cannot map ${from} to ${to}, because ${flaw}. Give the folder’s full path here.`);
      const inHome = from.replace(/^~(?=[\\/]|$)/, () => places.home);
      if (!/^(?:[a-z]:)?[\\/]/i.test(inHome))
        throw new Refusal(
          `Cannot map ${from}, because its path is not a full one. Give it as the old computer spelt it.`,
        );
      return { from: inHome, to: to && spelling.pathOf(spelling.namesOf(to)), isUsers: true };
    });
    const home = old.isProper(places.home) ? [{ from: places.home, to: machine.home, isUsers: false }] : [];
    this.#moves = [...users, ...home].toSorted((a, b) => old.namesOf(b.from).length - old.namesOf(a.from).length);
  }

  covering(file: string): FolderMove | undefined {
    return this.#moves.find(({ from }) => this.old.below(from, file));
  }

  /** The move whose folder accounts for the most of a key, and what is left of the key. */
  coveringKey(key: string): { move: FolderMove; rest: string } | undefined {
    for (const move of this.#moves) {
      const start = projectKey(this.old.pathOf(this.old.namesOf(move.from)), this.old.platform);
      if (isSameKey(`${key}-`.slice(0, start.length + 1), `${start}-`, this.old))
        return { move, rest: key.slice(start.length) };
    }
    return undefined;
  }

  /** Where a path would lie here. One that no move covers stays as it is, if this system can spell it. */
  pathOf(file: string): string | null {
    const move = this.covering(file);
    if (move) return move.to && this.#here.join(move.to, this.old.below(move.from, file) ?? []);
    const [drive = '', ...names] = this.old.namesOf(file);
    const isAlike = (this.old.platform === 'win32') === (this.#here.platform === 'win32');
    return isAlike ? this.#here.join(this.#here.pathOf([drive]), names) : null;
  }
}
