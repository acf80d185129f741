/** Memory that no project reads any more, and memory that two projects read by accident. */
import path from 'node:path';
import type { Loading } from '../../src-shared/domain/loading.ts';
import { customMemoryFolder } from '../claude/custom-memory.ts';
import { shortPath } from '../claude/naming.ts';
import { projectKey } from '../claude/project-key.ts';
import { wslShareOf } from '../claude/wsl.ts';
import type { RepairContext } from '../repair/context.ts';
import { readText } from '../system/files.ts';
import { parseObject } from '../system/json.ts';
import type { Fault } from './finding.ts';
import type { Notebook } from './notebooks.ts';
import { placeAt, suggestionsFor } from './suggestions.ts';
import type { Whereabouts } from './whereabouts.ts';

export interface Stranding {
  readonly cause: string;
  /** The project's folder, if it is known and gone. */
  readonly gone?: string;
  /** The project's folder, if it is still there and reads another memory folder. */
  readonly rekeyed?: string;
  /** The repository of `rekeyed`, after which the project is named. */
  readonly root?: string;
}

/** Null while some project may still read the folder. In doubt it is not called stranded. */
export function strandingOf(
  { locations, machine }: RepairContext,
  where: Whereabouts,
  folder: string,
): Stranding | null {
  if (wslShareOf(folder)) return null;
  const short = (file: string): string => shortPath(file, machine.home);
  const custom = locations.memoryFolders.all.get(folder);
  if (custom && !custom.project) {
    const files = locations.configFolders.map((config) => path.join(config, 'settings.json'));
    const mayName = (file: string): boolean =>
      customMemoryFolder(file, machine.home) === folder || !parseObject(readText(file) ?? '{}');
    return files.some(mayName) ? null : { cause: 'Your autoMemoryDirectory setting no longer names this folder.' };
  }
  const key = path.basename(path.dirname(folder));
  const found = custom ? [] : where.foundByKey(key);
  const owners = custom?.project ? [custom.project] : [...where.knownByKey(key), ...(found ?? [])];
  const loadings = owners.flatMap((owner) => where.loadingIn(owner, folder) ?? []);
  const mayRead = ({ memoryDir, brokenSettings }: Loading): boolean =>
    !memoryDir || brokenSettings.length > 0 || where.identity(memoryDir) === where.identity(folder);
  if (loadings.some(mayRead)) return null;

  // An older key kept underscores and dots, so it tells apart projects that today's key does not.
  const loading = loadings.find((each) => each.folder.replace(/[\\/:]/g, '-') === key) ?? loadings[0];
  if (loading) {
    const { folder: project, root, memoryDir } = loading;
    let why = `it now reads the memory of the whole repository, ${short(root)}`;
    if (custom || locations.memoryFolders.all.has(memoryDir ?? ''))
      why = `it now reads ${short(memoryDir ?? root)}, after a change to the autoMemoryDirectory setting`;
    else if (project === root) why = 'it has since changed how it names the folder for a project’s memory';
    return {
      cause: `Claude no longer reads this memory in ${short(project)}, because ${why}.`,
      rekeyed: project,
      root,
    };
  }
  const [gone] = owners;
  if (gone ? owners.some((owner) => where.isOutOfSight(owner)) : !found) return null;
  const root = gone
    ? locations.folders.all.get(gone)?.root
    : where.live.find((each) => key.startsWith(projectKey(path.join(each, '.claude', 'worktrees', path.sep))));
  if (root && root !== gone && where.live.includes(root)) {
    const cause = `This memory was written in a subfolder or worktree that has been removed. Claude reads only the memory of the whole repository, ${short(root)}.`;
    return { cause, rekeyed: root, root };
  }
  const lost = gone ? `${short(gone)} is gone` : 'The folder that this memory belongs to is gone';
  return { cause: `${lost}. Claude finds memory by the project’s path, so it does not follow a move.`, gone };
}

export function orphanFault(
  context: RepairContext,
  where: Whereabouts,
  notebook: Notebook,
  stranding: Stranding,
): Fault[] {
  const near = notebook.index ?? notebook.notes[0];
  if (!near) return [];
  const suggestions = suggestionsFor(context, where, notebook.folder, stranding).map(({ folder, reason }) => ({
    ...placeAt(context, folder),
    reason,
  }));
  const advice = stranding.rekeyed
    ? 'Copy the memory to where the project reads it now. The old folder stays as it is.'
    : 'If the project has moved, copy its memory to the new place. If it is finished, retire it.';
  const { cause, root } = stranding;
  return [
    {
      check: 'orphaned-memory',
      path: notebook.folder,
      near,
      root,
      cause,
      advice,
      stranded: { file: near.id, project: stranding.rekeyed ? undefined : near.project?.id, suggestions },
    },
  ];
}

export function strayFault(
  { machine }: RepairContext,
  { folder, index, notes }: Notebook,
  strays: readonly Loading[],
): Fault[] {
  return strays
    .filter(({ memoryDir }) => memoryDir !== null && memoryDir !== folder)
    .map(({ root }) => ({
      check: 'orphaned-memory',
      path: folder,
      near: index ?? notes[0],
      cause: `The worktree ${shortPath(root, machine.home)} was moved without telling git, so Claude no longer reads its repository’s memory there.`,
      advice: 'Run “git worktree repair” in that worktree, and it shares this memory again.',
    }));
}

/** Worktrees and subfolders of one repository share its memory on purpose, as do projects with one setting. */
export function collisionFault(
  { locations, machine }: RepairContext,
  notebook: Notebook,
  readers: readonly Loading[],
): Fault[] {
  const { folder, index, notes } = notebook;
  const own = readers.filter(({ memoryDir }) => memoryDir === folder);
  const roots = [...new Set(own.map(({ root }) => root))];
  if (roots.length < 2 || locations.memoryFolders.all.has(folder) || machine.env.CLAUDE_CODE_PROJECT_DIR_NAME)
    return [];
  return [
    {
      check: 'key-collision',
      path: folder,
      near: index ?? notes[0],
      cause: `${roots.length} projects read and write this one memory. Claude names it after the project’s path, with a dash for all but A–Z and 0–9, and their paths come out the same.`,
      advice: 'Rename one of the folders, or give it an autoMemoryDirectory in its .claude/settings.local.json.',
      evidence: { title: 'Projects', lines: roots.map((root) => shortPath(root, machine.home)) },
    },
  ];
}
