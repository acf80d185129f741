import { expect, test } from '../scripts/harness/test.ts';

test('the guard’s repair is the only notification, and the tray leads to the stale task', async ({
  home,
  cli,
  launch,
  claudeDesktop,
}) => {
  const old = '- Amounts are in euros.\n';
  const taught = `${old}- Quotes show net and gross prices.\n`;
  home.write(home.shared, old);
  const task = home.task('Morning report', old, { scheduledTaskId: 'morning-report' });
  await claudeDesktop.open();
  const app = await launch();
  await cli.json('guard', home.shared, 'on');
  home.write(home.shared, taught);
  await app.chooseInTray('1 Cowork task holds old memory');
  await expect((await app.window()).getByRole('heading', { name: 'Cowork tasks', level: 1 })).toBeVisible();

  task.writeBack();
  await expect.poll(() => app.notifications()).toMatchObject([{ title: 'The guard put it back' }]);
  expect(home.read(home.shared)).toBe(taught);
  expect(await app.notificationsEverShown()).toBe(1);
  expect(await app.trayState()).toBe('watching');
});
