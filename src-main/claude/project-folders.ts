/** The folders in which Claude has worked, or that the user has added. A project stays known once seen. */
import { isFolder, isWithin, realPathOf } from '../system/files.ts';
import type { HeldFolders } from './held-folders.ts';
import type { Memo, OpenMemo } from './memo.ts';
import { checkoutOf, memoryRootOf } from './project-key.ts';
import type { Retirement } from './retirement.ts';

export interface KnownFolder {
  /** The folder whose memory it reads: itself, or its repository. */
  readonly root: string;
  /** For a folder that is not its own root: the checkout that it is in, which is the root or a worktree. */
  readonly checkout?: string;
  /** Only the settings name it, so it is forgotten when they no longer do. */
  readonly isExtra?: true;
}

export interface Worktree {
  readonly folder: string;
  /** The main checkout, or the bare repository. */
  readonly main: string;
}

interface Dependencies {
  readonly held: HeldFolders;
  readonly isInDesktopApp: (folder: string) => boolean;
  readonly onAdd: (folder: string, known: KnownFolder) => void;
  readonly onChange: () => void;
}

export class ProjectFolders {
  readonly #folders: Memo<KnownFolder>;
  readonly #dependencies: Dependencies;
  #worktrees: Worktree[] | null = null;

  constructor(open: OpenMemo, dependencies: Dependencies) {
    this.#folders = open('folders');
    this.#dependencies = dependencies;
  }

  get all(): ReadonlyMap<string, KnownFolder> {
    return this.#folders.all;
  }

  worktreeOf(realPath: string): Worktree | undefined {
    this.#worktrees ??= [...this.all.values()]
      .flatMap(({ root, checkout }) => (checkout && checkout !== root ? { folder: checkout, main: root } : []))
      .sort((a, b) => b.folder.length - a.folder.length);
    return this.#worktrees.find(({ folder }) => isWithin(folder, realPath));
  }

  add(folder: string, how: Pick<KnownFolder, 'isExtra'> = {}): void {
    const { held, isInDesktopApp, onAdd } = this.#dependencies;
    if (!how.isExtra && held.hold(folder)) return;
    const known = this.all.get(folder);
    if (known && !isFolder(folder)) return;
    if (!known && isInDesktopApp(folder)) return;
    const root = memoryRootOf(folder);
    const checkout = root === folder ? undefined : (checkoutOf(realPathOf(folder)) ?? root);
    if (known?.root === root && known.checkout === checkout && known.isExtra === how.isExtra) return;
    const added = { root, ...(checkout && { checkout }), ...how };
    this.#folders.set(folder, added);
    onAdd(folder, added);
    this.#changed();
  }

  /** For a clue that names the same folders again and again. */
  addNew(folders: readonly string[]): void {
    for (const folder of folders) if (!this.#isLearnt(folder)) this.add(folder);
  }

  reconsider(extraProjects: readonly string[], retirement: Retirement): void {
    this.#followHeld();
    this.#followExtraProjects(extraProjects);
    this.#learnCheckouts(retirement);
  }

  /** A command may have learnt of folders that the app must not touch yet. */
  #followHeld(): void {
    const { held } = this.#dependencies;
    held.release((folder) => this.add(folder));
    for (const [folder, { isExtra }] of this.all) if (!isExtra && held.hold(folder)) this.#remove(folder);
  }

  #followExtraProjects(extraProjects: readonly string[]): void {
    for (const folder of extraProjects) if (!this.#isLearnt(folder)) this.add(folder, { isExtra: true });
    for (const [folder, { isExtra }] of this.all) if (isExtra && !extraProjects.includes(folder)) this.#remove(folder);
  }

  /** For folders that were learnt before their checkout was remembered. */
  #learnCheckouts(retirement: Retirement): void {
    for (const [folder, { root, checkout, isExtra }] of this.all)
      if (root !== folder && !checkout && !retirement.covers(folder)) this.add(folder, isExtra && { isExtra });
  }

  #isLearnt(folder: string): boolean {
    const known = this.all.get(folder);
    return known !== undefined && !known.isExtra;
  }

  #remove(folder: string): void {
    this.#folders.delete(folder);
    this.#changed();
  }

  #changed(): void {
    this.#worktrees = null;
    this.#dependencies.onChange();
  }
}
