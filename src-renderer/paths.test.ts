import { expect, test } from 'vitest';
import { setHome, shortPath, withoutProjectKey } from './paths.ts';

test.each([
  ['/home/a', '/home/a/.claude/projects/-home-a-shop/memory/MEMORY.md', '~/.claude/projects/…/memory/MEMORY.md'],
  ['C:\\a', 'C:\\a\\.claude\\projects\\C--a-shop\\memory\\x.md', '~\\.claude\\projects\\…\\memory\\x.md'],
  ['/home/a', '/home/ab/projects/shop/memory/x.md', '/home/ab/projects/shop/memory/x.md'],
])('with the home %s, %s reads %s', (home, path, shown) => {
  setHome(home);
  expect(withoutProjectKey(shortPath(path))).toBe(shown);
});
