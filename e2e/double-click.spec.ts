import path from 'node:path';
import type { Locator } from 'playwright';
import { expect, test as base } from '../scripts/harness/test.ts';

const INDEX = '- [Deploy](deploy.md) — how we ship\n';

/** The check-up, with three notes that the index lacks. */
const test = base.extend({
  checkUp: async ({ home, launch }, provide) => {
    const { memory, index } = home.project('shop');
    home.write(index, INDEX);
    home.write(path.join(memory, 'deploy.md'), 'Ship on Tuesdays.\n');
    for (const name of ['billing', 'refunds', 'returns']) home.write(path.join(memory, `${name}.md`), `On ${name}.\n`);
    const window = await (await launch()).window();
    await window.getByRole('button', { name: 'Check-up' }).click();
    const add = window.getByRole('button', { name: 'Add to the list' }).first();
    await expect(add).toBeVisible();
    // Time stands still, so a slow machine still makes a double click.
    await window.clock.install();
    await window.clock.pauseAt(Date.now() + 60_000);
    await provide({ window, index, add, toast: window.getByRole('status') });
  },
});

/** The second click lands on whatever the first has put there. */
async function doubleClick(button: Locator, firstHasActed: () => Promise<void>) {
  const { x, y, width, height } = (await button.boundingBox())!;
  const { mouse } = button.page();
  await mouse.click(x + width / 2, y + height / 2);
  await firstHasActed();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

test('a double click repairs one finding, keeps its Undo, and leaves a preview open', async ({ checkUp, home }) => {
  const { window, index, add, toast } = checkUp;
  const findings = window.getByRole('list', { name: 'In shop' }).getByRole('listitem');
  await doubleClick(add, () => expect(findings).toHaveCount(2));
  await toast.getByRole('button', { name: 'Undo' }).click();
  await expect(findings).toHaveCount(3);
  expect(home.read(index)).toBe(INDEX);

  const dialog = window.getByRole('dialog');
  await doubleClick(window.getByRole('button', { name: 'Preview…' }).first(), () => expect(dialog).toBeVisible());
  await dialog.getByRole('tab', { name: 'The file afterwards' }).click();
  await expect(dialog).toContainText('how we ship');
});

test('a toast keeps clear of the details, waits while it is hovered or focused, and fades', async ({ checkUp }) => {
  const { window, add, toast } = checkUp;
  const undo = toast.getByRole('button', { name: 'Undo' });
  await add.click();
  await undo.hover();
  const box = await toast.boundingBox();
  const details = await window.getByRole('region', { name: 'Details of the selection' }).boundingBox();
  expect(box.x + box.width).toBeLessThanOrEqual(details.x);
  await window.clock.fastForward('01:00');

  await undo.focus();
  await add.hover();
  await window.clock.fastForward('01:00');
  await expect(undo).toBeVisible();

  await add.focus();
  await window.clock.fastForward('01:00');
  await expect(toast).toBeEmpty();
});

test('a toast leaves the welcome’s main button free in the smallest window', async ({ home, launch }) => {
  const { memory, index } = home.project('shop');
  home.write(index, INDEX);
  home.write(path.join(memory, 'deploy.md'), 'Ship on Tuesdays.\n');
  home.write(path.join(memory, 'refunds.md'), 'On refunds.\n');
  const app = await launch({ firstRun: true });
  const window = await app.window();
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(900, 600));
  await window.getByRole('region', { name: 'Worth a look' }).getByRole('button').first().click();
  await window.getByRole('button', { name: 'Add to the list' }).click();
  await expect(window.getByRole('status')).toContainText('Updated');
  await window.getByRole('button', { name: 'Back to the welcome' }).click();

  const main = await window.getByRole('button', { name: 'Open Stillkept' }).boundingBox();
  const toast = await window.getByRole('status').boundingBox();
  expect(toast.width).toBeGreaterThan(0);
  expect(toast.x + toast.width).toBeLessThan(main.x);
});
