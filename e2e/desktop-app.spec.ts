import { expect, test } from '../scripts/harness/test.ts';

test('a closed desktop app is announced, and the alert clears when it is back', async ({
  home,
  launch,
  claudeDesktop,
  virtualScreen,
}) => {
  home.write(home.shared, '- Amounts are in euros.\n');
  await claudeDesktop.open();
  const app = await launch();
  await expect.poll(() => app.trayState()).toBe('watching');

  await claudeDesktop.close();
  await expect.poll(() => app.trayState()).toBe('desktop-closed');
  await expect
    .poll(() => app.notifications())
    .toEqual([{ title: 'The Claude desktop app is closed', body: expect.stringContaining('cannot save memory') }]);
  expect(await app.trayState()).toBe('desktop-closed');
  if (virtualScreen) await expect.poll(() => virtualScreen.notificationsShown()).toBe(1);

  await app.chooseInTray('Open Claude');
  await expect.poll(() => app.opened()).toEqual(['claude://claude.ai/new']);

  await claudeDesktop.open();
  await expect.poll(() => app.trayState()).toBe('watching');
  await expect.poll(() => app.notifications()).toEqual([]);
  if (virtualScreen) await expect.poll(() => virtualScreen.notificationsShown()).toBe(0);
});

test('without Cowork data a closed desktop app is of no concern', async ({ home, launch }) => {
  home.write(`${home.claude}/CLAUDE.md`, '- Keep commits small.\n');
  const app = await launch();
  await expect((await app.window()).getByText('Watching 1 file')).toBeVisible();
  expect(await app.trayState()).toBe('watching');
});

test('the alert lists the tasks to be missed, and has switches for when it is raised', async ({
  home,
  launch,
  cli,
  claudeDesktop,
}) => {
  home.write(home.shared, '- Amounts are in euros.\n');
  const scheduledTasks = [{ id: 'report', displayName: 'Morning report', cronExpression: '0 * * * *' }];
  home.write(`${home.account}/scheduled-tasks.json`, JSON.stringify({ scheduledTasks }));
  await claudeDesktop.open();
  const app = await launch();
  await expect.poll(() => app.trayState()).toBe('watching');
  await claudeDesktop.close();
  await expect.poll(() => app.notifications()).toHaveLength(1);
  const [{ at }] = await cli.json('incidents');
  const window = await app.window();
  await window.getByRole('button', { name: 'Alerts' }).click();
  await expect(window.getByRole('figure', { name: 'will be missed' })).toContainText('Morning report');

  async function switchBoth(checked: boolean) {
    for (const name of ['Not after this hour', 'Only if a task is due']) {
      await window.getByText(name).click();
      await expect(window.getByRole('switch', { name })).toBeChecked({ checked });
    }
    return JSON.parse(home.read(`${home.data}/settings.json`));
  }
  expect(await switchBoth(true)).toMatchObject({
    desktopQuietFromHour: new Date(at).getHours(),
    desktopOnlyIfTaskDue: true,
  });
  expect(await switchBoth(false)).toMatchObject({ desktopQuietFromHour: null, desktopOnlyIfTaskDue: false });
});
