/** A small private log of what Stillkept did. Callers give it kinds, ids and counts: never memory text or a title. */
import fs from 'node:fs';
import path from 'node:path';
import { plainLine } from '../../src-shared/wording/phrases.ts';
import { dataFolder } from './data-folder.ts';
import { codeOf, readText, statOrNull } from './files.ts';
import type { Machine } from './machine.ts';

const LARGEST_LOG = 256 * 1024;

export function logFile(machine: Machine): string {
  return path.join(dataFolder(machine), 'stillkept.log');
}

function olderLogFile(machine: Machine): string {
  return logFile(machine).replace(/\.log$/, '.1.log');
}

export function log(machine: Machine, ...lines: string[]): void {
  const file = logFile(machine);
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    if ((statOrNull(file)?.size ?? 0) > LARGEST_LOG) fs.renameSync(file, olderLogFile(machine));
    const entry = `${new Date(machine.now()).toISOString()} ${lines.map(plainLine).join('\n')}\n`;
    fs.appendFileSync(file, entry, { mode: 0o600 });
  } catch {
    // A log that cannot be written must not stop what it is about.
  }
}

/** The message is left out, since it may quote the text that was being worked on. */
export function logCrash(machine: Machine, part: string, error: unknown): void {
  if (!(error instanceof Error)) return log(machine, `${part} crashed`);
  const frames = (error.stack ?? '')
    .replace(error.message, '')
    .split('\n')
    .filter((line) => /^ {4}at .*:\d+:\d+\)?$/.test(line));
  log(machine, [`${part} crashed:`, error.name, codeOf(error)].filter(Boolean).join(' '), ...frames);
}

export function lastLogLines(machine: Machine, most: number): string[] {
  const text = [olderLogFile(machine), logFile(machine)].map((file) => readText(file) ?? '').join('');
  return text.split('\n').filter(Boolean).slice(-most);
}
