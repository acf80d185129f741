/** Where memory lives, as far as Stillkept has learnt. It can only be read: `LocationTracker` does the learning. */
import type { Problem } from '../../src-shared/domain/model.ts';
import type { Machine } from '../system/machine.ts';
import type { HeldFolders } from './held-folders.ts';
import type { Layout } from './layout.ts';
import type { Memo } from './memo.ts';
import type { MemoryFolder } from './memory-folders.ts';
import type { KnownFolder, Worktree } from './project-folders.ts';
import type { Retirement } from './retirement.ts';

export interface KnownLocations {
  /** Grows whenever a place or a name changes. */
  readonly revision: number;
  readonly layout: Layout;
  /** Why some places are not known or not watched, held folders included. */
  readonly problems: readonly Problem[];
  readonly configFolders: readonly string[];
  readonly desktopRoots: readonly string[];
  readonly retirement: Retirement;
  readonly folders: Pick<Memo<KnownFolder>, 'all'>;
  /** Custom memory folders, each with the project that chose it. */
  readonly memoryFolders: Pick<Memo<MemoryFolder>, 'all'>;
  /** Cowork projects' names, by their folder under `spaces`. */
  readonly spaceNames: Pick<Memo<string>, 'all'>;
  readonly held: Pick<HeldFolders, 'covers' | 'problems' | 'refuseWhileHolding'>;
  /** The innermost known worktree that holds this real path, or did until it was removed. */
  worktreeOf(realPath: string): Worktree | undefined;
  /** The computer as it looks to the Claude Code that keeps this file. */
  machineOf(file: string): Machine;
}
