import type { Connected } from '../../src-shared/api/connection-methods.ts';
import { UsageError } from './command.ts';
import type { Command } from './command.ts';
import { DRY_RUN, dryRunAnswer } from './writing.ts';

function switching(
  on: boolean,
  help: Pick<Command, 'summary' | 'examples'>,
  describe: (result: Connected) => string[],
): Command {
  return {
    ...help,
    flags: DRY_RUN,
    takes: '<claude-code>',
    prepare([target], flags) {
      if (target !== 'claude-code') throw new UsageError(`Stillkept connects only to “claude-code”, not “${target}”.`);
      if (flags.dryRun) return async (api) => dryRunAnswer(await api.dryRunConnection({ on }));
      return async (api) => {
        const result = await api.setConnected({ on });
        return { json: result, text: describe(result) };
      };
    },
  };
}

export const connectCommands: Readonly<Record<string, Command>> = {
  connect: switching(
    true,
    {
      summary: 'add the plugin that stops a loss before the write',
      examples: { 'connect claude-code': 'for new sessions' },
    },
    (result) => [
      result.changed
        ? 'Connected. New Claude Code sessions use the plugin in:'
        : 'Connected already. The plugin is in:',
      ...result.paths.map((folder) => `  ${folder}`),
    ],
  ),
  disconnect: switching(
    false,
    { summary: 'remove Stillkept’s plugin', examples: { 'disconnect claude-code': 'the history stays' } },
    ({ changed }) => [
      changed
        ? 'Disconnected. Sessions that are open keep the plugin until they end.'
        : 'Claude Code is not connected.',
    ],
  ),
};
