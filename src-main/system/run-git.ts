import { spawnSync } from 'node:child_process';
import { absoluteEntries, findGit } from './find-git.ts';
import type { Machine } from './machine.ts';
import { pathsOf } from './paths.ts';

export const GIT_LIMIT_MS = 3000;

/** By `PATH`. */
const foundGits = new Map<string, string | null>();

/** Runs a git command that only reads. Null if git is not installed, fails or takes too long. */
export function runGit(
  { env, home, platform }: Machine,
  checkout: string,
  args: readonly string[],
  input = '',
): Buffer | null {
  // Windows calls it `Path`, and in a worker thread the case of a variable's name counts.
  const isPath = (name: string): boolean => (platform === 'win32' ? name.toUpperCase() : name) === 'PATH';
  const searchPath = [...Object.entries(env), ...Object.entries(process.env)].find(([name]) => isPath(name))?.[1] ?? '';
  if (!foundGits.has(searchPath)) foundGits.set(searchPath, findGit(searchPath, platform));
  const git = foundGits.get(searchPath);
  if (!git) return null;

  const inherited = Object.entries({ HOME: home, ...env }).filter(
    ([name]) => !name.startsWith('GIT_') && !isPath(name),
  );
  const PATH = absoluteEntries(searchPath, platform).join(pathsOf(platform).delimiter);
  // A repository's settings could otherwise start a program, and a partial clone could go to the network.
  const { status, stdout } = spawnSync(
    git,
    ['-c', 'core.fsmonitor=false', '-c', 'log.showSignature=false', '-c', 'protocol.allow=never', ...args],
    {
      cwd: checkout,
      env: { ...Object.fromEntries(inherited), PATH, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1' },
      input,
      timeout: GIT_LIMIT_MS,
      maxBuffer: 2 ** 27,
      windowsHide: true,
    },
  );
  return status === 0 ? stdout : null;
}
