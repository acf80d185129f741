import { expect, test } from '../scripts/harness/test.ts';
import { text } from '../src-main/testing/home.ts';
import { facts, madeUpToken } from '../src-main/testing/prose.ts';

test('an overflowing index names its entries and its writer, and is shortened in one click', async ({
  home,
  launch,
}, info) => {
  const { folder, index } = home.project('shop');
  const session = home.session(folder);
  home.write(index, text(facts('old', 200)));
  const app = await launch();
  session.write(index, text(facts('old', 200), '- Deploy on Tuesdays only.'));
  await expect.poll(() => app.notifications()).toMatchObject([{ title: expect.stringContaining('outgrown') }]);
  await app.clickNotification();
  const window = await app.window();
  const details = window.getByRole('region', { name: 'Details of the selection' });
  await expect(details.getByRole('figure', { name: 'Past the limit' })).toContainText('Deploy on Tuesdays only.');
  await details.getByText('Who did it').click();
  await details.getByRole('listitem').getByRole('button', { name: 'Details' }).click();
  await expect(details.getByText(`claude --resume ${session.id}`)).toBeVisible();
  await app.screenshot(info.outputPath('overflow.png'));

  await details.getByRole('button', { name: 'Move older entries' }).click();
  await window.getByRole('dialog').getByRole('button', { name: 'Move older entries' }).click();
  await expect(details.getByText('The list of notes fits again')).toBeVisible();
  expect(home.read(index).split('\n').length).toBeLessThan(160);
  expect(home.read(index)).toContain('Deploy on Tuesdays only.');
});

test('the window shows no key, in the list, the changes or a search', async ({ home, launch }) => {
  const { index } = home.project('shop');
  const token = madeUpToken();
  home.write(index, text('- Releases are tagged.'));
  const window = await (await launch()).window();
  home.write(index, text('- Releases are tagged.', `- Publish with ${token}`));
  await window.getByRole('treeitem').filter({ hasText: 'Key written' }).click();
  await expect(window.getByRole('tabpanel')).toContainText(`Publish with ${token.slice(0, 6)}••••`);
  await window.keyboard.press('ControlOrMeta+k');
  await window.keyboard.type('publish');
  await expect(window.getByRole('dialog')).toContainText('••••');
  expect(await window.content()).not.toContain(token.slice(6, 16));
});
