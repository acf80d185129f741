/** From the folders that are known to the anchors on which the layout hangs. */

import path from 'node:path';
import { ancestorsOf, isFolder, isWithin } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';
import { composed } from '../system/paths.ts';
import { isGuardedBySystem } from './guarded-folders.ts';
import type { KnownLocations } from './known-locations.ts';
import type { Anchor, Confinement } from './layout.ts';
import { gitFolderOf } from './project-key.ts';
import { otherAgentsFolders, scheduledFolders, SESSIONS_FOLDER } from './roots.ts';

type Known = Pick<
  KnownLocations,
  'configFolders' | 'desktopRoots' | 'folders' | 'memoryFolders' | 'held' | 'retirement'
>;

export interface AnchorSources {
  readonly machine: Machine;
  readonly chosenFiles: readonly string[];
  readonly stateFiles: readonly string[];
  /** The repositories that the user has allowed to load files from outside. */
  readonly approved: ReadonlySet<string>;
  /** The single files that hang from these roots. */
  readonly filesOf: (roots: ReadonlySet<string>) => Anchor[];
}

export function anchorsOf(known: Known, sources: AnchorSources): Anchor[] {
  const { configFolders, desktopRoots, memoryFolders, held, retirement } = known;
  const cowork = desktopRoots.map((root) => path.join(root, SESSIONS_FOLDER));
  const projects = projectsOf(known, sources);
  const parents = parentsOf(projects);
  const memory = [...memoryFolders.all].flatMap(([folder, { project, isLocalChoice }]): Anchor[] => {
    if (held.covers(folder) || (project && retirement.covers(project))) return [];
    if (!project) return [{ kind: 'memory', path: folder }];
    const folders = projects.get(project)?.folders ?? [project];
    return [{ kind: 'memory', path: folder, confinement: { folders, isApproved: false, isLocalChoice } }];
  });
  const roots = [
    ...trusted('config', configFolders),
    ...trusted('state', sources.stateFiles),
    ...trusted('cowork', cowork),
    ...confined('project', projects),
    ...confined('parent', parents),
    ...memory,
    ...trusted('retired', retirement.memoryIn(configFolders, cowork)),
  ];
  const withConfinement = (anchor: Anchor): Anchor => {
    const { kind, path: file, owner = file } = anchor;
    const confinement = projects.get(owner) ?? parents.get(owner);
    if (!confinement || configFolders.includes(owner)) return anchor;
    // A session in the home folder may load any clone's instructions, and they must not reach all of that folder.
    const isTooWide = kind === 'subfolder' && isWithin(owner, sources.machine.home);
    return { ...anchor, confinement: isTooWide ? { ...confinement, folders: [path.dirname(file)] } : confinement };
  };
  const files = sources.filesOf(new Set(roots.map((anchor) => anchor.path)));
  const mayLook = (anchor: Anchor): boolean => !held.covers(anchor.path);
  return [...roots, ...files.filter(mayLook).map(withConfinement), ...beyondMemory(cowork, sources).filter(mayLook)];
}

function beyondMemory(cowork: readonly string[], { machine, chosenFiles }: AnchorSources): Anchor[] {
  const { codex, gemini, opencode } = otherAgentsFolders(machine);
  // Somebody who has never used Cowork should not be asked by macOS about Documents.
  const scheduled = scheduledFolders(machine).filter(
    (each) => !isGuardedBySystem(machine, each) || cowork.some(isFolder),
  );
  return [
    ...trusted('scheduled', scheduled),
    { kind: 'codex', path: codex },
    { kind: 'gemini', path: gemini },
    { kind: 'opencode', path: opencode },
    ...trusted('chosen', chosenFiles),
  ];
}

function trusted(kind: Anchor['kind'], paths: Iterable<string>): Anchor[] {
  return Array.from(new Set(paths), (each) => ({ kind, path: each }));
}

function confined(kind: Anchor['kind'], folders: ReadonlyMap<string, Confinement>): Anchor[] {
  return Array.from(folders, ([folder, confinement]) => ({ kind, path: folder, confinement }));
}

/** A project is its whole repository, main checkout included, unless that is the home folder. */
function projectsOf(
  { folders, retirement, held }: Known,
  { machine: { home, platform }, approved }: AnchorSources,
): Map<string, Confinement> {
  const projects = new Map<string, Confinement>();
  for (const [folder, { root, checkout = root }] of folders.all) {
    if (retirement.covers(folder)) continue;
    // A worktree names its main checkout itself, and could name any folder.
    const isRepository = checkout === root || (!held.covers(root) && gitFolderOf(root) !== null);
    const repository = [checkout, ...(isRepository ? [root] : [])].filter((each) => !isWithin(each, home));
    const isApproved = approved.has(composed(root, platform));
    projects.set(folder, { folders: [...new Set([folder, ...repository])], isApproved });
    // A session in a subfolder of a repository makes the repository a project too.
    if (isWithin(root, folder) && !projects.has(root)) projects.set(root, { folders: [root], isApproved });
  }
  return projects;
}

/** A folder above a project loads with it, so it shares the project's approval, and its repository if it lies in that. */
function parentsOf(projects: ReadonlyMap<string, Confinement>): Map<string, Confinement> {
  const parents = new Map<string, Confinement>();
  for (const [project, { folders, isApproved }] of projects) {
    for (const parent of ancestorsOf(project)) {
      if (projects.has(parent) || parents.get(parent)?.isApproved) continue;
      parents.set(parent, { folders: [folders.find((each) => isWithin(each, parent)) ?? parent], isApproved });
    }
  }
  return parents;
}
