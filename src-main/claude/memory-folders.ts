/** The folders that an `autoMemoryDirectory` has named. One stays known, since its notes stay where they are. */
import path from 'node:path';
import type { Problem } from '../../src-shared/domain/model.ts';
import { isWithin, statOrNull } from '../system/files.ts';
import { customMemoryFolder } from './custom-memory.ts';
import type { Memo, OpenMemo } from './memo.ts';

export interface MemoryFolder {
  /** The project that chose it; null if the user's own settings did. */
  readonly project: string | null;
  /** Chosen in `settings.local.json`, which a repository does not usually bring along. */
  readonly isLocalChoice?: true;
}

export class MemoryFolders {
  readonly #folders: Memo<MemoryFolder>;
  /** By settings file. */
  readonly #tooWide: Memo<string>;
  readonly #onChange: () => void;

  constructor(open: OpenMemo, onChange: () => void) {
    this.#folders = open('memory-folders');
    this.#tooWide = open('too-wide-memory-folders');
    this.#onChange = onChange;
  }

  get all(): ReadonlyMap<string, MemoryFolder> {
    return this.#folders.all;
  }

  get problems(): Problem[] {
    return [...this.#tooWide.all]
      .filter(([settingsFile]) => statOrNull(settingsFile))
      .map(([settingsFile, folder]) => ({
        path: settingsFile,
        message: `The memory in ${folder} is not kept, because that would take in your whole home folder. Set autoMemoryDirectory to a folder of its own.`,
      }));
  }

  learn(settingsFile: string, { home, isUsers }: { readonly home: string; readonly isUsers: boolean }): void {
    const folder = customMemoryFolder(settingsFile, home);
    if (folder && isWithin(folder, home)) return this.#tooWide.set(settingsFile, folder);
    this.#tooWide.delete(settingsFile);
    if (!folder) return;
    const isLocalChoice = path.basename(settingsFile) === 'settings.local.json';
    const choice: MemoryFolder = {
      project: isUsers ? null : path.dirname(path.dirname(settingsFile)),
      ...(isLocalChoice && { isLocalChoice }),
    };
    const known = this.all.get(folder);
    if (known && trustIn(known) >= trustIn(choice)) return;
    this.#folders.set(folder, choice);
    this.#onChange();
  }
}

function trustIn({ project, isLocalChoice }: MemoryFolder): number {
  if (project === null) return 2;
  return isLocalChoice ? 1 : 0;
}
