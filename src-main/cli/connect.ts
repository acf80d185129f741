import type { Connected } from '../../src-shared/api/connection-methods.ts';
import { UsageError } from './command.ts';
import type { Command } from './command.ts';
import { DRY_RUN, dryRunAnswer } from './writing.ts';

function switching(on: boolean, help: Command['help'], describe: (result: Connected) => string[]): Command {
  return {
    help,
    flags: DRY_RUN,
    takes: [1, 1],
    prepare([target], flags) {
      if (target !== 'claude-code') throw new UsageError(`Stillkept connects only to “claude-code”, not “${target}”.`);
      if (flags['dry-run']) return async (api) => dryRunAnswer(await api.dryRunConnection({ on }));
      return async (api) => {
        const result = await api.setConnected({ on });
        return { json: result, text: describe(result) };
      };
    },
  };
}

export const connectCommands: Readonly<Record<string, Command>> = {
  connect: switching(true, { 'connect claude-code': 'add the plugin that stops a loss before the write' }, (result) => [
    result.changed ? 'Connected. New Claude Code sessions use the plugin in:' : 'Connected already. The plugin is in:',
    ...result.paths.map((folder) => `  ${folder}`),
  ]),
  disconnect: switching(false, { 'disconnect claude-code': 'remove that plugin' }, ({ changed }) => [
    changed ? 'Disconnected. Sessions that are open keep the plugin until they end.' : 'Claude Code is not connected.',
  ]),
};
