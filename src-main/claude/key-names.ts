/** A name for a project of which only the key is left, in which every accent and space has become a dash. */
import path from 'node:path';
import { isFolder, namesIn } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';
import { isGuardedBySystem } from './guarded-folders.ts';
import { projectKey } from './project-key.ts';

/** Spells as much of a key as the folders in the home folder still can. Each folder is listed once. */
export function keyNamerFor(machine: Machine): (key: string) => string {
  const { home, platform } = machine;
  const listings = new Map<string, { child: string; childKey: string }[]>();

  const childrenOf = (folder: string): { child: string; childKey: string }[] => {
    const children =
      listings.get(folder) ??
      (isGuardedBySystem(machine, folder) ? [] : namesIn(folder))
        .map((name) => path.join(folder, name))
        .map((child) => ({ child, childKey: projectKey(child, platform) }));
    listings.set(folder, children);
    return children;
  };

  /** The folder that accounts for the most of the key. */
  const nearest = (key: string, folder: string): string =>
    childrenOf(folder)
      .filter(({ childKey }) => `${key}-`.startsWith(`${childKey}-`))
      .filter(({ child }) => isGuardedBySystem(machine, child) || isFolder(child))
      .map(({ child }) => nearest(key, child))
      .reduce((a, b) => (b.length > a.length ? b : a), folder);

  return (key) => {
    const homeKey = projectKey(home, platform);
    const folder = key.startsWith(`${homeKey}-`) ? nearest(key, home) : home;
    if (folder === home) return key.replace(homeKey, '').replace(/^-+/, '') || key;
    const names = path.relative(home, folder).split(path.sep);
    const rest = key.slice(projectKey(folder, platform).length);
    // A dash in the rest may or may not have parted two folders, so a folder that is gone keeps its whole path.
    return rest || names.length === 1 ? names.join('-') + rest : `${names.at(-1)} (${names.at(-2)})`;
  };
}
