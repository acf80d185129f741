/** The command line's entry: arguments in, text or JSON out. Exit status 0 done, 1 refused or failed, 2 wrong usage. */
import { parseArgs } from 'node:util';
import manifest from '../../package.json' with { type: 'json' };
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { withCommandApi } from '../engine/index.ts';
import { codeOf } from '../system/files.ts';
import { thisMachine } from '../system/machine.ts';
import { UsageError } from './command.ts';
import type { Answer, Command } from './command.ts';
import { mcp } from './mcp.ts';
import { printBytes, printJson, printLines, warn } from './terminal.ts';
import { watch } from './watch.ts';

/** Loaded on demand, so that the main thread of `watch` stays small. */
async function loadCommands(): Promise<ReadonlyMap<string, Command>> {
  const { commands } = await import('./commands.ts');
  return commands;
}

async function help(): Promise<string> {
  const forms = [
    ['(no command)', 'start the tray app, or show its window'],
    ['watch', 'watch in the terminal, without a window'],
    ['mcp [DIR]', 'serve the history to an MCP client, for the project in DIR'],
    ...[...(await loadCommands()).values()].flatMap((command) => Object.entries(command.help)),
  ];
  return [
    `Stillkept ${manifest.version}. ${manifest.description}`,
    '\nUsage: stillkept [COMMAND] [--json]\n',
    ...forms.map(([form = '', purpose]) => `  ${form.padEnd(31)}${purpose}`),
    '\n  --dry-run shows what a command would write to memory files, and writes nothing.',
    '  --json prints for programs; --help and --version print this and the version.',
  ].join('\n');
}

function print({ json, text }: Answer, asJson: boolean): void {
  if (asJson && json !== undefined) printJson(json);
  else if (text instanceof Uint8Array) printBytes(text);
  else printLines(text);
}

async function run(argv: readonly string[]): Promise<number> {
  const options = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  const name = argv.find((arg) => !arg.startsWith('-'));
  if (options.includes('--help') || options.includes('-h') || name === 'help') {
    console.log(await help());
    return 0;
  }
  if (options.includes('--version')) {
    console.log(manifest.version);
    return 0;
  }
  if (name === 'mcp') return mcp(parseArgs({ args: [...argv], allowPositionals: true }).positionals.slice(1));
  const command = name === 'watch' || name === undefined ? undefined : (await loadCommands()).get(name);
  if (!command && name !== 'watch') throw new UsageError(name ? `There is no command “${name}”.` : 'Name a command.');

  const flags = { ...command?.flags, json: { type: 'boolean' } } as const;
  const { values, positionals } = parseArgs({ args: [...argv], options: flags, allowPositionals: true });
  const args = positionals.slice(1);
  const [fewest, most] = command?.takes ?? [0, 0];
  if (args.length < fewest || args.length > most) {
    throw new UsageError(`Use: stillkept ${Object.keys(command?.help ?? { watch: '' }).join(', or ')}.`);
  }
  if (!command) return watch(values.json === true);

  const job = await command.prepare(args, values);
  const answer = await withCommandApi(thisMachine(), warn, job);
  print(answer, values.json === true);
  return answer.failed ? 1 : 0;
}

// A reader that has gone, as with `| head`, is no error.
process.stdout.on('error', () => undefined);
process.exitCode = await run(process.argv.slice(2)).catch((error: unknown) => {
  const misused = error instanceof UsageError || codeOf(error)?.startsWith('ERR_PARSE_ARGS');
  warn(`${messageOf(error)}${misused ? ' See “stillkept --help”.' : ''}`);
  return misused ? 2 : 1;
});
if (process.connected) process.disconnect?.();
