import fs from 'node:fs';
import path from 'node:path';
import type { App } from '../scripts/harness/app.ts';
import { expect, test } from '../scripts/harness/test.ts';
import { text } from '../src-main/testing/home.ts';

const OLD = ['# Shop', '- The year ends in March.', '- Amounts are in euros.'];
const QUOTES = '- Quotes show net and gross prices.';
const DEPLOY = '- Deploy on Tuesdays only, after the backup.';
const LATER = '- Reminders go out by email.';

async function screenOf(app: App) {
  const window = await app.window();
  return {
    window,
    details: window.getByRole('region', { name: 'Details of the selection' }),
    dialog: window.getByRole('dialog'),
    toast: window.getByRole('status'),
    row: (hasText: string) => window.getByRole('treeitem').filter({ hasText }),
  };
}

/** Claude writes each text in turn, and each is kept. */
async function writeInTurn({ home, cli }, file: string, ...texts: string[]) {
  for (const content of texts) {
    const kept = (await cli.json('log', file)).length;
    home.writeAsClaude(file, content);
    await expect.poll(() => cli.json('log', file)).toHaveLength(kept + 1);
  }
}

test('a change is previewed and undone, and that is a row with Undo after a restart', async ({ home, launch, cli }) => {
  home.write(home.shared, text(OLD));
  const app = await launch();
  await writeInTurn({ home, cli }, home.shared, text(OLD, QUOTES), text(OLD, QUOTES, LATER));
  const first = await screenOf(app);
  await first.row('Quotes show').click();
  await first.details.getByRole('button', { name: 'Preview…' }).click();
  await first.dialog.getByRole('tab', { name: 'The file afterwards' }).click();
  await expect(first.dialog.getByRole('tabpanel')).toHaveText(text(OLD, LATER));
  await first.dialog.getByRole('button', { name: 'Cancel' }).click();
  await first.details.getByRole('button', { name: 'Undo this change' }).click();
  await expect.poll(() => home.read(home.shared)).toBe(text(OLD, LATER));
  await expect(first.row('by Stillkept')).toHaveCount(1);
  await app.quit();

  const { details, row } = await screenOf(await launch());
  await writeInTurn({ home, cli }, home.shared, text(OLD, LATER, DEPLOY));
  await row('by Stillkept').click();
  await details.getByRole('button', { name: 'Undo', exact: true }).click();
  await expect.poll(() => home.read(home.shared)).toBe(text(OLD, QUOTES, LATER, DEPLOY));
  await expect(row('by Stillkept')).toHaveCount(2);
  await expect(row('by Stillkept').last()).toContainText('Undone');
  await expect(details.getByRole('button', { name: 'Undo', exact: true })).toBeHidden();
});

test('a removed line comes back from a diff by keyboard, and Enter twice keeps the Undo', async ({
  home,
  launch,
  cli,
}) => {
  home.write(home.shared, text('# Shop', QUOTES, DEPLOY, OLD.slice(1)));
  const app = await launch();
  await writeInTurn({ home, cli }, home.shared, text(OLD));
  const { window, details, toast, row } = await screenOf(app);
  await row('−2').click();
  const buttons = details.getByRole('button', { name: 'Bring back this line' });
  await expect(buttons).toHaveCount(2);
  await details.getByRole('tab', { name: 'Changes' }).focus();
  for (const key of ['Tab', 'ArrowDown', 'ArrowDown', 'Enter']) await window.keyboard.press(key);
  await expect(toast).toContainText('Updated');
  expect(home.read(home.shared)).toBe(text('# Shop', DEPLOY, OLD.slice(1)));

  await window.keyboard.press('Enter');
  await toast.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => home.read(home.shared)).toBe(text(OLD));
});

test('one button repairs a file’s losses, and another all of them, as one row', async ({ home, launch, cli }) => {
  const [shop, blog] = [home.project('shop').index, home.project('blog').index];
  for (const file of [shop, blog]) home.write(file, text(OLD));
  const app = await launch();
  await writeInTurn({ home, cli }, blog, text(OLD, LATER), text(OLD));
  await writeInTurn({ home, cli }, shop, text(OLD, QUOTES), text(OLD));
  await expect.poll(() => cli.json('incidents')).toHaveLength(2);
  await writeInTurn({ home, cli }, shop, text(OLD, DEPLOY), text(OLD));
  await expect.poll(() => cli.json('incidents')).toHaveLength(3);
  const { window, details, dialog, toast, row } = await screenOf(app);
  const shopLines = () => home.read(shop).trim().split('\n').toSorted();

  await window.getByRole('button', { name: 'Alerts' }).click();
  await details.getByRole('button', { name: 'Bring them all back' }).click();
  await expect.poll(shopLines).toEqual([...OLD, QUOTES, DEPLOY].toSorted());
  expect(home.read(blog)).toBe(text(OLD));
  await toast.getByRole('button', { name: 'Undo' }).click();
  await expect(details.getByRole('button', { name: 'Bring them all back' })).toBeVisible();

  await window.getByRole('button', { name: 'Bring everything back…' }).click();
  await dialog.getByRole('button', { name: 'Bring everything back' }).click();
  await expect.poll(() => app.trayState()).toBe('watching');
  expect([shopLines(), home.read(blog)]).toEqual([[...OLD, QUOTES, DEPLOY].toSorted(), text(OLD, LATER)]);

  await window.getByRole('button', { name: 'Timeline' }).click();
  await row('2 files · by Stillkept').click();
  await details.getByRole('button', { name: 'Undo', exact: true }).click();
  await dialog.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => [home.read(shop), home.read(blog)]).toEqual([text(OLD), text(OLD)]);
  await expect.poll(() => app.trayState()).toBe('attention');
});

test('a removed worktree’s text goes into the main checkout', async ({ home, launch }) => {
  const { folder } = home.project('shop');
  home.write(path.join(folder, 'CLAUDE.md'), text(OLD));
  home.git(folder, 'init');
  home.git(folder, 'add', '.');
  home.git(folder, 'commit', '-m', 'Start');
  const worktree = path.join(home.path, 'code', 'shop-fix');
  home.git(folder, 'worktree', 'add', worktree);
  home.project('shop-fix');
  home.write(path.join(worktree, 'CLAUDE.local.md'), text(QUOTES, DEPLOY));
  const { window, details } = await screenOf(await launch());
  home.git(folder, 'worktree', 'remove', '--force', worktree);

  await window.getByRole('button', { name: 'Alerts' }).click();
  await details.getByRole('button', { name: 'Put the text into shop' }).click();
  await expect(window.getByRole('status')).toContainText('Updated');
  expect(home.read(path.join(folder, 'CLAUDE.local.md'))).toBe(text(QUOTES, DEPLOY));
});

test('a preview names the real file, and a refusal names the file as the user knows it', async ({
  home,
  launch,
  cli,
}) => {
  test.skip(process.platform === 'win32', 'Links need a privilege there.');
  const real = path.join(home.path, 'dotfiles', 'claude.md');
  home.write(real, text(OLD));
  fs.mkdirSync(path.dirname(home.shared), { recursive: true });
  fs.symlinkSync(real, home.shared);
  const { window, details, dialog, toast, row } = await screenOf(await launch());
  home.write(real, text(OLD, QUOTES));
  await expect.poll(() => cli.json('log', home.shared)).toHaveLength(2);
  await row('Quotes show').click();
  await details.getByRole('button', { name: 'Preview…' }).click();
  await expect(dialog).toContainText('~/dotfiles/claude.md');
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  fs.chmodSync(real, 0o444);
  await window.clock.install();
  await details.getByRole('button', { name: 'Undo this change' }).click();
  await expect(toast).toContainText('Cannot write Cowork shared memory, because');
  await expect(toast).not.toContainText(home.shared);
  await window.clock.fastForward('05:00');
  await toast.getByRole('button', { name: 'Details' }).click();
  await expect(toast).toContainText(home.shared);
});
