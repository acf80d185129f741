import type { Page } from 'playwright';
import { examine } from '../scripts/harness/examine.ts';
import { expect, test as base } from '../scripts/harness/test.ts';

const GONE = '- Deploy on Tuesdays only.';
const MARKUP = `- Keep <img src=x onerror="throw 1"> and (.*)+ and 100%_ and '; DROP TABLE lines; --`;
const KEPT = `# Shop\n\n- Deploy from the main branch.\n- 請求書は月末に送る。\n${MARKUP}\n`;

/** The window, with search open, after a line has come and gone. */
const test = base.extend<{ window: Page }>({
  window: async ({ home, cli, launch }, provide) => {
    const { index } = home.project('shop');
    for (const text of [KEPT, `${KEPT}${GONE}\n`, `${KEPT}${GONE}\n- Prices include tax.\n`]) {
      home.write(index, text);
      await cli.json('log', index);
    }
    home.write(index, `${KEPT}- Prices include tax.\n`);
    const window = await (await launch()).window();
    await window.getByRole('button', { name: 'Search all history' }).click();
    await provide(window);
  },
});

test('finds a line that is gone, in any case, and opens its version by keyboard from another view', async ({
  window,
}) => {
  await expect(window.getByRole('dialog')).toContainText('Find any line');
  await window.keyboard.press('Escape');
  await window.getByRole('button', { name: 'Alerts' }).click();
  await window.keyboard.press('ControlOrMeta+k');
  await expect(window.getByRole('combobox')).toBeFocused();
  await window.keyboard.type('EPLOY');

  const hits = window.getByRole('dialog').getByRole('row');
  await expect(hits).toHaveText([/main.*Still there/, /Tuesdays only.*shop · MEMORY\.md.*Arrived Today.*Left Today/]);
  await expect(hits.locator('mark')).toHaveText(['eploy', 'eploy']);
  await window.keyboard.press('ArrowDown');
  await window.keyboard.press('ArrowUp');
  await expect(hits.first()).toHaveAttribute('aria-selected', 'true');
  await window.keyboard.press('ArrowDown');
  await expect(hits.last()).toHaveAttribute('aria-selected', 'true');
  await window.keyboard.press('Enter');

  await expect(window.getByRole('dialog')).toBeHidden();
  await expect(window.getByRole('heading', { name: 'Timeline' })).toBeVisible();
  await expect(window.getByRole('tabpanel')).toContainText('Deploy on Tuesdays only.');
});

test('finds a Japanese word, takes special characters as text, and opens a hit on a click', async ({ window }) => {
  const dialog = window.getByRole('dialog');
  for (const text of ['<img src=x onerror="throw 1">', '(.*)+', '%_', "'; DROP TABLE lines; --", '月末']) {
    await dialog.getByRole('combobox').fill(text);
    await expect(dialog.locator('mark')).toHaveText([text]);
    await expect(dialog.getByRole('row')).toHaveCount(1);
    await expect(dialog.locator('img')).toHaveCount(0);
  }
  await dialog.getByRole('combobox').fill('Dep.oy');
  await expect(dialog).toContainText('No line holds that');

  await dialog.getByRole('combobox').fill('月末');
  await dialog.getByRole('row').click();
  await expect(window.getByRole('tabpanel')).toContainText('請求書は月末に送る。');
});

test('a line that is gone comes back, by keyboard or after a preview', async ({ window, home }) => {
  const { index } = home.project('shop');
  const whole = `${KEPT}${GONE}\n- Prices include tax.\n`;
  await window.getByRole('combobox').fill('Deploy');
  await expect(window.getByRole('dialog').getByRole('button', { name: 'Bring back this line' })).toHaveCount(1);
  await window.keyboard.press('ArrowDown');
  await window.keyboard.press('Shift+Enter');
  await expect.poll(() => home.read(index)).toBe(whole);

  await window.getByRole('status').getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => home.read(index)).not.toContain(GONE);
  await window.keyboard.press('ControlOrMeta+k');
  const dialog = window.getByRole('dialog');
  await dialog.getByRole('button', { name: 'See the file with this line' }).click();
  await expect(dialog).toContainText('MEMORY.md will change');
  await dialog.getByRole('button', { name: 'Bring back this line' }).click();
  await expect.poll(() => home.read(index)).toBe(whole);
});

test('finds a half-remembered line, marks its words, and keeps to one project', async ({ window, home, cli }) => {
  const { index } = home.project('farm');
  home.write(index, '- Invoices are rounded half-even\n- Deployments of the café till wait until the branch is shut\n');
  await cli.json('log', index);
  const dialog = window.getByRole('dialog', { name: 'Search' });
  const field = dialog.getByRole('combobox');
  await field.fill('how do we round an invoi');
  await expect(dialog.locator('mark')).toHaveText(['Invoices', 'rounded']);
  await expect(dialog.getByRole('button', { name: 'Forget this text' })).toBeHidden();

  await field.fill('branches deploying');
  await expect(dialog.getByRole('row')).toHaveText([/main branch.*shop/, /café till.*farm/]);
  await examine(window, 'till wait');

  await dialog.getByRole('button', { name: 'Project' }).click();
  await window.getByRole('menuitem', { name: 'farm' }).click();
  await expect(dialog.getByRole('row')).toHaveText([/café till/]);
  await field.fill('tuesday deploy');
  await expect(dialog).toContainText('Try fewer words, or all projects.');
});
