/** What looks like memory, but lies where Claude Code never reads it by itself. */
import path from 'node:path';
import type { Loading } from '../../src-shared/domain/loading.ts';
import { lineKey, splitLines } from '../../src-shared/text/lines.ts';
import { INDEX_NAME } from '../claude/memory-index.ts';
import { shortPath } from '../claude/naming.ts';
import type { RepairContext } from '../repair/context.ts';
import { isRelinked } from '../repair/writing/relinked.ts';
import { isWithin, namesIn, readText, realPathOf, statOrNull } from '../system/files.ts';
import type { Fault } from './finding.ts';
import { placeAt } from './suggestions.ts';

const TITLE = 'Claude never loads this memory';
const NAMES_THE_FOLDER = /(?:\.claude[\\/]+|[@`(\s]|\.\/)memory[\\/]|\.claude[\\/]+memory\b/;

export function unloadedFolderOf(project: string): string {
  return path.join(project, '.claude', 'memory');
}

/** A worktree's copy of the folder is left to its main checkout. */
export function unloadedFaults(context: RepairContext, loadings: readonly Loading[]): Fault[] {
  const read = new Set(loadings.flatMap(({ memoryDir }) => (memoryDir ? realPathOf(memoryDir) : [])));
  return loadings.flatMap((loading) => {
    const { folder: project, root, memoryDir } = loading;
    const folder = unloadedFolderOf(project);
    const notes = namesIn(folder).filter((name) => name.endsWith('.md'));
    if (notes.length === 0 || project !== root || !memoryDir || read.has(realPathOf(folder))) return [];
    const isCopy = notes.every((name) => statOrNull(path.join(memoryDir, name))) && notes.length > 1;
    const leadsOutside = !isWithin(project, realPathOf(folder));
    if (isCopy || leadsOutside || isPointedTo(loading, folder) || isRelinked(context.history, folder)) return [];
    return {
      check: 'orphaned-memory',
      title: TITLE,
      path: folder,
      root,
      cause: causeOf(context, folder),
      advice: 'Copy the notes to where Claude reads this project’s memory, or mention the folder in CLAUDE.md.',
      offers: [{ label: 'Copy the memory', repair: { kind: 'copy-unloaded', to: placeAt(context, project).id } }],
    };
  });
}

/** It belongs to no project, so there is no one place to copy it to. */
export function unloadedHomeFaults(context: RepairContext, loadings: readonly Loading[]): Fault[] {
  const { home } = context.machine;
  const folder = unloadedFolderOf(home);
  if (!namesIn(folder).some((name) => name.endsWith('.md')) || isRelinked(context.history, folder)) return [];
  const reads = (loading: Loading): boolean =>
    (!!loading.memoryDir && isWithin(realPathOf(folder), realPathOf(loading.memoryDir))) ||
    isPointedTo({ ...loading, folder: home }, folder);
  if (loadings.length === 0 || loadings.some(reads)) return [];
  const advice = 'Mention the folder in your own CLAUDE.md, or copy what still holds into that file.';
  return [{ check: 'orphaned-memory', title: TITLE, path: folder, cause: causeOf(context, folder), advice }];
}

/** An index one folder too high: `projects/<key>/MEMORY.md`, beside `memory`. */
export function misplacedIndexFaults(loadings: readonly Loading[]): Fault[] {
  const keysOf = (file: string): Set<string> =>
    new Set(
      splitLines(readText(file) ?? '')
        .map(lineKey)
        .filter(Boolean),
    );
  return loadings.flatMap(({ root, memoryDir, files, later }) => {
    if (!memoryDir || path.basename(memoryDir) !== 'memory') return [];
    const keyFolder = path.dirname(memoryDir);
    if (path.basename(path.dirname(keyFolder)) !== 'projects' || isWithin(keyFolder, root)) return [];
    const beside = path.join(keyFolder, INDEX_NAME);
    const keys = keysOf(beside);
    if (keys.size === 0 || keys.isSubsetOf(keysOf(path.join(memoryDir, INDEX_NAME)))) return [];
    if ([...files, ...later].some((file) => file.path === beside)) return [];
    return {
      check: 'orphaned-memory',
      title: 'A list of notes is in the wrong folder',
      name: INDEX_NAME,
      path: beside,
      root,
      cause: 'This MEMORY.md lies beside the project’s memory folder. Claude loads only the one inside it.',
      advice: 'Copy what still holds into memory/MEMORY.md, then delete this file.',
    };
  });
}

function causeOf({ machine }: RepairContext, folder: string): string {
  return `Claude does not look in ${shortPath(folder, machine.home)} by itself, and none of its instructions send it there.`;
}

/** By an import, by words in the instructions, or by a hook in the settings. */
function isPointedTo({ folder: project, files, later }: Loading, folder: string): boolean {
  const settings = ['settings.json', 'settings.local.json'].map((name) => path.join(project, '.claude', name));
  const hooks = path.join(project, '.claude', 'hooks');
  const scripts = namesIn(hooks).map((name) => path.join(hooks, name));
  return [...[...files, ...later].map((file) => file.path), ...settings, ...scripts].some(
    (file) => isWithin(folder, file) || NAMES_THE_FOLDER.test(readText(file) ?? ''),
  );
}
