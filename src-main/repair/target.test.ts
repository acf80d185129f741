import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withEngine } from '../engine/one-shot.ts';
import { text } from '../testing/home.ts';
import { newHome, scan } from '../testing/watching.ts';
import { inspectTarget } from './target.ts';

const [OLD, NEW] = [text('- Use pnpm.'), text('- Use pnpm.', '- Tag from main only.')];
const ask = (home, name, input) => withEngine(home.machine(), (_, { api }) => api[name](input));

test('a project’s link to something outside that is not Markdown is never written through', async () => {
  const home = newHome();
  const [file, outside] = [path.join(home.project('clone').folder, 'CLAUDE.md'), path.join(home.path, '.bashrc')];
  home.write(file, OLD);
  await scan(home);
  home.write(outside, OLD);
  fs.rmSync(file);
  fs.symlinkSync(outside, file);
  await scan(home);
  home.write(outside, 'export EDITOR=vi\n');
  for (const name of ['preview', 'repair']) {
    await expect(ask(home, name, { repair: { kind: 'restore', version: 1 } })).rejects.toThrow(outside);
  }
  expect(home.read(outside)).toBe('export EDITOR=vi\n');
});

test('a long-standing dotfile link is written through, and the preview names the real file', async () => {
  const home = newHome();
  const [file, real] = [path.join(home.claude, 'CLAUDE.md'), path.join(home.path, 'dotfiles', 'claude')];
  home.write(real, NEW);
  fs.mkdirSync(home.claude);
  fs.symlinkSync(real, file);
  await scan(home);
  home.write(real, OLD);
  const repair = { kind: 'restore', version: 1 };
  expect((await ask(home, 'preview', { repair })).files).toMatchObject([
    { path: file, realPath: real, text: NEW, diff: { added: 1 } },
  ]);
  await ask(home, 'repair', { repair });
  expect(home.read(real)).toBe(NEW);
});

test('a read-only note that needs no change does not block its folder', async () => {
  const home = newHome();
  const { memory, index } = home.project('shop');
  home.write(index, NEW);
  home.write(path.join(memory, 'locked.md'), OLD);
  fs.chmodSync(path.join(memory, 'locked.md'), 0o444);
  const [{ id }] = await ask(home, 'files', { filter: {} });
  const at = new Date().toISOString();
  await withEngine(
    home.machine(() => Date.now() + 5000),
    async (_, { api }) => {
      home.write(index, '');
      await api.repair({ repair: { kind: 'folder', file: id, at } });
    },
  );
  expect(home.read(index)).toBe(NEW);
});

test.each([
  ['its note', ({ index }) => fs.rmSync(index)],
  ['the memory folder', ({ memory }) => fs.rmSync(memory, { recursive: true })],
])('a new device number does not block a restore after losing %s', async (_what, lose) => {
  const home = newHome();
  const project = home.project('shop');
  home.write(project.index, NEW);
  await withEngine(home.machine(), ({ history: { files } }) => {
    const known = files.at(project.index);
    files.noteReading(known.id, { ...known, signature: known.signature.replace(/^\d+/, '123456') });
  });
  lose(project);
  expect(await scan(home)).toMatchObject([{ kind: 'deleted' }]);
  await ask(home, 'repair', { repair: { kind: 'restore', version: 1 } });
  expect(home.read(project.index)).toBe(NEW);
});

test('a rule that has come to lead to a file which is not kept is not written', async () => {
  const home = newHome();
  const rule = path.join(home.project('clone').folder, '.claude/rules/style.md');
  const diary = path.join(home.path, 'diary.md');
  home.write(diary, 'Private.\n');
  fs.mkdirSync(path.dirname(rule), { recursive: true });
  fs.symlinkSync(diary, rule);
  const { obstacle } = await withEngine(home.machine(), (engine) => inspectTarget(engine, rule));
  expect(obstacle?.message).toContain(diary);
});
