/** Memory that no project reads any more, and memory that two projects read by accident. */
import path from 'node:path';
import type { Loading } from '../../src-shared/domain/loading.ts';
import { customMemoryFolder } from '../claude/custom-memory.ts';
import { shortPath } from '../claude/naming.ts';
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

  const [loading] = loadings;
  if (loading) {
    const why =
      locations.memoryFolders.all.has(loading.memoryDir ?? '') || custom
        ? 'its autoMemoryDirectory setting has changed'
        : `its memory now belongs to ${short(loading.root)}`;
    return {
      cause: `Claude no longer reads this memory in ${short(loading.folder)}, because ${why}.`,
      rekeyed: loading.folder,
    };
  }
  const [gone] = owners;
  if (gone ? owners.some((owner) => where.isUnplugged(owner)) : !found) return null;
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
    ? 'Relink it: the memory is copied to where the project reads it now, and this folder stays as it is.'
    : 'If the project has moved, relink its memory to the new place. If it is finished, retire it.';
  const { cause } = stranding;
  return [
    {
      check: 'orphaned-memory',
      path: notebook.folder,
      near,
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
