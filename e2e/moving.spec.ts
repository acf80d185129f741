import fs from 'node:fs';
import path from 'node:path';
import type { App } from '../scripts/harness/app.ts';
import { Cli } from '../scripts/harness/cli.ts';
import { environmentOf } from '../scripts/harness/environment.ts';
import { examine } from '../scripts/harness/examine.ts';
import { expect, test as base } from '../scripts/harness/test.ts';
import { Home, text } from '../src-main/testing/home.ts';

const MINE = '\uFEFF- Answer in British English.\r\n';
const DEPLOY = '- Deploy on Tuesdays.';
const BILLING = '- Invoices go out on Fridays.';
const TODAY = '- The new shop runs on port 4000.';
const POSTS = text('- Posts are in Markdown.');
const RECIPES = text('- Weights are in grams.');
const SKILL = text('---', 'name: release', 'description: Cuts a release', '---', 'Run ship.sh, then tag.');
const SCRIPT = text('#!/bin/sh', 'echo shipping');
const AGENT = text('---', 'name: tidier', 'description: Tidies up', '---', 'Remove what is unused.');

const test = base.extend<{ drive: string }>({
  /** The backup of a computer that is gone. */
  drive: async ({ home, claudeDesktop }, provide) => {
    const old = new Home();
    const cli = new Cli(environmentOf(old, claudeDesktop, null));
    const shop = old.project('shop');
    old.write(shop.index, text(DEPLOY));
    old.write(old.project('blog').index, POSTS);
    old.write(old.project('recipes').index, RECIPES);
    old.write(path.join(old.claude, 'CLAUDE.md'), MINE);
    old.write(path.join(old.claude, 'skills/release/SKILL.md'), SKILL);
    old.write(path.join(old.claude, 'skills/release/ship.sh'), SCRIPT);
    old.write(path.join(old.claude, 'agents/tidier.md'), AGENT);
    await cli.json('status');
    old.write(shop.index, text(DEPLOY, BILLING));
    const drive = path.join(home.root, 'drive');
    await cli.json('backup', drive);
    old.remove();
    await provide(drive);
  },
});

async function answerFolderDialog(app: App, folder: string): Promise<void> {
  await app.electron.evaluate((electron, picked) => {
    Object.assign(electron.dialog, { showOpenDialog: () => Promise.resolve({ canceled: false, filePaths: [picked] }) });
  }, folder);
}

test('a new computer is set up from a backup, from the welcome screen on', async ({ home, launch, drive }) => {
  test.slow();
  const app = await launch({ firstRun: true });
  const window = await app.window();
  await window.setViewportSize({ width: 900, height: 600 });
  const dialog = window.getByRole('dialog');
  const press = (name: string) => window.getByRole('button', { name, exact: true }).click();
  const mine = path.join(home.claude, 'CLAUDE.md');
  const script = path.join(home.claude, 'skills/release/ship.sh');
  await expect(window.getByText('Claude has no memory on this computer yet').first()).toBeVisible();

  await test.step('a folder that is no backup is refused by name', async () => {
    home.write(path.join(home.root, 'photos/cat.txt'), 'A cat.');
    await answerFolderDialog(app, path.join(home.root, 'photos'));
    await press('Set up this computer from a backup…');
    await examine(window, 'This could not be imported');
    await expect(dialog).toContainText('photos');
  });

  const webshop = home.project('webshop');
  home.write(webshop.index, text(TODAY));
  const recipes = home.project('recipes');

  await test.step('the import writes no memory', async () => {
    await answerFolderDialog(app, drive);
    await press('Choose another folder…');
    await examine(window, 'It holds 8 versions of 7 files');
    await press('Continue');
    await expect(window.getByText('Bring your memory over').first()).toBeVisible();
    await expect(dialog.getByRole('listitem', { name: 'recipes' })).toContainText('Now in');
    expect([mine, recipes.index].filter((file) => fs.existsSync(file))).toEqual([]);
  });

  await test.step('a match is corrected, and a skill is read and ticked', async () => {
    const shop = dialog.getByRole('listitem', { name: 'shop', exact: true });
    await expect(shop).toContainText('Not here yet');
    const chooseFolder = async () => {
      await shop.getByRole('button', { name: 'Find it' }).click();
      await window.getByRole('menuitem', { name: 'Choose a folder…' }).click();
    };
    await app.electron.evaluate((electron) => {
      Object.assign(electron.dialog, { showOpenDialog: () => Promise.reject(new Error('No file dialog opened.')) });
    });
    await chooseFolder();
    await expect(dialog.getByRole('alert')).toContainText('No file dialog opened.');
    await answerFolderDialog(app, webshop.folder);
    await chooseFolder();
    await expect(dialog.getByRole('alert')).toHaveCount(0);
    await expect(shop).toContainText('webshop · your choice');
    for (const write of ['recipes · MEMORY.md will be created', 'webshop · MEMORY.md will change'])
      await expect(dialog.getByRole('region', { name: 'What will be written' })).toContainText(write);
    await expect(dialog.getByRole('checkbox', { checked: false })).toHaveCount(2);
    await press('Read its 2 files');
    await dialog.locator('label', { hasText: 'release' }).click();
    await examine(window, 'echo shipping');
    await press('Set up this computer');
    await expect(dialog).toHaveCount(0);
    expect([mine, recipes.index, script].map((file) => home.read(file))).toEqual([MINE, RECIPES, SCRIPT]);
    expect(home.read(webshop.index).trim().split('\n').toSorted()).toEqual([DEPLOY, BILLING, TODAY]);
    expect(fs.existsSync(path.join(home.claude, 'agents'))).toBe(false);
  });

  await test.step('Undo takes it all back, and Settings brings it again without the backup', async () => {
    await press('Undo');
    await expect(window.getByText('Undone', { exact: true })).toBeVisible();
    expect([mine, recipes.index, script].filter((file) => fs.existsSync(file))).toEqual([]);
    expect(home.read(webshop.index)).toBe(text(TODAY));
    await press('Open Stillkept');
    await press('Settings');
    await window.getByRole('listitem', { name: 'blog' }).scrollIntoViewIfNeeded();
    await examine(window, 'The memory of 2 projects waits');
    await press('See what is left…');
    await press('Set up this computer');
    await expect(dialog).toHaveCount(0);
    expect(home.read(mine)).toBe(MINE);
    expect(fs.existsSync(script)).toBe(false);
  });

  await test.step('a second import adds nothing, and the timeline marks the first', async () => {
    await answerFolderDialog(app, drive);
    await press('Choose the backup…');
    await press('Only import the history');
    await expect(window.getByText('The history here already had all of it')).toBeVisible();
    await press('Timeline');
    await expect(window.getByText('From another computer').first()).toBeVisible();
  });

  await test.step('the project that waited is offered when it appears', async () => {
    const blog = home.project('blog');
    await press('Alerts');
    await examine(window, 'blog is here now');
    await press('Bring the memory over…');
    await press('Bring it over');
    await expect(window.getByText('Nothing waits to be brought over')).toBeVisible();
    expect(home.read(blog.index)).toBe(POSTS);
    expect(await app.trayState()).not.toBe('attention');
  });
});
