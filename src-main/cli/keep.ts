import { UsageError } from './command.ts';
import type { Command, Job } from './command.ts';
import { shortPath } from './terminal.ts';

const list: Job = async (api) => {
  const { chosenFiles } = await api.settings({});
  const text = chosenFiles.length > 0 ? chosenFiles : ['You have chosen no files. Add one with “stillkept keep PATH”.'];
  return { json: chosenFiles.map((path) => ({ path })), text };
};

export const keepCommands: Readonly<Record<string, Command>> = {
  keep: {
    summary: 'keep every version of any other file',
    takes: '[path]',
    flags: { '--stop': 'stop keeping it; its history stays', '--list': 'the files that you chose' },
    examples: { 'keep ~/.claude/settings.json': 'from now on' },
    prepare([path], flags) {
      if (flags.list && (flags.stop || path !== undefined)) throw new UsageError('“keep --list” takes nothing else.');
      if (flags.list) return list;
      if (!path) throw new UsageError('Name the file, as in “stillkept keep ~/.claude/settings.json”.');
      if (flags.stop) {
        return async (api) => {
          const stopped = await api.stopKeeping({ path });
          return { json: stopped, text: [`No longer keeping ${shortPath(stopped.path)}. Its history stays.`] };
        };
      }
      return async (api) => {
        const kept = await api.keep({ path });
        const name = shortPath(kept.path);
        return { json: kept, text: [kept.changed ? `Keeping ${name}.` : `${name} is kept already.`] };
      };
    },
  },
};
