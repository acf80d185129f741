import { examine } from '../scripts/harness/examine.ts';
import { expect, test } from '../scripts/harness/test.ts';
import { text } from '../src-main/testing/home.ts';

const OLD = ['# Shop', '', '- Amounts are in <b>euros</b>.'];
const LESSON = '- Deploy on Tuesdays only, after the tests pass.';
const REWORDED = '- Deploy on Mondays only, after the tests pass.';

test('each line of a note tells who wrote it, by mouse and by keyboard', async ({ home, cli, launch }) => {
  const shop = home.project('shop');
  home.write(shop.index, text(OLD));
  await cli.json('status');
  home.write(shop.index, text(OLD, LESSON));
  await cli.json('status');
  home.session(shop.folder).write(shop.index, text(OLD, REWORDED));
  const app = await launch();
  const window = await app.window();
  await window.getByRole('navigation').getByRole('button', { name: 'Memory' }).click();
  await window.getByRole('main').getByRole('option', { name: 'shop' }).click();
  const page = window.getByRole('article');
  await page.getByRole('option', { name: 'MEMORY.md' }).click();
  await page.getByRole('button', { name: 'Who wrote this?' }).press('Enter');

  const lines = page.getByRole('listbox', { name: 'Lines of the note' }).getByRole('option');
  const story = page.getByRole('region', { name: 'Where this line came from' });
  await expect(lines).toContainText(['# Shop', '<b>euros</b>', REWORDED]);
  await lines.nth(1).click();
  await expect(story).toContainText(/euros.*Already there/);
  await window.keyboard.press('ArrowDown');
  await expect(story).toContainText(/Mondays.*Written by.*Earlier wordings.*Tuesdays.*not known/);
  await examine(window, 'Earlier wordings');

  // A write above the chosen line moves it, and it stays chosen.
  home.write(shop.index, text(OLD, '- Cats are welcome.', REWORDED));
  await expect(lines).toHaveCount(4);
  await expect(lines.last()).toHaveAttribute('aria-selected', 'true');
  await window.keyboard.press('Tab');
  await window.keyboard.press('Tab');
  await expect(story.getByRole('button').last()).toBeFocused();
  await window.keyboard.press('Enter');
  await expect(window.getByRole('heading', { name: /shop · / })).toBeVisible();
  await expect(window.getByRole('main')).toContainText('Tuesdays');
});
