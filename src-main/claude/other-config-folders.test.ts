import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { newHome } from '../testing/watching.ts';
import { otherConfigFolders } from './other-config-folders.ts';

function homeWithFolders() {
  const home = newHome();
  const at = (name) => path.join(home.path, name);
  for (const name of ['.claude', '.claude-work', '.claude_own', 'elsewhere'])
    home.write(at(`${name}/projects/-code-shop/session.jsonl`), '');
  home.write(at('.claude-tool/projects/readme.md'), '');
  home.write(at('.claude.json'), '{}');
  return { home, at };
}

test('only folders that look like Claude Code’s and are not kept yet are offered', () => {
  const { home, at } = homeWithFolders();
  expect(otherConfigFolders(home.machine(), [])).toEqual([at('.claude-work'), at('.claude_own')]);
  expect(otherConfigFolders(home.machine(), [at('.claude-work')])).toEqual([at('.claude_own')]);
  const moved = { ...home.machine(), env: { CLAUDE_CONFIG_DIR: at('.claude-work') } };
  expect(otherConfigFolders(moved, [])).toEqual([at('.claude'), at('.claude_own')]);
});

test('a link to a folder that is kept or offered is not offered', () => {
  const { home, at } = homeWithFolders();
  fs.symlinkSync(home.claude, at('.claude-link'));
  fs.symlinkSync(at('.claude-work'), at('.claude-work2'));
  expect(otherConfigFolders(home.machine(), [])).toEqual([at('.claude-work'), at('.claude_own')]);
});
