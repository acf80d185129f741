/** Which folders belong to the projects that the user has retired. */
import path from 'node:path';
import { isWithin } from '../system/files.ts';
import { projectKeys } from './project-key.ts';

export class Retirement {
  readonly #retired: ReadonlySet<string>;
  readonly #folders: ReadonlyMap<string, { readonly root: string }>;

  constructor(retired: readonly string[], folders: ReadonlyMap<string, { readonly root: string }>) {
    this.#retired = new Set(retired);
    this.#folders = folders;
  }

  /** The project's own folder, and its worktrees and subfolders. */
  covers(folder: string): boolean {
    return this.#retired.has(this.#folders.get(folder)?.root ?? folder);
  }

  /** Their folders inside Claude's own. One that a project in use shares, by having the same key, is left out. */
  memoryIn(configFolders: readonly string[], coworkRoots: readonly string[]): string[] {
    if (this.#retired.size === 0) return [];
    const known = [...this.#folders].flatMap(([folder, { root }]) => [folder, root]);
    const keysOf = (retired: boolean): Set<string> =>
      new Set(known.filter((folder) => this.covers(folder) === retired).flatMap((folder) => projectKeys(folder)));
    const keys = [...keysOf(true).difference(keysOf(false))];
    const stores = configFolders.map((config) => path.join(config, 'projects'));
    const isClaudes = (folder: string): boolean =>
      stores.includes(path.dirname(folder)) ||
      (path.basename(path.dirname(folder)) === 'spaces' && coworkRoots.some((root) => isWithin(root, folder)));
    return [
      ...stores.flatMap((store) => keys.map((key) => path.join(store, key))),
      ...[...this.#retired].filter(isClaudes),
    ];
  }
}
