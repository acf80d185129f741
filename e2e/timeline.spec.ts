import { expect, test } from '../scripts/harness/test.ts';
import { leaveRecord } from '../src-main/claude/plugin-records.ts';

test('the activity strip counts changes and losses as they happen', async ({ home, launch }) => {
  const old = '- Amounts are in euros.\n';
  home.write(home.shared, old);
  const task = home.task('Morning report', old);
  const window = await (await launch()).window();
  const strip = window.getByRole('toolbar', { name: 'Jump to a day' });

  home.write(home.shared, `${old}- Quotes show net and gross prices.\n`);
  await expect(strip.getByRole('button', { name: 'Today: 1 change' })).toBeVisible();
  task.writeBack();
  await expect(strip.getByRole('button', { name: 'Today: 2 changes, 1 loss' })).toBeVisible();
});

test('a prevented loss shows as it happens, and is no alert', async ({ home, launch }) => {
  const { index } = home.project('shop');
  home.write(index, '- Amounts are in euros.\n');
  const window = await (await launch()).window();
  await expect(window.getByRole('treeitem')).toHaveCount(1);

  leaveRecord(home.machine(), { kind: 'prevented', path: index, session: '5f0c2a9e-77', lines: 50 });
  const row = window.getByRole('treeitem', { name: /Loss prevented · .* session/ });
  await expect(row).toContainText('50 lines kept');
  await expect(row.locator('.loss')).toHaveCount(0);
  await row.click();
  await expect(window.getByText('about to drop 50 lines')).toBeVisible();
});
