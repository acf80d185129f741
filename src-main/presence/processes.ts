/** Finds the desktop app among this user's processes, on each operating system. */
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { isHelper } from '../claude/desktop-app.ts';
import { statOrNull } from '../system/files.ts';
import { asList, asObject, asText } from '../system/json.ts';
import type { Machine } from '../system/machine.ts';

export interface ProcessFinder {
  /** Between two looks for an app that is closed: listing is nearly free on Linux, and slow on Windows. */
  readonly shortestPauseMs: number;
  readonly longestPauseMs: number;
  /** Rejects if processes cannot be listed. */
  find(thorough?: boolean): Promise<number | null>;
  stillRuns(pid: number): boolean;
}

export type Matcher = (executable: string) => boolean;
export type Runner = (command: string, args: readonly string[]) => Promise<string>;

const LOOKS_TRUSTED = 10;

const RUN_OPTIONS = { timeout: 15_000, maxBuffer: 2 ** 24, windowsHide: true };

/** In the program's own folder, since Windows also looks for libraries in the working folder, and locks it. */
const runCommand: Runner = async (command, args) =>
  (await promisify(execFile)(command, args, { ...RUN_OPTIONS, cwd: path.dirname(command) })).stdout;

/** Elsewhere `/proc` is read. */
export function listsByProgram(platform: NodeJS.Platform): boolean {
  return platform === 'darwin' || platform === 'win32';
}

export function processFinder(
  { platform, env }: Pick<Machine, 'platform' | 'env'>,
  matches: Matcher,
  run = runCommand,
): ProcessFinder {
  if (platform === 'darwin')
    return { shortestPauseMs: 3000, longestPauseMs: 300_000, find: () => findOnMac(matches, run), stillRuns: exists };
  if (platform === 'win32') {
    const find = (): Promise<number | null> => findOnWindows(powerShellOf(env), matches, run);
    return { shortestPauseMs: 15_000, longestPauseMs: 600_000, find, stillRuns: exists };
  }
  const stillRuns = (pid: number): boolean => isAppOnLinux(pid, matches);
  return { shortestPauseMs: 1000, longestPauseMs: 10_000, find: finderOnLinux(stillRuns), stillRuns };
}

/** A bare name would be looked for in the working folder first. A thread's copy of the environment minds case. */
function powerShellOf(env: Machine['env']): string {
  const [, named = ''] = Object.entries(env).find(([name]) => name.toLowerCase() === 'systemroot') ?? [];
  const windows = path.win32.isAbsolute(named) ? named : 'C:\\Windows';
  return path.win32.join(windows, 'System32/WindowsPowerShell/v1.0/powershell.exe');
}

/** A process rarely becomes the app long after it started, so one that was something else twice is seldom asked again. */
function finderOnLinux(isApp: (pid: number) => boolean): ProcessFinder['find'] {
  let lastSeen = new Set<number>();
  let seenTwice = new Set<number>();
  let looks = 0;
  return async (thorough) => {
    const pids = new Set((await fs.promises.readdir('/proc')).map(Number).filter((pid) => pid > 0));
    const asked = thorough || ++looks % LOOKS_TRUSTED === 0 ? pids : pids.difference(seenTwice);
    seenTwice = pids.intersection(lastSeen);
    lastSeen = pids;
    return asked.values().find(isApp) ?? null;
  };
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

function isAppOnLinux(pid: number, matches: Matcher): boolean {
  if (statOrNull(`/proc/${pid}`)?.uid !== process.getuid?.()) return false;
  try {
    // After an update the running executable is one that has been replaced on disk.
    const executable = fs.readlinkSync(`/proc/${pid}/exe`).replace(/ \(deleted\)$/, '');
    return matches(executable) && !isHelper(fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8'));
  } catch {
    return false;
  }
}

async function findOnMac(matches: Matcher, run: Runner): Promise<number | null> {
  // Without -a, ps lists only this user's processes; `comm` is the full path, which may hold spaces.
  for (const [, pid = '', executable = ''] of (await run('/bin/ps', ['-xww', '-o', 'pid=,comm='])).matchAll(
    /^ *(\d+) (.+)$/gm,
  )) {
    if (!matches(executable)) continue;
    const commandLine = await run('/bin/ps', ['-ww', '-o', 'args=', '-p', pid]).catch(() => null);
    if (commandLine !== null && !isHelper(commandLine)) return Number(pid);
  }
  return null;
}

const WINDOWS_LISTING = `
  [Console]::OutputEncoding = [Text.Encoding]::UTF8
  $session = (Get-Process -Id $PID).SessionId
  $found = Get-CimInstance Win32_Process -Filter ('SessionId=' + $session)
  ConvertTo-Json -Compress @($found | Select-Object ProcessId, ExecutablePath, CommandLine)`;

async function findOnWindows(powerShell: string, matches: Matcher, run: Runner): Promise<number | null> {
  const listing = await run(powerShell, ['-NoProfile', '-NonInteractive', '-Command', WINDOWS_LISTING]);
  const app = asList(JSON.parse(listing.trim()))
    .map(asObject)
    .find((each) => matches(asText(each?.ExecutablePath) ?? '') && !isHelper(asText(each?.CommandLine) ?? ''));
  return app ? Number(app.ProcessId) : null;
}
