/** Installs the Claude Code plugin in each of Claude Code's folders, keeps it current, and removes it. */
import manifest from '../../../package.json' with { type: 'json' };
import { hooksFile } from '../../../src-shared/plugin/hooks-file.ts';
import { PLUGIN_NAME, SERVER_NAME } from '../../../src-shared/plugin/names.ts';
import { RECALL_SKILL } from '../../../src-shared/plugin/skill.ts';
import { messageOf } from '../../../src-shared/wording/phrases.ts';
import { wslShareOf } from '../../claude/wsl.ts';
import { dataFolder } from '../../system/data-folder.ts';
import { causeOf, isFolder, realPathOf } from '../../system/files.ts';
import { log } from '../../system/log.ts';
import type { Machine } from '../../system/machine.ts';
import { Refusal } from '../../system/refusal.ts';
import {
  applyChanges,
  asJson,
  belongsToOthers,
  changesToInstall,
  changesToRemove,
  holdsPlugin,
  MANIFEST,
  pluginFolderIn,
  receiptIn,
} from './plugin-folder.ts';
import type { FileChange } from './plugin-folder.ts';
import { isTranslocated, serverLaunch, thisInstallation } from './server-launch.ts';
import type { Installation } from './server-launch.ts';

export interface Surroundings {
  readonly machine: Machine;
  readonly locations: { readonly configFolders: readonly string[] };
}

export interface FolderPlan {
  readonly folder: string;
  readonly changes: readonly FileChange[];
}

/** Where the plugin belongs. If Claude Code has not run yet, that is in the folder which it will use. */
export function pluginFolders({ locations: { configFolders } }: Surroundings): string[] {
  // Claude Code inside WSL cannot start a program by its Windows path.
  const inUse = configFolders.filter((folder) => isFolder(folder) && !wslShareOf(folder));
  return distinct((inUse.length > 0 ? inUse : configFolders.slice(0, 1)).map(pluginFolderIn));
}

/** Two of Claude's folders may share their skills through a link. */
function distinct(folders: readonly string[]): string[] {
  const real = folders.map(realPathOf);
  return folders.filter((folder, index) => real.indexOf(realPathOf(folder)) === index);
}

function placesWritten(folders: readonly string[]): string[] {
  return folders.flatMap((folder) => receiptIn(folder)?.places ?? []);
}

function pluginFiles(machine: Machine, installation: Installation): Record<string, string> {
  const { version, description, author } = manifest;
  return {
    'hooks/hooks.json': hooksFile(),
    'skills/recall/SKILL.md': RECALL_SKILL,
    '.mcp.json': asJson({ mcpServers: { [SERVER_NAME]: serverLaunch(machine, installation) } }),
    [MANIFEST]: asJson({ name: PLUGIN_NAME, version, description, author: { name: author } }),
  };
}

function planInstalling(
  { machine }: Surroundings,
  folders: readonly string[],
  installation: Installation,
): FolderPlan[] {
  const files = pluginFiles(machine, installation);
  const places = [...new Set([...placesWritten(folders), ...folders])].toSorted();
  return folders.map((folder) => {
    const old = holdsPlugin(folder) ? receiptIn(folder) : undefined;
    const facts = { dataFolder: dataFolder(machine), connectedAt: old?.connectedAt ?? machine.now(), places };
    return { folder, changes: changesToInstall(folder, files, facts) };
  });
}

export function planConnecting(surroundings: Surroundings, installation = thisInstallation()): FolderPlan[] {
  if (isTranslocated(installation)) {
    throw new Refusal(
      'macOS is running Stillkept from a temporary place. Move it to Applications, open it again, and then connect.',
    );
  }
  const folders = pluginFolders(surroundings);
  const taken = folders.find(belongsToOthers);
  if (taken) throw new Refusal(`${taken} was not made by Stillkept, so nothing was written. Move or rename it first.`);
  return planInstalling(surroundings, folders, installation);
}

/** Also from a folder that is no longer watched, or that only a shell's variable names. */
export function planDisconnecting(surroundings: Surroundings): FolderPlan[] {
  const folders = pluginFolders(surroundings);
  const data = dataFolder(surroundings.machine);
  const others = placesWritten(folders).filter((folder) => receiptIn(folder)?.dataFolder === data);
  return distinct([...folders, ...others]).map((folder) => ({ folder, changes: changesToRemove(folder) }));
}

export function carryOut(plans: readonly FolderPlan[]): void {
  for (const { folder, changes } of plans) {
    try {
      applyChanges(folder, changes);
    } catch (error) {
      throw new Refusal(`${folder} could not be changed, because ${causeOf(error)}.`);
    }
  }
}

/** Follows an app that was updated or moved, and a new folder of Claude's. A deleted plugin stays deleted. */
export function refreshPlugin(surroundings: Surroundings, installation = thisInstallation()): void {
  const folders = pluginFolders(surroundings);
  const data = dataFolder(surroundings.machine);
  // A plugin that serves another history is another Stillkept's to keep current.
  const connected = folders.filter((folder) => holdsPlugin(folder) && receiptIn(folder)?.dataFolder === data);
  if (connected.length === 0 || isTranslocated(installation)) return;
  const known = placesWritten(connected);
  const added = folders.filter((folder) => !known.includes(folder) && !receiptIn(folder) && !belongsToOthers(folder));
  try {
    carryOut(planInstalling(surroundings, distinct([...connected, ...added]), installation));
  } catch (error) {
    log(surroundings.machine, `plugin: not brought up to date: ${messageOf(error)}`);
  }
}
