import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright/test';
import { packageFolder } from '../bin/runtime.js';
import { expect, test } from '../scripts/harness/test.ts';
import { text } from '../src-main/testing/home.ts';
import { facts, madeUpToken } from '../src-main/testing/prose.ts';

const SECRET = 'Hunter-Zebra-4471';

function holders(folder: string, wanted: string): string[] {
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => name)
    .filter((name) => fs.readFileSync(path.join(folder, name), 'latin1').toLowerCase().includes(wanted.toLowerCase()));
}

async function openVersion(window: Page): Promise<void> {
  await window.getByText('Watching 1 file').waitFor();
  await window.keyboard.press('ControlOrMeta+k');
  await window.getByRole('combobox').fill('password');
  await window.getByRole('dialog').getByRole('row').click();
  await expect(window.getByRole('article')).toContainText(SECRET);
}

test('a lower cap is confirmed, and then the history shrinks to it', async ({ home, launch, cli }) => {
  const { index } = home.project('shop');
  const noise = () => Buffer.from(randomBytes(4_000_000).map((byte) => '!#$%&()*,./:;?@^'.charCodeAt(byte % 16)));
  for (let lines = 8; lines < 14; lines++) {
    home.write(index, Buffer.concat([Buffer.from(text(facts('old', lines))), noise()]));
    await cli.json('status');
  }
  const app = await launch();
  const window = await app.window();
  await window.getByRole('button', { name: 'Settings' }).click();
  await expect(window.getByRole('heading', { name: /^1\d(\.\d)? MB of 1 GB used/ })).toBeVisible();
  await window.getByRole('button', { name: 'Size limit' }).click();
  await window.getByRole('menuitem', { name: '10 MB' }).click();
  await window.getByRole('button', { name: 'Shrink to 10 MB' }).click();
  await expect(window.getByRole('heading', { name: /^\d(\.\d)? MB of 10 MB used/ })).toBeVisible();
  expect((await cli.run('status')).stdout).toContain('of at most 10 MB');
});

test('the history is exported to a picked folder, which the window cannot name', async ({ home, launch }) => {
  home.write(home.project('shop').index, 'Ship on Tuesdays.\n');
  const folder = path.join(home.root, 'export');
  const app = await launch();
  const window = await app.window();
  await expect(window.getByText('Watching 1 file')).toBeVisible();
  const named = await window.evaluate(`stillkept.call('exportTo', { folder: ${JSON.stringify(folder)} })`);
  expect(named).toEqual({ error: 'Stillkept has no such method.' });

  await app.electron.evaluate((electron, picked) => {
    Object.assign(electron.dialog, { showOpenDialog: () => Promise.resolve({ canceled: false, filePaths: [picked] }) });
  }, folder);
  await window.getByRole('button', { name: 'Settings' }).click();
  await window.getByRole('button', { name: 'Export…' }).click();
  await expect(window.getByText('Exported 1 version of 1 file')).toBeVisible();
  const { versions } = JSON.parse(home.read(path.join(folder, 'manifest.json')));
  expect(home.read(path.join(folder, versions[0].file))).toBe('Ship on Tuesdays.\n');
});

test('a text and then a file are forgotten in the window', async ({ home, launch, cli }) => {
  const { index } = home.project('shop');
  home.write(index, text(`- The password is ${SECRET}`));
  const app = await launch();
  const window = await app.window();
  const dialog = window.getByRole('dialog');
  await openVersion(window);
  await window.keyboard.press('ControlOrMeta+k');
  await window.getByRole('combobox').fill(SECRET);
  await window.getByRole('button', { name: 'Forget this text…' }).click();
  await expect(window.getByText('This cannot be undone.')).toBeVisible();
  await expect(dialog).toContainText('This changes 1 version of 1 file.');
  await dialog.getByRole('button', { name: 'Forget for good' }).click();
  await expect(dialog).toContainText(index);
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(window.getByText('This is not the original text')).toBeVisible();
  await expect(window.locator('body')).not.toContainText(SECRET);
  expect(holders(home.data, SECRET)).toEqual([]);

  await window.getByRole('button', { name: 'Options for this file' }).click();
  await window.getByRole('button', { name: 'Forget this file…' }).click();
  await expect(dialog).toContainText('This erases 1 version of 1 file.');
  await dialog.getByRole('button', { name: 'Forget for good' }).click();
  await expect(dialog).toContainText('1 version is gone');
  expect([await cli.json('log'), home.read(index)]).toEqual([[], text(`- The password is ${SECRET}`)]);
});

test('the command forgets a text from standard input beside the app', async ({ home, launch, cli, env }) => {
  const { index } = home.project('shop');
  home.write(index, text(`- The password is ${SECRET}`));
  const window = await (await launch()).window();
  await openVersion(window);
  const command = [path.join(packageFolder, 'bin/stillkept.js'), 'forget', '--text', '-'];
  const forget = (input: string, ...flags: string[]) =>
    spawnSync(process.execPath, [...command, ...flags], { env, input, encoding: 'utf8' });

  expect(forget('\n')).toMatchObject({ status: 1, stderr: expect.stringContaining('No text') });
  expect(JSON.parse(forget(SECRET, '--dry-run', '--json').stdout)).toMatchObject({ versions: 1, files: 1 });
  expect(forget(`${SECRET} \r\n`)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(index),
    stderr: expect.stringContaining('This changes 1 version of 1 file.'),
  });
  expect(holders(home.data, SECRET)).toEqual([]);
  await expect(window.locator('body')).not.toContainText(SECRET);
  expect(await cli.run('restore', '1')).toMatchObject({ code: 1, stderr: expect.stringContaining('--anyway') });
});

test('“Remove and forget” takes a new key out of the file and the history', async ({ home, launch }) => {
  const { index } = home.project('shop');
  const key = madeUpToken();
  home.write(index, text('- Ship on Tuesdays'));
  const app = await launch();
  const window = await app.window();
  await expect(window.getByText('Watching 1 file')).toBeVisible();
  home.write(index, text('- Ship on Tuesdays', `- Deploy with ${key}`));

  await window.getByRole('button', { name: /^Alerts/ }).click();
  await window.getByRole('button', { name: 'Remove and forget' }).click();
  await window.getByRole('dialog').getByRole('button', { name: 'Remove and forget' }).click();
  await window.getByRole('button', { name: 'Done' }).click();
  expect(home.read(index)).toBe(text('- Ship on Tuesdays', '- Deploy with <key removed>'));
  expect(holders(home.data, key)).toEqual([]);
});

test('a damaged history is salvaged, shown as a problem, and then verifies', async ({ home, launch, cli }) => {
  home.write(home.shared, text(facts('rule', 3)));
  await cli.json('files');
  fs.writeFileSync(path.join(home.data, 'history.db'), 'spoilt'.repeat(40), { flag: 'r+' });
  const window = await (await launch()).window();
  await window.getByRole('button', { name: '1 problem' }).click();
  await expect(window.getByRole('article')).toContainText('1 version could be salvaged');
  await window.getByRole('button', { name: 'Settings' }).click();
  await window.getByRole('button', { name: 'Verify' }).click();
  await expect(window.getByText('1 version was checked, and all is intact.')).toBeVisible();
});
