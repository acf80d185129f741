/** The settings that hold paths. The window names them by id; new ones come from the history or the system's dialog. */
import path from 'node:path';
import type { Id } from '../../src-shared/domain/model.ts';
import { PATH_LISTS } from '../../src-shared/domain/settings.ts';
import type { ChosenPaths, OfferedFolder, PathList, Pickable } from '../../src-shared/domain/settings.ts';
import { fileTitle } from '../../src-shared/wording/phrases.ts';
import { shortPath } from '../claude/naming.ts';
import { otherConfigFolders } from '../claude/other-config-folders.ts';
import { memoryRootOf } from '../claude/project-key.ts';
import { claudeFolderAt } from '../claude/roots.ts';
import { chosenExecutable } from '../presence/desktop-presence.ts';
import { isFolder, isWithin, sha256, statOrNull } from '../system/files.ts';
import { resolvePath } from '../system/paths.ts';
import { Refusal } from '../system/refusal.ts';
import { choose, stopKeeping, unkeptSettings } from './chosen-files.ts';
import type { Engine } from './engine.ts';

function idOf(file: string): string {
  return sha256(Buffer.from(file));
}

function setListed({ settings }: Engine, list: PathList, file: string, isListed: boolean): void {
  const others = settings.current[list].filter((each) => each !== file);
  settings.change({ [list]: isListed ? [...others, file] : others });
}

export function chosenPaths(engine: Engine): ChosenPaths {
  const { settings, history, machine } = engine;
  const chosen = settings.current;
  const projects = new Map(history.files.projectKeys().map((project) => [project.key, project]));
  const nameOf = (list: PathList, file: string): string => {
    if (list === 'extraConfigFolders') return 'Claude Code folder';
    if (list === 'extraDesktopFolders') return 'Claude app folder';
    if (list === 'chosenFiles') return path.basename(file);
    const kept = history.files.at(file);
    return kept ? fileTitle(kept) : (projects.get(file)?.name ?? path.basename(file));
  };
  const executable = chosenExecutable(machine, chosen);
  return {
    listed: PATH_LISTS.flatMap((list) =>
      Array.from(new Set(chosen[list]), (file) => ({
        id: idOf(file),
        list,
        name: nameOf(list, file),
        shortPath: shortPath(file, machine.home),
        isFound: statOrNull(file) !== null,
      })),
    ),
    offeredSettings: unkeptSettings(engine).map((file) => ({
      id: idOf(file),
      shortPath: shortPath(file, machine.home),
    })),
    retired: chosen.retiredProjects.flatMap((key) => projects.get(key)?.id ?? []),
    desktopExecutable: executable
      ? { shortPath: shortPath(executable, machine.home), isFromEnvironment: !!machine.env.STILLKEPT_DESKTOP_EXE }
      : null,
  };
}

function unwatchedFolders({ machine, locations, settings }: Engine): string[] {
  return otherConfigFolders(machine, [...locations.configFolders, ...settings.current.extraConfigFolders]);
}

export function offeredFolders(engine: Engine): OfferedFolder[] {
  return unwatchedFolders(engine).map((folder) => ({
    id: idOf(folder),
    shortPath: shortPath(folder, engine.machine.home),
  }));
}

export function addOffered(engine: Engine, id: string): void {
  const file = unkeptSettings(engine).find((each) => idOf(each) === id);
  if (file) return addFile(engine, file);
  const folder = unwatchedFolders(engine).find((each) => idOf(each) === id);
  if (!folder) throw new Refusal('That is already watched, or is no longer there.');
  setListed(engine, 'extraConfigFolders', folder, true);
}

export function unlist(engine: Engine, list: PathList, id: string): void {
  const file = engine.settings.current[list].find((each) => idOf(each) === id);
  if (!file) return;
  if (list === 'chosenFiles') stopKeeping(engine, file);
  else setListed(engine, list, file, false);
}

export function mute(engine: Engine, file: Id, on: boolean): void {
  setListed(engine, 'mutedFiles', engine.history.files.get(file).path, on);
}

/** Its open incidents are dismissed, since nothing would ever resolve them. */
export function retire(engine: Engine, project: Id): void {
  const { files, incidents } = engine.history;
  const key = files.projectKeys().find(({ id }) => id === project)?.key;
  if (!key) throw new Refusal('That project is no longer in the history.');
  setListed(engine, 'retiredProjects', key, true);
  for (const { id, files: losses } of incidents.allOpen()) {
    if (losses.length > 0 && losses.every(({ file }) => file.project?.id === project))
      incidents.close(id, 'dismissed', engine.machine.now());
  }
}

export function addPicked(engine: Engine, what: Pickable, picked: string): void {
  const file = resolvePath(picked);
  if (what === 'file') return addFile(engine, file);
  if (what === 'desktop-executable') return chooseExecutable(engine, file);
  if (!isFolder(file)) throw new Refusal(`There is no folder ${file}. Choose another.`);
  return what === 'project' ? addProject(engine, file) : addClaudeFolder(engine, file);
}

function addFile(engine: Engine, file: string): void {
  if (choose(engine, file) === null) throw new Refusal(`Stillkept already keeps ${file}.`);
}

function addProject(engine: Engine, folder: string): void {
  const { configFolders, desktopRoots } = engine.locations;
  if ([...configFolders, ...desktopRoots].some((root) => isWithin(root, folder)))
    throw new Refusal(`${folder} is one of Claude’s own folders, not a project. Choose the folder that you work in.`);
  setListed(engine, 'retiredProjects', memoryRootOf(folder), false);
  setListed(engine, 'extraProjects', folder, true);
}

function addClaudeFolder(engine: Engine, picked: string): void {
  const found = claudeFolderAt(picked);
  if (!found) {
    throw new Refusal(
      `${picked} holds nothing of Claude’s. Choose Claude Code’s folder, usually called “.claude”, or the Claude app’s, which holds “local-agent-mode-sessions”.`,
    );
  }
  const { configFolders, desktopRoots } = engine.locations;
  if ([...configFolders, ...desktopRoots].includes(found.folder))
    throw new Refusal(`Stillkept already watches ${found.folder}.`);
  setListed(engine, found.kind === 'config' ? 'extraConfigFolders' : 'extraDesktopFolders', found.folder, true);
}

/** On macOS the dialog gives the app's bundle. */
function chooseExecutable({ settings }: Engine, picked: string): void {
  const file = picked.endsWith('.app') ? path.join(picked, 'Contents', 'MacOS', 'Claude') : picked;
  if (!statOrNull(file)?.isFile()) throw new Refusal(`${picked} is not the Claude app. Choose its program file.`);
  settings.change({ desktopExecutable: file });
}
