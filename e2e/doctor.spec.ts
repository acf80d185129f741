import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '../scripts/harness/test.ts';
import { projectKey } from '../src-main/claude/project-key.ts';

const INDEX = '- [Deploy](deploy.md) — how we ship\n';

test('a note is added to the list in one click, and that can be undone', async ({ home, launch }) => {
  const { memory, index } = home.project('shop');
  home.write(index, INDEX);
  home.write(path.join(memory, 'deploy.md'), 'Ship on Tuesdays.\n');
  home.write(path.join(memory, 'refunds.md'), 'Refunds need a second approval.\n');
  const window = await (await launch()).window();

  await window.getByRole('button', { name: 'Check-up' }).click();
  await expect(window.getByRole('option', { name: 'Notes that Claude cannot find' })).toContainText('refunds.md');
  await window.getByRole('button', { name: 'Add to the list' }).click();
  await expect(window.getByRole('heading', { name: 'All clear' })).toBeVisible();
  expect(home.read(index)).toBe(`${INDEX}- [refunds](refunds.md) — Refunds need a second approval.\n`);

  await window.getByRole('button', { name: 'Undo' }).click();
  await expect(window.getByRole('option', { name: 'Notes that Claude cannot find' })).toBeVisible();
  expect(home.read(index)).toBe(INDEX);
});

test('findings of a kind are counted, advised on and repaired together', async ({ home, launch }, info) => {
  const [shop, books] = [home.project('shop'), home.project('books')];
  for (const { index, memory } of [shop, books]) {
    home.write(index, INDEX);
    for (const name of ['deploy', 'refunds', 'month-end']) home.write(path.join(memory, `${name}.md`), `On ${name}.\n`);
  }
  home.write(path.join(books.folder, '.claude/memory/vat.md'), 'File VAT by the 7th.\n');
  for (const name of ['old-site', 'payroll']) {
    const { folder, index } = home.project(name);
    home.write(index, '- a fact\n');
    fs.renameSync(folder, `${folder}-v2`);
  }
  const app = await launch();
  const window = await app.window();
  const checkUp = window.getByRole('button', { name: 'Check-up' });
  await expect(checkUp).toHaveAccessibleDescription('3');
  const beside = path.join(shop.memory, '../MEMORY.md');
  home.write(beside, '- a stray fact\n');
  await window.evaluate(() => globalThis.dispatchEvent(new Event('focus')));
  await expect(checkUp).toHaveAccessibleDescription('4');
  fs.rmSync(beside);

  await checkUp.click();
  await window.getByRole('option', { name: 'Memory was left behind' }).click();
  await expect(window.getByRole('button', { name: 'Copy it here…' })).toHaveCount(2);
  await app.screenshot(info.outputPath('left-behind.png'), 'dark');
  await window.getByRole('option', { name: 'Notes that Claude cannot find' }).click();
  await expect(window.getByText('Add a note to the list if it still holds')).toHaveCount(1);
  await app.screenshot(info.outputPath('group.png'));
  await window.getByRole('button', { name: 'Add all to the list' }).click();
  await window.getByRole('dialog').getByRole('button', { name: 'Add all to the list' }).click();
  await expect(checkUp).toHaveAccessibleDescription('2');
  for (const { index } of [shop, books]) expect(home.read(index)).toMatch(/month-end\.md[^]*refunds\.md/);

  await window.getByRole('option', { name: 'Claude never loads this memory' }).click();
  await window.getByRole('button', { name: 'Copy the memory' }).click();
  await window.getByRole('dialog').getByRole('button', { name: 'Copy the memory' }).click();
  await expect(checkUp).toHaveAccessibleDescription('1');
  expect(home.read(books.index)).toContain('vat.md');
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
  await window.getByRole('button', { name: 'Copy it here…' }).click();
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
