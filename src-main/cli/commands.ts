/** The one table of commands. The parser, the help and the completions are made from it. */
import { backfillCommands } from './backfill.ts';
import { backupCommands } from './backup.ts';
import type { Command, StandaloneCommand } from './command.ts';
import { completionScript } from './completions.ts';
import { connectCommands } from './connect.ts';
import { coworkCommands } from './cowork.ts';
import { doctorCommands } from './doctor.ts';
import { events } from './events.ts';
import { exportCommands } from './export.ts';
import { forgetCommands } from './forget.ts';
import { importCommands } from './import.ts';
import { keepCommands } from './keep.ts';
import { learnedCommands } from './learned.ts';
import { loadsCommands } from './loads.ts';
import { logCommands } from './log.ts';
import { mcp } from './mcp.ts';
import { readingCommands } from './reading.ts';
import { repairingCommands } from './repairing.ts';
import { searchCommands } from './search.ts';
import { statusCommands } from './status.ts';
import { verifyCommands } from './verify.ts';
import { watch } from './watch.ts';

export const GLOBAL_FLAGS = {
  '--json': 'print for a program',
  '--no-pager': 'print a long answer without a pager',
  '-h, --help': 'print help',
  '--version': 'print the version',
};

export const COMMAND_GROUPS: Readonly<Record<string, Readonly<Record<string, Command | StandaloneCommand>>>> = {
  Look: { ...statusCommands, ...logCommands, ...learnedCommands, ...searchCommands, ...readingCommands },
  Repair: repairingCommands,
  'Check what reaches Claude': { ...doctorCommands, ...loadsCommands, ...coworkCommands },
  'Manage the history': {
    ...keepCommands,
    ...backfillCommands,
    ...verifyCommands,
    ...backupCommands,
    ...exportCommands,
    ...importCommands,
    ...forgetCommands,
  },
  'Watch and connect': {
    watch: {
      summary: 'watch in the terminal, without a window',
      examples: { 'watch --json': 'one event a line' },
      run: (_args, flags) => watch(flags.json === true),
    },
    events: {
      summary: 'follow the events of the running app or watcher',
      examples: { 'events --json': 'one event a line, until Ctrl+C' },
      run: (_args, flags) => events(flags.json === true),
    },
    ...connectCommands,
    mcp: {
      summary: 'serve the history to an MCP client',
      takes: '[dir]',
      examples: { 'mcp ~/shop': 'for the project in that folder' },
      run: ([folder]) => mcp(folder),
    },
    completion: {
      summary: 'print the completions for bash, zsh or fish',
      takes: '<bash|zsh|fish>',
      examples: {
        'completion bash > ~/.local/share/bash-completion/completions/stillkept': 'bash',
        'completion zsh > "${fpath[1]}/_stillkept"': 'zsh',
        'completion fish > ~/.config/fish/completions/stillkept.fish': 'fish',
      },
      run([shell = '']) {
        const commands = Object.values(COMMAND_GROUPS).flatMap((group) => Object.entries(group));
        console.log(completionScript(shell, commands, GLOBAL_FLAGS));
        return 0;
      },
    },
  },
};
