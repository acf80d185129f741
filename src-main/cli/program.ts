/** Makes the parser and the help from the command table, and runs the command that the arguments name. */
import { Command as Parser } from 'commander';
import type { CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { decode } from '../../src-shared/text/encoding.ts';
import { withCommandApi } from '../engine/index.ts';
import { thisMachine } from '../system/machine.ts';
import { UsageError } from './command.ts';
import type { Answer, Command, Description, Flags, StandaloneCommand } from './command.ts';
import { COMMAND_GROUPS, GLOBAL_FLAGS } from './commands.ts';
import { page } from './pager.ts';
import { paint, printJson, printLines, warn } from './terminal.ts';

function print({ json, text }: Answer, flags: Flags): void {
  if (flags.json && json !== undefined) return printJson(json);
  const show = process.stdout.isTTY && flags.pager ? page : printLines;
  if (!(text instanceof Uint8Array)) show(text);
  else if (process.stdout.isTTY)
    show(
      decode(text)
        .text.replace(/\r?\n$/, '')
        .split(/\r?\n/),
    );
  else process.stdout.write(text);
}

async function execute(command: Command | StandaloneCommand, args: readonly string[], flags: Flags): Promise<number> {
  if ('run' in command) return command.run(args, flags);
  const job = await command.prepare(args, flags);
  // The history is closed before the pager opens, which may stay open for hours.
  const answer = await withCommandApi(thisMachine(), warn, job);
  print(answer, flags);
  return answer.failed ? 1 : 0;
}

function examplesOf({ examples }: Description): string {
  const width = Math.max(...Object.keys(examples).map((example) => example.length));
  const lines = Object.entries(examples).map(
    ([example, purpose]) => `  stillkept ${example.padEnd(width)}  ${paint('dim', `# ${purpose}`)}`,
  );
  return ['', paint('bold', 'Examples:'), ...lines].join('\n');
}

/** Commander's complaint as a sentence, with its "did you mean". */
function usageErrorOf({ code, message }: CommanderError, parser: Parser): UsageError {
  if (code === 'commander.help') return new UsageError('Name a command.');
  const [complaint = '', ...suggestion] = message.replace(/^error: /, '').split(/\n\((Did you mean .*)\)$/);
  const cause = complaint
    .replace(/^unknown command/, 'there is no command')
    .replace(/'(.*?)'/g, '“$1”')
    .replace(/\.$/, '');
  const usage = parser.parent && suggestion.length === 0 ? `Use: stillkept ${parser.name()} ${parser.usage()}.` : '';
  const sentences = [`${cause.charAt(0).toUpperCase()}${cause.slice(1)}.`, ...suggestion, usage];
  return new UsageError(sentences.filter(Boolean).join(' '));
}

function addFlags(parser: Parser, { flags = {}, repeatable = [] }: Pick<Description, 'flags' | 'repeatable'>): void {
  for (const [flag, purpose] of Object.entries(flags)) {
    if (repeatable.includes(flag))
      parser.option(flag, purpose, (value, earlier?: string[]) => [...(earlier ?? []), value]);
    else parser.option(flag, purpose);
  }
  parser.exitOverride((error) => {
    throw usageErrorOf(error, parser);
  });
}

function programFor(onStatus: (status: number) => void): Parser {
  const program = new Parser('stillkept')
    .description(`${manifest.description} Without a command, it starts the tray app or shows its window.`)
    .usage('[command] [options]')
    .helpCommand(false)
    .helpOption(false)
    .configureOutput({ writeErr: () => undefined })
    .configureHelp({
      showGlobalOptions: true,
      subcommandTerm: (command) => command.name(),
      styleTitle: (title) => paint('bold', title),
    })
    .addHelpText('after', '\n“stillkept help COMMAND” shows a command’s options, with examples.');
  addFlags(program, { flags: GLOBAL_FLAGS });
  for (const [group, commands] of Object.entries(COMMAND_GROUPS)) {
    for (const [name, command] of Object.entries(commands)) {
      const parser = program.command(name).description(command.summary).helpGroup(`${group}:`);
      if (command.takes) parser.arguments(command.takes);
      addFlags(parser, command);
      parser.addHelpText('after', examplesOf(command));
      parser.action(async () => onStatus(await execute(command, parser.args, parser.optsWithGlobals())));
    }
  }
  return program;
}

/** What starts with a dash and is no option: git's `log -3`, and a list item that was pasted to search for. */
function withDashesExplained(parser: Parser | undefined, args: readonly string[]): readonly string[] {
  if (!parser || args.includes('--')) return args;
  const isValue = (i: number): boolean =>
    parser.options.some(({ required, short, long }) => required && i > 0 && [short, long].includes(args[i - 1]));
  if (parser.name() === 'log') return args.map((arg, i) => (isValue(i) ? arg : arg.replace(/^-(?=\d+$)/, '-n')));
  const items = parser.name() === 'search' ? args.filter((arg) => /^-\s/.test(arg)) : [];
  return items.length > 0 ? [...args.filter((arg) => !items.includes(arg)), '--', ...items] : args;
}

/** Resolves to the exit status. */
export async function runProgram(argv: readonly string[]): Promise<number> {
  let status = 0;
  const program = programFor((result) => (status = result));
  const options = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  const [name, topic] = argv.filter((arg) => !arg.startsWith('-'));
  const named = program.commands.find((command) => command.name() === (name === 'help' ? topic : name));

  // Asking for help or the version succeeds, whatever else is wrong with the line.
  if (name === 'help' || options.includes('--help') || options.includes('-h')) {
    (named ?? program).outputHelp();
    return 0;
  }
  if (options.includes('--version')) {
    console.log(manifest.version);
    return 0;
  }
  // A command's own flags may stand before its name, where commander would not know them.
  const ordered =
    name === undefined ? argv : [name, ...withDashesExplained(named, argv.toSpliced(argv.indexOf(name), 1))];
  try {
    await program.parseAsync(ordered, { from: 'user' });
  } catch (error) {
    if (error instanceof UsageError) error.message += ` See “stillkept ${named ? `${named.name()} ` : ''}--help”.`;
    throw error;
  }
  return status;
}
