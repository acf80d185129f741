/** Keeps the app out of folders that macOS would ask about, until the user has been told why it will ask. */
import type { Problem } from '../../src-shared/domain/model.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import type { Machine } from '../system/machine.ts';
import { Refusal } from '../system/refusal.ts';
import { isGuardedBySystem } from './guarded-folders.ts';
import type { Memo, OpenMemo } from './memo.ts';
import { checkoutOf, gitFolderOf } from './project-key.ts';

const HOW_TO_CONTINUE = 'Press Continue on the welcome screen, which Settings > General opens.';

export class HeldFolders {
  readonly #machine: Machine;
  readonly #isExplained: () => boolean;
  /** Stored, since the clue that named a folder is read only once. */
  readonly #waiting: Memo<true>;
  /** Stored too, so that a lost settings file never ends the watching of a project. */
  readonly #prompt: Memo<true>;

  constructor(machine: Machine, open: OpenMemo, isExplained: () => boolean) {
    this.#machine = machine;
    this.#isExplained = isExplained;
    this.#waiting = open('held-folders');
    this.#prompt = open('folder-prompt');
  }

  /** A command runs with its terminal's permissions, and is never held back. */
  get isHolding(): boolean {
    const { platform, isApp = false } = this.#machine;
    return isApp && platform === 'darwin' && !this.#isExplained() && !this.#prompt.all.has('explained');
  }

  get problems(): Problem[] {
    const [first, ...others] = this.#waiting.all.keys();
    if (first === undefined || !this.isHolding) return [];
    const subject = count(others.length + 1, 'project folder is', 'project folders are');
    return [
      { path: first, message: `${subject} not watched yet, because macOS will ask for access. ${HOW_TO_CONTINUE}` },
    ];
  }

  /** For work that follows imports or searches for folders, wherever that leads. */
  refuseWhileHolding(): void {
    if (this.isHolding)
      throw new Refusal(`This waits, because macOS may ask for access to folders. ${HOW_TO_CONTINUE}`);
  }

  covers(file: string): boolean {
    return this.isHolding && isGuardedBySystem(this.#machine, file);
  }

  /** True if this project has to wait. A worktree's repository may be guarded although the worktree is not. */
  hold(folder: string): boolean {
    if (!this.isHolding) return false;
    const waits = this.covers(folder) || this.covers(gitFolderOf(checkoutOf(folder) ?? folder) ?? folder);
    if (waits) this.#waiting.set(folder, true);
    return waits;
  }

  /** Hands over the folders that need wait no longer. */
  release(add: (folder: string) => void): void {
    if (this.isHolding) return;
    if (this.#isExplained()) this.#prompt.set('explained', true);
    for (const folder of this.#waiting.all.keys()) {
      add(folder);
      this.#waiting.delete(folder);
    }
  }
}
