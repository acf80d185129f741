import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { needs } from '../testing/lacks.ts';
import { newHome } from '../testing/watching.ts';
import { findGit } from './find-git.ts';
import { runGit } from './run-git.ts';

function installed(files, { hasTools = false, links = {} } = {}) {
  return {
    programAt: (file) => links[file] ?? (files.includes(file) ? file : null),
    hasDeveloperTools: vi.fn(() => hasTools),
  };
}

test.each([
  ['linux', '.::bin:/usr/bin:/opt/bin', '/usr/bin/git'],
  ['darwin', '.::bin:/opt/bin', '/opt/bin/git'],
  ['win32', '.;;bin;C:bin;\\bin;"C:\\Program Files\\Git\\cmd"', 'C:\\Program Files\\Git\\cmd\\git.exe'],
  ['win32', '\\\\server\\tools', '\\\\server\\tools\\git.exe'],
])('on %s, only the absolute entries of %s count', (platform, searchPath, git) => {
  expect(findGit(searchPath, platform, { programAt: (file) => file })).toBe(git);
});

test('on macOS, Homebrew’s git is found without asking for the developer tools', () => {
  const programs = installed(['/usr/bin/git', '/opt/homebrew/bin/git']);
  expect(findGit('/usr/bin:/bin', 'darwin', programs)).toBe('/opt/homebrew/bin/git');
  expect(programs.hasDeveloperTools).not.toHaveBeenCalled();
  expect(findGit('/bin', 'linux', programs)).toBeNull();
});

test('Apple’s stub is used only with the developer tools, also behind a link', () => {
  const links = { '/usr/local/bin/git': '/usr/bin/git' };
  expect(findGit('/usr/bin', 'darwin', installed(['/usr/bin/git'], { links }))).toBeNull();
  expect(findGit('/usr/bin', 'darwin', installed(['/usr/bin/git'], { hasTools: true }))).toBe('/usr/bin/git');
});

test('a project’s own git is not run when PATH holds a dot', () => {
  needs('file modes');
  const home = newHome();
  const { folder } = home.project('shop');
  fs.writeFileSync(path.join(folder, 'git'), '#!/bin/sh\necho own\n', { mode: 0o755 });
  const machine = { ...home.machine(), env: { ...home.env, PATH: `.:${process.env.PATH}` } };
  expect(runGit(machine, folder, ['--version']).toString()).toMatch(/^git version/);
});
