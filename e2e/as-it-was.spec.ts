import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { findRuntime, nodeCommand } from '../bin/runtime.js';
import { examine } from '../scripts/harness/examine.ts';
import { expect, test } from '../scripts/harness/test.ts';
import { text } from '../src-main/testing/home.ts';

function scanOn(environment, day) {
  const script = path.join(import.meta.dirname, '../src-main/testing/scan-at.ts');
  const { args, env } = nodeCommand([script, `${day}T12:00`], environment);
  execFileSync(findRuntime(), args, { env });
}

async function openProject(launch, name) {
  const window = await (await launch()).window();
  await window.setViewportSize({ width: 900, height: 600 });
  await window.getByRole('navigation').getByRole('button', { name: 'Memory' }).click();
  await window.getByRole('main').getByRole('option', { name }).click();
  return { window, page: window.getByRole('article') };
}

test('a project is browsed as it was on a day, and a deleted note is brought back', async ({ home, env, launch }) => {
  const file = (name) => path.join(home.account, 'spaces/one/memory', name);
  const instruct = (instructions) =>
    home.write(
      path.join(home.account, 'spaces.json'),
      JSON.stringify({ spaces: [{ id: 'one', name: 'Year end', instructions }] }),
    );
  const payroll = '- [Payroll](pay.md) — who is paid when';
  instruct('Amounts are in euros.');
  home.write(file('MEMORY.md'), text('- [Tax rules](vat.md) — when VAT is added', payroll));
  home.write(file('vat.md'), 'Prices include VAT. See [[pay]].\n');
  home.write(file('pay.md'), 'Wages go out on Fridays.\n');
  scanOn(env, '2024-03-04');
  instruct('Amounts are in euros.\nRound to whole cents.');
  fs.rmSync(file('vat.md'));
  home.write(file('MEMORY.md'), text(payroll));
  home.write(file('pay.md'), 'Wages go out on Fridays.\nBonuses go out in June.\n');
  scanOn(env, '2024-03-06');

  const { window, page } = await openProject(launch, 'Year end');
  const bar = window.getByRole('region', { name: 'Day shown' });
  await expect(page.getByRole('group', { name: 'Deleted' })).toContainText('Tax rules');
  await examine(window, 'Tax rules');
  await page.getByRole('option', { name: 'Payroll' }).click();
  await page.getByRole('button', { name: 'Share with both' }).click();
  await expect(page).toContainText('none of your projects has one');
  await page.getByRole('button', { name: 'Back to Year end' }).click();

  await bar.getByLabel('Day', { exact: true }).fill('2024-03-01');
  await expect(page).toContainText('The history does not go back this far');
  await page.getByRole('button', { name: 'Go to that day' }).click();
  await expect(bar).toContainText(/As it was on Monday.*2024.*Read-only/);
  await expect(page.getByRole('region', { name: 'Instructions' })).toHaveText(/euros\.$/);
  await expect(page.getByRole('option', { name: 'Tax rules' })).toContainText('Deleted since');
  await examine(window, 'Deleted since');

  await page.getByRole('option', { name: 'Tax rules' }).click();
  await page.getByRole('link', { name: 'pay', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Text of the note' })).toHaveText('Wages go out on Fridays.');
  await expect(page.getByRole('button', { name: /Edit|Share/ })).toHaveCount(0);
  await page.getByRole('link', { name: 'Tax rules' }).click();
  await expect(page.getByRole('button', { name: /^Restore/ })).toBeVisible();
  await examine(window, 'Prices include VAT');
  await page.getByRole('button', { name: /^Restore/ }).click();
  await window
    .getByRole('dialog')
    .getByRole('button', { name: /^Restore/ })
    .click();
  await expect(page).toContainText('It is the same today.');
  expect(home.read(file('vat.md'))).toContain('Prices include VAT.');
  expect(home.read(file('MEMORY.md'))).toContain('[Tax rules](vat.md)');

  await window.getByRole('button', { name: 'Undo' }).click();
  await expect(page).toContainText('Deleted');
  await bar.getByRole('button', { name: 'Back to today' }).click();
  await expect(bar).not.toContainText('As it was');
  await page.getByRole('button', { name: /^Restore/ }).click();
  await window
    .getByRole('dialog')
    .getByRole('button', { name: /^Restore/ })
    .click();
  await expect(page.getByRole('button', { name: 'Share with both' })).toBeVisible();
});

test('the graph marks dead links and unlisted notes, by keyboard and as text too', async ({ home, launch }) => {
  const shop = home.project('shop');
  const write = (name, content) => home.write(path.join(shop.memory, name), content);
  const names = ['Tax rules', 'Price list', 'Deploying', 'Testing habits', 'Who reviews what', 'Database migrations'];
  home.write(
    shop.index,
    text(
      names.map((name, i) => `- [${name}](n${i}.md)`),
      '- [Old supplier](supplier.md)',
    ),
  );
  for (const [i, name] of names.entries()) write(`n${i}.md`, `About ${name}.${i === 0 ? ' See [[n1]].' : ''}\n`);
  write('stray.md', '# Coupons\nThey never stack.\n');
  const big = home.project('archive');
  const many = Array.from({ length: 500 }, (_, i) => `n${i}`);
  home.write(big.index, text(many.slice(0, 190).map((name) => `- [Note ${name}](${name}.md)`)));
  for (const [i, name] of many.entries())
    home.write(path.join(big.memory, `${name}.md`), `See [[n${(i + 190) % 490}]].\n`);

  const { window, page } = await openProject(launch, 'shop');
  await page.getByRole('tab', { name: 'Links' }).click();
  const graph = page.getByRole('listbox', { name: 'Notes and their links' });
  await expect(graph.getByRole('option')).toHaveCount(9);
  await expect(graph.getByRole('option', { name: 'Old supplier (does not exist)' })).toBeVisible();
  await page.getByRole('button', { name: 'The same as text' }).click();
  await expect(page.getByRole('list', { name: 'Each note’s links' })).toContainText('Tax rules links to: Price list');
  await examine(window, 'Coupons');
  await page.getByRole('tab', { name: 'Links' }).press('Tab');
  for (const option of await graph.getByRole('option').all()) {
    await expect(option).toBeFocused();
    await window.keyboard.press('ArrowDown');
  }
  await graph.getByRole('option', { name: 'Coupons (not on the list)' }).focus();
  await window.keyboard.press('Enter');
  await expect(page).toContainText('They never stack.');

  await window.getByRole('main').getByRole('option', { name: 'archive' }).click();
  await expect(graph.getByRole('option')).toHaveCount(120);
});
