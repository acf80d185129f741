/** The folders in which Claude has worked, as the window may name them. */
import path from 'node:path';
import type { WorkFolder } from '../../src-shared/domain/memory.ts';
import { isFolder, isWithin, shortHash, statOrNull } from '../system/files.ts';
import { Refusal } from '../system/refusal.ts';
import type { KnownLocations } from './known-locations.ts';
import { shortPath } from './naming.ts';

/** Those that still exist: each root, then what belongs to it. */
export function workFolders(locations: KnownLocations, home: string): (WorkFolder & { readonly root: string })[] {
  return Array.from(locations.folders.all)
    .filter(([folder]) => isFolder(folder))
    .map(([folder, { root }]) => {
      const below = statOrNull(path.join(folder, '.git')) ? 'worktree' : 'subfolder';
      const kind: WorkFolder['kind'] = folder === root ? 'root' : below;
      const name = kind === 'subfolder' && isWithin(root, folder) ? path.relative(root, folder) : path.basename(folder);
      return {
        key: shortHash(folder),
        path: folder,
        shortPath: shortPath(folder, home),
        name,
        kind,
        root,
      };
    })
    .toSorted(
      (a, b) =>
        path.basename(a.root).localeCompare(path.basename(b.root)) ||
        Number(b.kind === 'root') - Number(a.kind === 'root') ||
        a.name.localeCompare(b.name),
    );
}

export function folderWithKey(locations: KnownLocations, key: string): string {
  const folder = Array.from(locations.folders.all.keys()).find((each) => shortHash(each) === key);
  if (!folder) throw new Refusal('Stillkept knows no such project folder. Choose another.');
  return folder;
}
