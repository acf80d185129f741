/** What is remembered of the computers whose histories were imported, so that no backup is needed again. */
import type { Computer, ProjectMatch } from '../../src-shared/domain/backup.ts';
import type { OldPlaces } from '../claude/moving/old-places.ts';
import type { Memos } from './memos.ts';

const TOPIC = 'imports';
export const COMPUTERS_MEMO = { topic: TOPIC, key: 'computers' } as const;

export interface ImportedProject extends ProjectMatch {
  readonly hasWaited: boolean;
}

export interface ImportedComputer {
  /** With the id under which it was first imported. */
  readonly computer: Computer;
  /** Its ids before and since its first backup. They are the same until one is imported. */
  readonly origin: string;
  readonly latestId: string;
  readonly places: OldPlaces;
  readonly projects: readonly ImportedProject[];
}

/** A match that the user made. Null lets the project wait. */
export interface ChosenMatch {
  readonly from: string;
  readonly to: string | null;
}

export function importedComputers(memos: Pick<Memos, 'read'>): ImportedComputer[] {
  return (memos.read(TOPIC, COMPUTERS_MEMO.key) ?? []) as ImportedComputer[];
}

/** A history gets an id at its first backup, and is the same computer before and after. Two with such ids are two. */
export function knownComputer(memos: Pick<Memos, 'read'>, id: string, origin: string): ImportedComputer | undefined {
  const all = importedComputers(memos);
  return (
    all.find(({ computer, latestId }) => id === latestId || id === computer.id) ??
    all.find((known) => known.origin === origin && (id === origin || known.latestId === origin))
  );
}

export function noteComputer(memos: Memos, imported: ImportedComputer): void {
  const all = new Map([...importedComputers(memos), imported].map((each) => [each.computer.id, each]));
  memos.write(TOPIC, COMPUTERS_MEMO.key, [...all.values()]);
}

/** `later` ones replace those that are remembered for the same old folder. */
export function chosenMatches(memos: Pick<Memos, 'read'>, later: readonly ChosenMatch[] = []): ChosenMatch[] {
  const remembered = (memos.read(TOPIC, 'matches') ?? []) as ChosenMatch[];
  return [...new Map([...remembered, ...later].map((match) => [match.from, match])).values()];
}

export function noteMatches(memos: Memos, matches: readonly ChosenMatch[]): void {
  if (matches.length > 0) memos.write(TOPIC, 'matches', chosenMatches(memos, matches));
}
