import { spawnSync } from 'node:child_process';
import type { Machine } from './machine.ts';

export const GIT_LIMIT_MS = 3000;

/** Runs a git command that only reads. Null if git is not installed, fails or takes too long. */
export function runGit({ env, home }: Machine, checkout: string, args: readonly string[], input = ''): Buffer | null {
  const inherited = Object.entries({ PATH: process.env.PATH, HOME: home, ...env }).filter(
    ([name]) => !name.startsWith('GIT_'),
  );
  // A repository's settings could otherwise start a program, and a partial clone could go to the network.
  const { status, stdout } = spawnSync(
    'git',
    ['-c', 'core.fsmonitor=false', '-c', 'log.showSignature=false', '-c', 'protocol.allow=never', ...args],
    {
      cwd: checkout,
      env: { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1' },
      input,
      timeout: GIT_LIMIT_MS,
      maxBuffer: 2 ** 27,
      windowsHide: true,
    },
  );
  return status === 0 ? stdout : null;
}
