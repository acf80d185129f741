import fs from 'node:fs';
import path from 'node:path';
import { examine } from '../scripts/harness/examine.ts';
import { expect, test } from '../scripts/harness/test.ts';
import { text } from '../src-main/testing/home.ts';
import { madeUpToken } from '../src-main/testing/prose.ts';

async function openNote(app, name) {
  const window = await app.window();
  await window.getByRole('navigation').getByRole('button', { name: 'Memory' }).click();
  await window.getByRole('main').getByRole('option', { name: 'shop' }).click();
  await window.getByRole('article').getByRole('option', { name }).first().click();
  const press = (label) => window.getByRole('button', { name: label, exact: true }).last().click();
  return { window, press, editor: window.getByRole('textbox', { name: 'Text of' }) };
}

test('a draft outlives a restart, and is saved together with what Claude wrote', async ({ home, launch }) => {
  const { index } = home.project('shop');
  const old = `# Shop\r\n- Deploy with ${madeUpToken()}\r\n- Prices include VAT.\r\n`;
  home.write(index, old);
  const first = await launch();
  const before = await openNote(first, /MEMORY|list of notes|Shop/i);
  const refusals: string[] = [];
  before.window.on('console', (message) => message.type() === 'error' && refusals.push(message.text()));
  await before.press('Edit');
  await expect(before.editor).toContainText(madeUpToken());
  await before.editor.press('ControlOrMeta+End');
  await before.window.keyboard.type('- Größe zählt.');
  await expect(before.window.locator('.room')).toContainText('196');
  expect(refusals).toEqual([]);
  await first.closeWindow();
  await first.quit();

  const meanwhile = old.replace('# Shop\r\n', '# Shop\r\n- Learned meanwhile.\r\n');
  home.write(index, meanwhile);
  const { window, press, editor } = await openNote(await launch(), /MEMORY|list of notes|Shop/i);
  await expect(window.getByText('You have a draft')).toBeVisible();
  await press('Continue editing');
  await editor.press('ControlOrMeta+End');
  await window.keyboard.insertText(` ${madeUpToken('other')}`);
  await expect(window.getByText('Saving keeps both changes')).toBeVisible();
  await examine(window, 'Line 4 seems to hold a key');
  await editor.press('ControlOrMeta+z');
  await editor.press('ControlOrMeta+s');
  await expect(editor).toBeHidden();
  await expect(window.getByRole('button', { name: 'Edit', exact: true })).toBeFocused();
  expect(fs.readFileSync(index, 'utf8')).toBe(`${meanwhile}- Größe zählt.\r\n`);
  await press('Undo');
  await expect.poll(() => fs.readFileSync(index, 'utf8')).toBe(meanwhile);
});

test('a clash shows both texts, and a note is renamed and deleted with its links', async ({ home, launch, cli }) => {
  const { index, memory } = home.project('shop');
  const note = (description) => text('---', `description: ${description}`, '---', 'Prices include VAT.');
  home.write(index, text('- [Tax](tax.md) — rates', '- Amounts are in euros.'));
  home.write(path.join(memory, 'tax.md'), note('first'));
  const { window, press, editor } = await openNote(await launch(), /tax/i);
  await press('Edit');
  await editor.fill(note('hunter2hunter2'));
  await expect(window.getByRole('button', { name: 'Finish later' })).toBeVisible();
  cli.pipe('hunter2hunter2', 'forget', '--text', '-');
  await window.keyboard.type('x');
  await press('Continue editing');
  await expect(editor).not.toContainText('hunter2');
  await editor.fill(note('mine'));
  home.write(path.join(memory, 'tax.md'), note('theirs'));
  await expect(window.getByRole('region', { name: 'Editor' })).toContainText(/Replace with my text.*theirs/);
  await examine(window, 'The same lines were changed');
  fs.rmSync(path.join(memory, 'tax.md'));
  await expect(window.getByText('was deleted while you were editing')).toBeVisible();
  await press('Back to shop');
  await window.getByRole('region', { name: 'Your drafts' }).getByRole('button').click();
  await examine(window, 'You have a draft');
  await press('Continue editing');
  await press('Save');
  await expect(editor).toBeHidden();
  expect(fs.readFileSync(path.join(memory, 'tax.md'), 'utf8')).toBe(note('mine'));

  await press('Rename…');
  const name = window.getByRole('textbox', { name: 'New name' });
  await name.fill('../out');
  await name.press('Enter');
  await examine(window, 'The note stays in its folder');
  await name.fill('vat');
  await name.press('Enter');
  await expect(window.getByText('This will change 3 files')).toBeVisible();
  await press('Rename');
  await expect.poll(() => fs.readFileSync(index, 'utf8')).toContain('[Tax](vat.md)');
  await expect(window.getByText('Updated 3 files')).toBeVisible();
  await press('Undo');
  await expect.poll(() => fs.readdirSync(memory)).toContain('tax.md');
  await expect(window.getByText('Undone')).toBeVisible();
  await press('Edit');
  await expect(editor).toHaveAccessibleName(/tax/);
  await press('Cancel');

  await press('Delete…');
  await press('Delete');
  await expect.poll(() => fs.readdirSync(memory)).toEqual(['MEMORY.md']);
  expect(fs.readFileSync(index, 'utf8')).toBe(text('- Amounts are in euros.'));
  await press('Undo');
  await expect.poll(() => fs.readdirSync(memory)).toContain('tax.md');
});
