/** What Cowork's task records and project lists say: the folders that are attached, and the projects' names. */
import path from 'node:path';
import type { Problem } from '../../src-shared/domain/model.ts';
import { statOrNull } from '../system/files.ts';
import type { CoworkSessions } from './cowork-sessions.ts';
import type { Memo, OpenMemo } from './memo.ts';
import type { ProjectFolders } from './project-folders.ts';
import { nestingProblemOf, parseSpaces } from './spaces.ts';

/** Larger records wait until there is time for them. */
const QUICK_RECORD = 2 ** 18;

export class CoworkPlaces {
  /** Cowork projects' names, by their folder under `spaces`. */
  readonly spaceNames: Memo<string>;
  /** What is wrong with a project list, by its path. */
  readonly #flawedLists: Memo<string>;
  readonly #sessions: CoworkSessions;
  readonly #folders: ProjectFolders;
  readonly #onRename: () => void;
  readonly #slowRecords = new Set<string>();

  constructor(open: OpenMemo, sessions: CoworkSessions, folders: ProjectFolders, onRename: () => void) {
    this.spaceNames = open('space-names');
    this.#flawedLists = open('flawed-project-lists');
    this.#sessions = sessions;
    this.#folders = folders;
    this.#onRename = onRename;
  }

  get problems(): Problem[] {
    return Array.from(this.#flawedLists.all, ([file, message]) => ({ path: file, message })).filter((problem) =>
      statOrNull(problem.path),
    );
  }

  learnRecord(file: string): void {
    this.#sessions.notice(file);
    if ((statOrNull(file)?.size ?? 0) > QUICK_RECORD) this.#slowRecords.add(file);
    else this.#read(file);
  }

  learnSlowly(): boolean {
    const [record] = this.#slowRecords;
    if (record === undefined) return false;
    this.#slowRecords.delete(record);
    this.#read(record);
    return true;
  }

  learnSpaces(file: string, text: string): void {
    const flaw = nestingProblemOf(text);
    if (flaw) this.#flawedLists.set(file, flaw);
    else this.#flawedLists.delete(file);
    for (const space of parseSpaces(text) ?? []) {
      const folder = path.join(path.dirname(file), 'spaces', space.id);
      if (this.spaceNames.all.get(folder) !== space.name) this.#onRename();
      this.spaceNames.set(folder, space.name);
      for (const attached of space.folders) this.#folders.add(attached);
    }
  }

  #read(record: string): void {
    this.#folders.addNew(this.#sessions.read(record).folders);
  }
}
