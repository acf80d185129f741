/** Shows what does not fit on a terminal's screen through the user's pager. */
import { spawnSync } from 'node:child_process';
import os from 'node:os';
import { stripVTControlCharacters } from 'node:util';
import { printLines, rendered } from './terminal.ts';
import type { Line } from './terminal.ts';

/** What `sh` and `cmd.exe` exit with when they cannot start a program. */
const NOT_STARTED = new Set(process.platform === 'win32' ? [1, 9009] : [126, 127]);

function fitsOnScreen(lines: readonly Line[]): boolean {
  const columns = process.stdout.columns || 80;
  const rows = process.stdout.rows || 24;
  const rowsOf = (line: Line): number => Math.ceil(stripVTControlCharacters(rendered(line)).length / columns) || 1;
  return lines.length < rows && lines.reduce((sum, line) => sum + rowsOf(line), 0) < rows;
}

export function page(lines: readonly Line[]): void {
  const { PAGER, TERM } = process.env;
  const pager = PAGER ?? (process.platform === 'win32' || TERM === 'dumb' ? '' : 'less -R');
  if (pager.trim() === '' || fitsOnScreen(lines)) return printLines(lines);

  // Ctrl+C is the pager's to handle. If it ended this process, the pager and the shell would share the terminal.
  process.on('SIGINT', () => undefined);
  const { status, pid } = spawnSync(pager, {
    shell: true,
    // Windows would look for the program in the project's folder first.
    cwd: process.platform === 'win32' ? os.homedir() : undefined,
    env: { LESS: 'FRX', ...process.env },
    input: `${lines.map(rendered).join('\n')}\n`,
    stdio: ['pipe', 'inherit', PAGER ? 'inherit' : 'ignore'],
  });
  if (!pid || NOT_STARTED.has(status ?? 0)) printLines(lines);
}
