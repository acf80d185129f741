import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withEngine } from '../../engine/one-shot.ts';
import { needs } from '../../testing/lacks.ts';
import { newHome } from '../../testing/watching.ts';

test('on macOS, memory is relinked to the key of the composed name', async () => {
  needs('POSIX paths');
  const home = newHome();
  const old = home.project('shop');
  home.write(old.index, '- Invoices go out on the first.\n');
  const project = path.join(home.path, 'code', 'café'.normalize('NFD'));
  fs.renameSync(old.folder, project);
  const repair = { kind: 'relink-paths', memory: old.memory, project };
  await withEngine({ ...home.machine(), platform: 'darwin' }, (_, { api }) => api.repair({ repair }));
  expect(home.read(old.index.replace('-code-shop', '-code-caf-'))).toBe(home.read(old.index));
});
