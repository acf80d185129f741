import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withEngine } from '../engine/one-shot.ts';
import { newHome } from '../testing/watching.ts';
import { projectKey } from './project-key.ts';

test.each([
  ['Büro Müller/Konten 2026', 'Konten 2026 (Büro Müller)'],
  ['Büro Müller/Konten 2025', 'Büro Müller-Konten-2025'],
  ['Büro Müller/Konten 2026 alt', 'Büro Müller-Konten 2026-alt'],
  ['gone/shop', 'gone-shop'],
])('memory with only the key of %s is named %s', async (folder, name) => {
  const home = newHome();
  fs.mkdirSync(path.join(home.path, 'Büro Müller', 'Konten 2026'), { recursive: true });
  const index = path.join(home.claude, 'projects', projectKey(path.join(home.path, folder)), 'memory', 'MEMORY.md');
  home.write(index, '- Amounts are in euros.\n');
  expect(await withEngine(home.machine(), ({ history }) => history.files.at(index).project.name)).toBe(name);
});
