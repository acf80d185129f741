import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from '../scripts/harness/test.ts';
import { text } from '../src-main/testing/home.ts';

test('a skill outlives its Cowork task, is copied to Claude Code, and is zipped for Cowork', async ({
  home,
  launch,
}) => {
  const task = path.join(home.account, home.task('Billing', '- Be brief.\n').id);
  const made = path.join(task, '.claude/skills/invoices');
  const copy = path.join(home.claude, 'skills/invoices');
  const script = text('#!/bin/sh', '# Prints **every** invoice', 'ls *.pdf');
  home.write(
    path.join(made, 'SKILL.md'),
    text('---', 'description: Makes invoices', '---', '# Invoices', 'Use euros.'),
  );
  home.write(path.join(made, 'scripts/list.sh'), script);
  for (let n = 1; n <= 20; n++) home.write(path.join(home.claude, `skills/job-${n}/SKILL.md`), `Do job ${n}.\n`);
  const app = await launch();
  await app.electron.evaluate(({ dialog }, chosen) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
  }, home.path);
  const window = await app.window();
  const page = window.getByRole('article');
  const go = (name) => window.getByRole('navigation').getByRole('button', { name }).click();
  await go('Memory');
  await expect(page).toContainText('skills do not cross');
  await window.getByRole('option', { name: 'For all projects' }).click();
  await expect(page.getByRole('option', { name: 'invoices' })).toContainText('2 filesGoes with its task');
  await page.getByRole('option', { name: 'Show more of the 20 skills' }).click();
  await expect(page.getByRole('option', { name: 'job-' })).toHaveCount(20);

  fs.rmSync(task, { recursive: true });
  await page.getByRole('option', { name: 'Gone, but kept here' }).click();
  await page.getByRole('link', { name: 'scripts/list.sh' }).click();
  await expect(page.locator('pre')).toHaveText(script);
  await page.getByRole('button', { name: 'Save to a folder' }).click();
  await expect.poll(() => fs.existsSync(path.join(home.path, 'invoices/scripts/list.sh'))).toBe(true);

  await window.keyboard.press('ControlOrMeta+k');
  await window.getByRole('combobox').fill('euros');
  await expect(window.getByRole('dialog').getByRole('row')).toContainText('Left Today');
  await expect(window.getByRole('dialog').getByRole('button', { name: /Bring/ })).toHaveCount(0);
  await window.getByRole('combobox').clear();
  await window.keyboard.press('Escape');

  await go('Alerts');
  await expect(page).toContainText('went with its Cowork task');
  await window.getByRole('button', { name: 'Copy to Claude Code' }).click();
  await window.getByRole('dialog').getByRole('button', { name: 'Copy to Claude Code' }).click();
  await expect.poll(() => fs.existsSync(path.join(copy, 'scripts/list.sh'))).toBe(true);

  await go('Memory');
  await page.getByRole('button', { name: 'Back to For all projects' }).click();
  await page.getByRole('group', { name: 'Your skills' }).getByRole('option', { name: 'invoices' }).click();
  await page.getByRole('button', { name: 'Share with both' }).click();
  await page.getByRole('button', { name: 'Save as a zip' }).click();
  await expect(page).toContainText(/Saved as ~.invoices\.zip.*Customize/);
  const zip = unzipSync(fs.readFileSync(path.join(home.path, 'invoices.zip')));
  expect(Buffer.from(zip['invoices/scripts/list.sh']).toString()).toBe(script);
});
