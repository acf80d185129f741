/** Where Stillkept will not put files that the user takes out of the history. */
import path from 'node:path';
import type { LocationTracker } from '../claude/location-tracker.ts';
import { dataFolder } from '../system/data-folder.ts';
import { isWithin, realPathOf } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';

export interface Surroundings {
  readonly locations: LocationTracker;
  readonly machine: Machine;
}

export function whyNoDestination({ locations, machine }: Surroundings, destination: string): string | null {
  const real = realPathOf(destination);
  const isInside = (other: string): boolean => isWithin(other, destination) || isWithin(realPathOf(other), real);
  const claudes = [
    ...locations.configFolders,
    ...locations.desktopRoots,
    ...locations.memoryFolders.all.keys(),
    ...Array.from(locations.folders.all.keys(), (project) => path.join(project, '.claude')),
  ];
  if (isInside(dataFolder(machine))) return 'it is inside Stillkept’s own data folder';
  return claudes.some(isInside) ? 'it is inside Claude’s folders, where it could be read as memory' : null;
}
