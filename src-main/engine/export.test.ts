import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { has } from '../testing/lacks.ts';
import { newHome, scan } from '../testing/watching.ts';
import { withEngine } from './one-shot.ts';

const exportTo = (home, folder) => withEngine(home.machine(), (_, { api }) => api.exportTo({ folder }));

test('every version is written byte for byte, privately and under a safe name', async () => {
  const home = newHome();
  const note = path.join(home.project('shop').memory, 'aux. & 月末.md');
  const contents = [Buffer.from('\uFEFFone\r\n', 'utf16le'), Buffer.from([0xe9, 0, 0xff]), Buffer.alloc(0)];
  for (const content of contents) {
    home.write(note, content);
    await scan(home);
  }
  fs.rmSync(note);
  const folder = path.join(home.root, 'out', 'new');
  expect(await exportTo(home, folder)).toEqual({ folder, files: 1, versions: 4, damaged: 0 });

  const { versions } = JSON.parse(fs.readFileSync(path.join(folder, 'manifest.json'), 'utf8'));
  expect(versions.map(({ file }) => file && fs.readFileSync(path.join(folder, file)))).toEqual([...contents, null]);
  expect(versions[0]).toMatchObject({ path: note, file: expect.stringMatching(/^files\/1-[\p{L}-]+\/1-\w+\.md$/u) });
  const modes = fs.readdirSync(folder, { recursive: true }).map((name) => fs.statSync(path.join(folder, name)).mode);
  if (has('file modes')) expect(modes.filter((mode) => mode & 0o077)).toEqual([]);
});

test('a folder that is in use, Claude’s or Stillkept’s is refused, also through a link', async () => {
  const home = newHome();
  const { index } = home.project('shop');
  home.write(index, 'A line.\n');
  const link = path.join(home.root, 'link');
  fs.symlinkSync(home.claude, link, 'junction');
  await expect(exportTo(home, home.root)).rejects.toThrow('not empty');
  await expect(exportTo(home, path.join(home.data, 'out'))).rejects.toThrow('own data folder');
  await expect(exportTo(home, path.join(link, 'out'))).rejects.toThrow('Claude’s folders');
  expect(fs.existsSync(path.join(home.claude, 'out'))).toBe(false);
});
