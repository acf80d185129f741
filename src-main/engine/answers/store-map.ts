/** Where memory lives: the stores with their sizes, and the projects with their folders. */
import path from 'node:path';
import type { MapRow, ProjectFolders, StoreMap, WorkFolder } from '../../../src-shared/domain/memory.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import { CARDS, SCOPES } from '../../../src-shared/domain/shelves.ts';
import type { Card, Shelf } from '../../../src-shared/domain/shelves.ts';
import { shelfOf, STORE_IDS, STORES } from '../../../src-shared/domain/stores.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { accountOf } from '../../claude/cowork-sessions.ts';
import { shortPath } from '../../claude/naming.ts';
import { parseSpaces } from '../../claude/spaces.ts';
import type { Space } from '../../claude/spaces.ts';
import { workFolders } from '../../claude/work-folders.ts';
import { currentOrStoredBytes } from '../../history/current-bytes.ts';
import type { RepairContext } from '../../repair/context.ts';
import { isWithin } from '../../system/files.ts';

export function storeMap({ history, locations, machine }: RepairContext): StoreMap {
  const present = history.files.matching({}).filter((file) => file.sha256 !== null);
  const shelved = present.flatMap((file) => shelfOf(file) ?? []);
  const shelves = STORE_IDS.flatMap((store) => STORES[store].shelves);
  const desktopRoot = locations.desktopRoots.find((root) => present.some((file) => isWithin(root, file.path)));
  const desktop = desktopRoot ? shortPath(desktopRoot, machine.home) : 'the desktop app’s folder';
  const config = shortPath(locations.configFolders[0] ?? '', machine.home);

  const rowsOf = (card: Card): MapRow[] =>
    Object.entries(SCOPES).flatMap(([scope, words]) => {
      const isOnRow = (shelf: Shelf): boolean => shelf.card === card && shelf.scope === scope;
      const where = shelves
        .find(isOnRow)
        ?.where.replace(/<config>|<desktop>/, (root) => (root === '<config>' ? config : desktop));
      return where === undefined ? [] : { scope: words, where, files: shelved.filter(isOnRow).length };
    });
  return Object.values(CARDS).map((card) => ({ ...card, rows: rowsOf(card) }));
}

export function projectFolders(context: RepairContext): ProjectFolders[] {
  const all = workFolders(context.locations, context.machine.home);
  const byRoot = Map.groupBy(all, ({ root }) => root);
  const spaces = spacesByProject(context);
  const named = (folder: string): WorkFolder[] => all.filter((each) => each.path === folder);
  return context.history.files.projects().map((project) => ({
    ...project,
    folders: (project.folder ? byRoot.get(project.folder) : spaces.get(project.id)?.folders.flatMap(named)) ?? [],
    instructions: spaces.get(project.id)?.instructions ?? '',
  }));
}

/** As Cowork's project list has them now, or had them at `time`. */
export function spacesByProject({ history, locations }: RepairContext, time?: number): Map<Id, Space> {
  const spaces = new Map<Id, Space>();
  for (const list of history.files.inStores(({ format }) => format === 'project-list')) {
    const place = locations.layout.placeOf(list.path);
    const bytes =
      time === undefined
        ? currentOrStoredBytes(history, list.id)
        : history.blobs.get(history.versions.asOf(list.id, time)?.sha256 ?? null);
    if (!place || !bytes) continue;
    for (const space of parseSpaces(decode(bytes).text) ?? []) {
      const [note] = history.files.under(path.join(accountOf(place), 'spaces', space.id, path.sep));
      if (note?.project) spaces.set(note.project.id, space);
    }
  }
  return spaces;
}
