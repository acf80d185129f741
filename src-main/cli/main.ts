/** The command line's entry: arguments in, text or JSON out. Exit status 0 done, 1 refused or failed, 2 wrong usage. */
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { UsageError } from './command.ts';
import { mcp } from './mcp.ts';
import { warn } from './terminal.ts';
import { watch } from './watch.ts';

async function run(argv: readonly string[]): Promise<number> {
  // These two run all day, so their plain forms load neither the parser nor the other commands.
  const [name, only, ...others] = argv;
  if (others.length === 0) {
    if (name === 'watch' && (only === undefined || only === '--json')) return watch(only === '--json');
    if (name === 'mcp' && !only?.startsWith('-')) return mcp(only);
  }
  const { runProgram } = await import('./program.ts');
  return runProgram(argv);
}

// A reader that has gone, as with `| head`, is no error.
process.stdout.on('error', () => undefined);
process.exitCode = await run(process.argv.slice(2)).catch((error: unknown) => {
  warn(messageOf(error));
  return error instanceof UsageError ? 2 : 1;
});
if (process.connected) process.disconnect?.();
