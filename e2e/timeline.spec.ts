import { expect, test } from '../scripts/harness/test.ts';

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
