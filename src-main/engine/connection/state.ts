/** Whether the plugin is installed, and whether sessions really use it. */
import path from 'node:path';
import type { Connection } from '../../../src-shared/api/connection-methods.ts';
import { pluginLastUsed } from '../../claude/plugin-records.ts';
import { isConfigFolder } from '../../claude/roots.ts';
import { namesIn, statOrNull } from '../../system/files.ts';
import { pluginFolders } from './connection.ts';
import type { Surroundings } from './connection.ts';
import { holdsPlugin, receiptIn } from './plugin-folder.ts';

/** A session's transcript may appear a little before or after its first use of the plugin is noted. */
const SLACK_MS = 120_000;

export function connectionState(surroundings: Surroundings): Connection {
  const { machine, locations } = surroundings;
  const places = pluginFolders(surroundings).map((folder) => ({ path: folder, isConnected: holdsPlugin(folder) }));
  const connected = places.filter(({ isConnected }) => isConnected).map((place) => place.path);
  const connectedAt = Math.min(...connected.map((folder) => receiptIn(folder)?.connectedAt ?? Infinity));
  const noted = pluginLastUsed(machine);
  const lastUsed = noted !== null && noted >= connectedAt ? noted : null;
  const since = lastUsed === null ? connectedAt : lastUsed + SLACK_MS;
  return {
    isClaudeCodeInUse: locations.configFolders.some(isConfigFolder),
    places,
    lastUsedAt: lastUsed === null ? null : new Date(lastUsed).toISOString(),
    isPassedOver: connected.some((folder) => sessionBegan(path.join(folder, '../../projects'), since, machine.now())),
  };
}

/** A session that was open before does not load the plugin, so only a new transcript counts. */
function sessionBegan(projects: string, since: number, now: number): boolean {
  const isNew = (file: string): boolean => {
    const born = statOrNull(file)?.birthtimeMs ?? 0;
    return born > since && born < now - SLACK_MS;
  };
  return namesIn(projects)
    .map((name) => path.join(projects, name))
    .filter((project) => (statOrNull(project)?.mtimeMs ?? 0) > since)
    .some((project) => namesIn(project).some((name) => name.endsWith('.jsonl') && isNew(path.join(project, name))));
}
