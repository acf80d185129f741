import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Home } from '../testing/home.ts';
import { KeptPaths } from './kept-paths.ts';

test('a path tells its store, with what the settings add and take away', () => {
  const home = new Home();
  onTestFinished(() => fs.rmSync(home.root, { recursive: true }));
  const at = (name: string) => path.join(home.path, name);
  home.write(at('.claude/settings.json'), JSON.stringify({ autoMemoryDirectory: '~/notes' }));
  const settings = { chosenFiles: [at('list.json')], retiredProjects: [at('old')] };
  home.write(path.join(home.data, 'settings.json'), JSON.stringify(settings));
  const kept = new KeptPaths(home.machine(), at('shop'));
  const stores = {
    '.claude/CLAUDE.md': 'user-instructions',
    '.claude/projects/-any/memory/MEMORY.md': 'auto-memory',
    '.claude/skills/stillkept/skills/recall/SKILL.md': undefined,
    'notes/a.md': 'auto-memory',
    'list.json': 'chosen',
    'old/CLAUDE.md': undefined,
    'shop/api/CLAUDE.md': 'project-instructions',
    'shop/.claude/agents/a.md': 'agents',
    'shop/node_modules/a/CLAUDE.md': undefined,
    'shop/README.md': undefined,
    'shop/.claude/worktrees/fix/api/CLAUDE.md': 'project-instructions',
    'shop/.claude/worktrees/fix/node_modules/a/CLAUDE.md': undefined,
  };
  expect(Object.fromEntries(Object.keys(stores).map((name) => [name, kept.find(at(name))?.store]))).toEqual(stores);
});
