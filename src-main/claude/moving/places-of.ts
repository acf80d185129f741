/** This computer's places, for a backup to carry. */
import path from 'node:path';
import { isFolder, isWithin } from '../../system/files.ts';
import type { Machine } from '../../system/machine.ts';
import type { KnownLocations } from '../known-locations.ts';
import { managedFolderOf } from '../loading/loads.ts';
import type { OpenMemo } from '../memo.ts';
import { projectKey } from '../project-key.ts';
import { otherAgentsFolders } from '../roots.ts';
import { memoryFolder, settingsFor } from '../settings.ts';
import type { OldPlaces, OldProject } from './old-places.ts';
import { remotesOf } from './remotes.ts';

export const PLACES_MEMO = { topic: 'places', key: 'own' } as const;

/** They are remembered, so that a copied data folder has them, and a project that is away keeps its remotes. */
export function placesOf(locations: KnownLocations, machine: Machine, open: OpenMemo): OldPlaces {
  const { configFolders, desktopRoots, folders, memoryFolders, held } = locations;
  const memo = open<OldPlaces>(PLACES_MEMO.topic);
  const earlier = new Map(memo.all.get(PLACES_MEMO.key)?.projects.map(({ folder, remotes }) => [folder, remotes]));
  const rootOf = (folder: string): string => folders.all.get(folder)?.root ?? folder;
  const chosen = Map.groupBy(memoryFolders.all, ([, { project }]) => project && rootOf(project));

  const known = [...folders.all.values()];
  const repositories = [...new Set(known.map(({ root }) => root))].map((root): OldProject => {
    const key = projectKey(root, machine.platform);
    const isThere = !held.covers(root) && isFolder(root);
    const memory = [
      ...(chosen.get(root) ?? []).map(([folder]) => folder).toReversed(),
      ...configFolders.map((config) => path.join(config, 'projects', key, 'memory')),
    ];
    const inUse =
      isThere && memoryFolder(machine, settingsFor(machine, root, root, managedFolderOf(machine)).layers, root);
    return {
      folder: root,
      remotes: isThere ? remotesOf(root) : (earlier.get(root) ?? []),
      memoryFolders: memory.toSorted((a, b) => Number(b === inUse) - Number(a === inUse)),
    };
  });
  // Without remotes, since a fresh clone stands for the main checkout.
  const worktrees = new Set(
    known.flatMap(({ root, checkout }) => (checkout && !isWithin(root, checkout) ? checkout : [])),
  );

  const places: OldPlaces = {
    platform: machine.platform,
    home: machine.home,
    configFolders: [...configFolders],
    desktopRoots: [...desktopRoots],
    otherAgents: otherAgentsFolders(machine),
    projects: [...repositories, ...Array.from(worktrees, (folder) => ({ folder, remotes: [], memoryFolders: [] }))],
  };
  memo.set(PLACES_MEMO.key, places);
  return places;
}
