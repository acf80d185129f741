import path from 'node:path';
import { examine } from '../scripts/harness/examine.ts';
import { expect, test } from '../scripts/harness/test.ts';

const OLD = '- The year ends in March.\n';
const VAT = '- File VAT by the seventh.\n';
const EUROS = '- Amounts are in euros.\n';
const QUOTES = '- Quotes show **net and gross** prices.\n';

test('lessons are kept, edited and dropped, and that can be undone after a restart', async ({ home, launch }, info) => {
  test.slow();
  const [books, shop] = [home.project('books'), home.project('shop')];
  for (const { index } of [books, shop]) home.write(index, OLD);
  const app = await launch();
  const window = await app.window();
  await window.setViewportSize({ width: 900, height: 600 });
  await window.getByRole('button', { name: 'Settings' }).click();
  await window.getByText('Notifications', { exact: true }).first().click();
  await window.getByText('Remind me once a week').click();

  const review = window.getByRole('button', { name: 'Review', exact: true });
  const lesson = (text: string) => window.getByRole('article').filter({ hasText: text });
  home.write(path.join(shop.memory, 'refunds.md'), 'Refunds need a second approval.\n\n**Why:** one was paid twice.\n');
  home.write(shop.index, `${OLD}- [Refunds](refunds.md) — who approves them\n`);
  home.write(books.index, OLD + VAT + EUROS + QUOTES);
  await expect(review).toHaveAccessibleDescription('4');
  await review.click();
  await examine(window, 'File VAT');
  await app.screenshot(info.outputPath('lessons.png'));

  await lesson('VAT').getByRole('button', { name: 'Drop' }).dblclick();
  await expect(lesson('euros')).toBeFocused();
  await window.keyboard.press('e');
  await window.getByRole('textbox', { name: 'The lesson' }).fill('Amounts are in pounds.');
  await window.keyboard.press('Escape');
  await expect(window.getByText('Your edit was not saved')).toBeVisible();
  await window.getByRole('button', { name: 'Undo' }).click();
  await expect(window.getByRole('textbox', { name: 'The lesson' })).toHaveValue('Amounts are in pounds.');
  await app.screenshot(info.outputPath('editing.png'), 'dark');
  await window.keyboard.press('Enter');
  await expect(review).toHaveAccessibleDescription('2');
  const edited = `${OLD}- Amounts are in pounds.\n${QUOTES}`;
  expect(home.read(books.index)).toBe(edited);
  await expect(lesson('Quotes')).toBeFocused();
  await window.keyboard.press('k');
  await expect(review).toHaveAccessibleDescription('1');
  await window.keyboard.press('Control+z');
  await expect(review).toHaveAccessibleDescription('2');

  home.write(books.index, edited + VAT);
  await window.getByRole('button', { name: 'Show 1 new lesson' }).click();
  await expect(lesson('VAT')).toContainText('it has come back');
  await app.screenshot(info.outputPath('back.png'), 'dark');
  await window.getByRole('button', { name: 'Keep all' }).click();
  await examine(window, 'Nothing new to review');
  await app.screenshot(info.outputPath('empty.png'));
  expect(await app.notifications()).toEqual([]);
  await app.quit();

  home.write(
    path.join(books.memory, 'accounts.md'),
    Array.from({ length: 5000 }, (_, i) => `- Account ${i} is closed.\n`).join(''),
  );
  const again = await launch();
  await expect.poll(() => again.notifications()).toMatchObject([{ title: 'Claude learned 5,000 things' }]);
  await again.clickNotification();
  const later = await again.window();
  await expect(later.getByRole('article').first()).toBeFocused();
  await expect(later.getByText('Account 0 is closed.')).toBeInViewport();
  await later.keyboard.press('End');
  await expect(later.getByText('Account 4999 is closed.')).toBeInViewport();
  expect(await later.getByRole('article').count()).toBeLessThan(50);
  await later.getByRole('button', { name: 'Your decisions…' }).click();
  await examine(later, 'Kept 3 lessons');
  await again.screenshot(info.outputPath('decisions.png'));
  await later.getByRole('listitem').filter({ hasText: 'Kept 3' }).getByRole('button', { name: 'Undo' }).click();
  await expect(later.getByRole('button', { name: 'Review', exact: true })).toHaveAccessibleDescription('5,003');
});

test('a lesson that cannot be dropped says why', async ({ home, launch }, info) => {
  const { index } = home.project('books');
  home.write(index, 'The year ends\nin March.\n');
  const app = await launch();
  const window = await app.window();
  await window.getByRole('button', { name: 'Review', exact: true }).click();
  await expect(window.getByText('Nothing new to review')).toBeVisible();
  home.write(index, 'The year ends\nin March. It is wrong to\nfile late.\n');
  await expect(window.getByRole('article')).toContainText('Use Edit');
  await expect(window.getByRole('button', { name: 'Drop' })).toBeDisabled();
  await app.screenshot(info.outputPath('no-drop.png'));
});
