import { expect, test } from 'vitest';
import { Layout } from './layout.ts';
import { projectKeys } from './project-key.ts';
import { absolutePaths } from './spaces.ts';
import { wslHomeOf } from './wsl.ts';

const HOME = String.raw`\\wsl.localhost\Ubuntu\home\ana`;
const CONFIG = String.raw`${HOME}\.claude`;

test('Linux paths in a distro’s files lead under its share, or to the Windows drive', () => {
  expect(absolutePaths(['/home/ana/shop', '/mnt/c/Users/ana/blog', '/mnt/d', 'shop'], `${CONFIG}\\a.jsonl`)).toEqual([
    `${HOME}\\shop`,
    String.raw`C:\Users\ana\blog`,
    'D:\\',
  ]);
  expect(absolutePaths(['/srv/x'], String.raw`\\wsl$\Debian\root\a`)).toEqual([String.raw`\\wsl$\Debian\srv\x`]);
  expect([CONFIG, String.raw`C:\home\ana`].map(wslHomeOf)).toEqual([HOME, null]);
});

test('a folder is found by the key that Claude Code gives it inside WSL', () => {
  expect(projectKeys(`${HOME}\\shop`)).toContain('-home-ana-shop');
  expect(projectKeys(String.raw`C:\Users\ana\blog`)).toEqual(['C--Users-ana-blog', '-mnt-c-Users-ana-blog']);
  const layout = new Layout([{ kind: 'config', path: CONFIG }], 'win32');
  expect(layout.placeOf(String.raw`${CONFIG}\projects\-home-ana-shop\memory\MEMORY.md`)?.store).toBe('auto-memory');
});
