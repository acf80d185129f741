/** Where memory lives: the stores with their sizes, and the projects with their folders. */
import path from 'node:path';
import type { ProjectFolders, Shelf, StoreMap, WorkFolder } from '../../src-shared/domain/memory.ts';
import type { Id, MemoryFile } from '../../src-shared/domain/model.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { accountOf } from '../claude/cowork-sessions.ts';
import { shortPath } from '../claude/naming.ts';
import { parseSpaces } from '../claude/spaces.ts';
import type { Space } from '../claude/spaces.ts';
import { workFolders } from '../claude/work-folders.ts';
import type { RepairContext } from '../repair/context.ts';
import { isWithin } from '../system/files.ts';

/** Null for what is no store of its own: an imported file, a task's copy, the list of projects. */
export function shelfOf({ store, path: file, name, project }: MemoryFile): Shelf | null {
  const isIn = (folder: string): boolean => name.split(/[\\/]/).slice(0, -1).includes(folder);
  switch (store) {
    case 'auto-memory':
      return store;
    case 'user-instructions':
      return isIn('rules') ? 'user-rules' : store;
    case 'project-instructions':
      if (file.includes(path.join(path.sep, '.claude', 'rules', path.sep))) return 'project-rules';
      return path.basename(file) === 'CLAUDE.local.md' ? 'local-instructions' : store;
    case 'agent-memory':
      if (!project) return 'user-notebooks';
      return isIn('agent-memory-local') ? 'local-notebooks' : 'project-notebooks';
    case 'cowork-memory':
    case 'cowork-instructions':
      return project ? 'cowork-project' : 'cowork-account';
    default:
      return null;
  }
}

export function storeMap({ history, locations, machine }: RepairContext): StoreMap {
  const present = history.files.matching({}).filter((file) => file.sha256 !== null);
  const files: Partial<Record<Shelf, number>> = {};
  for (const shelf of present.map(shelfOf)) if (shelf) files[shelf] = (files[shelf] ?? 0) + 1;
  const desktop = locations.desktopRoots.find((root) => present.some((file) => isWithin(root, file.path)));
  const short = (folder: string): string => shortPath(folder, machine.home);
  return { files, config: short(locations.configFolders[0] ?? ''), desktop: desktop ? short(desktop) : null };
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

function spacesByProject({ history, locations }: RepairContext): Map<Id, Space> {
  const spaces = new Map<Id, Space>();
  for (const list of history.files.inStores(({ format }) => format === 'project-list')) {
    const place = locations.layout.placeOf(list.path);
    const bytes = history.blobs.get(list.sha256);
    if (!place || !bytes) continue;
    for (const space of parseSpaces(decode(bytes).text) ?? []) {
      const [note] = history.files.under(path.join(accountOf(place), 'spaces', space.id, path.sep));
      if (note?.project) spaces.set(note.project.id, space);
    }
  }
  return spaces;
}
