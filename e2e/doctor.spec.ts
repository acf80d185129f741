import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '../scripts/harness/test.ts';
import { projectKey } from '../src-main/claude/project-key.ts';

const INDEX = '- [Deploy](deploy.md) — how we ship\n';

test('a note is added to the index in one click, and that can be undone', async ({ home, launch }) => {
  const { memory, index } = home.project('shop');
  home.write(index, INDEX);
  home.write(path.join(memory, 'deploy.md'), 'Ship on Tuesdays.\n');
  home.write(path.join(memory, 'refunds.md'), 'Refunds need a second approval.\n');
  const window = await (await launch()).window();

  await window.getByRole('button', { name: 'Check-up' }).click();
  await expect(window.getByRole('option', { name: 'A note is not in the index' })).toContainText('refunds.md');
  await window.getByRole('button', { name: 'Add to the index' }).click();
  await expect(window.getByRole('heading', { name: 'All clear' })).toBeVisible();
  expect(home.read(index)).toBe(`${INDEX}- [refunds](refunds.md) — Refunds need a second approval.\n`);

  await window.getByRole('button', { name: 'Undo' }).click();
  await expect(window.getByRole('option', { name: 'A note is not in the index' })).toBeVisible();
  expect(home.read(index)).toBe(INDEX);
});

test('stranded memory is relinked to the suggested place, or to a picked folder', async ({ home, launch, cli }) => {
  const { folder, memory, index } = home.project('shop');
  home.write(index, INDEX);
  home.write(path.join(memory, 'deploy.md'), 'Ship on Tuesdays.\n');
  const [renamed, elsewhere] = [`${folder}-v2`, path.join(home.path, 'store')];
  const indexIn = (project: string): string =>
    path.join(home.claude, 'projects', projectKey(project), 'memory/MEMORY.md');
  fs.renameSync(folder, renamed);
  fs.mkdirSync(elsewhere);
  const app = await launch();
  const window = await app.window();
  const dialog = window.getByRole('dialog');

  await window.getByRole('button', { name: 'Check-up' }).click();
  await expect(window.getByRole('list', { name: 'Likely places' })).toContainText('shop-v2');
  await window.getByRole('button', { name: 'Relink…' }).click();
  await expect(dialog).toContainText('how we ship');
  await dialog.getByRole('button', { name: 'Copy the memory' }).click();
  await expect(window.getByRole('heading', { name: 'All clear' })).toBeVisible();
  expect([home.read(indexIn(renamed)), home.read(index)]).toEqual([INDEX, INDEX]);
  expect(await cli.json('doctor')).toEqual([]);

  await window.getByRole('button', { name: 'Undo' }).click();
  await app.electron.evaluate((electron, picked) => {
    Object.assign(electron.dialog, { showOpenDialog: () => Promise.resolve({ canceled: false, filePaths: [picked] }) });
  }, elsewhere);
  await window.getByRole('button', { name: 'Choose a folder…' }).click();
  await dialog.getByRole('button', { name: 'Copy the memory' }).click();
  await expect(window.getByRole('heading', { name: 'All clear' })).toBeVisible();
  expect([home.read(indexIn(elsewhere)), fs.existsSync(indexIn(renamed))]).toEqual([INDEX, false]);

  const named = await window.evaluate(`stillkept.call('addPlace', { folder: ${JSON.stringify(renamed)} })`);
  expect(named).toEqual({ error: 'Stillkept has no such method.' });
});
