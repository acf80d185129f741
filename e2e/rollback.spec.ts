import type { App } from '../scripts/harness/app.ts';
import { expect, test as base } from '../scripts/harness/test.ts';

const OLD = '# Team\n\n- The year ends in March.\n- Amounts are in euros.\n';
const LESSON = '- Quotes show net and gross prices.';
const TAUGHT = `${OLD}${LESSON}\n`;
const TITLE = 'Cowork shared memory went back to older text';

/** The app, with its window closed, after Cowork was taught something and an older task wrote its copy back. */
const test = base.extend<{ app: App }>({
  app: async ({ home, launch, cli, claudeDesktop }, provide) => {
    home.write(home.shared, OLD);
    const oldTask = home.task('Morning report', OLD);
    await claudeDesktop.open();
    const app = await launch();
    await expect.poll(() => app.trayState()).toBe('watching');

    home.write(home.shared, TAUGHT);
    await expect.poll(() => cli.json('log', home.shared)).toHaveLength(2);
    await app.closeWindow();
    expect(await app.notifications()).toEqual([]);

    oldTask.writeBack();
    await expect.poll(() => app.trayState()).toBe('attention');
    await provide(app);
  },
});

test('a rollback is announced, put back in one click, and that is undone', async ({ app, home, cli }) => {
  expect(await app.notifications()).toEqual([
    { title: TITLE, body: 'Probably when “Morning report” ran. 1 line was lost.' },
  ]);

  // The alert is ready in a window that stays hidden until the click.
  const window = await app.window();
  const details = window.getByRole('region', { name: 'Details of the selection' });
  await expect(details.getByRole('heading', { name: TITLE })).toBeVisible();
  await expect(details).toContainText(LESSON);
  expect(await app.windowsShown()).toBe(0);
  await app.clickNotification();
  await expect.poll(() => app.windowsShown()).toBe(1);

  await details.getByRole('button', { name: 'Bring it back' }).click();
  await expect.poll(() => home.read(home.shared)).toBe(TAUGHT);
  await expect.poll(() => app.trayState()).toBe('watching');
  expect(await app.notifications()).toEqual([]);
  expect(await app.windowsShown()).toBe(1);

  await window.getByRole('status').getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => home.read(home.shared)).toBe(OLD);
  await expect.poll(() => cli.json('log', home.shared)).toHaveLength(5);
  expect(await app.notificationsEverShown()).toBe(1);
});

test('the tray puts it back and undoes that, with no window', async ({ app, home }) => {
  await app.chooseInTray('Bring it back');
  await expect.poll(() => home.read(home.shared)).toBe(TAUGHT);
  await expect.poll(() => app.trayState()).toBe('watching');

  await app.chooseInTray('Undo');
  await expect.poll(() => home.read(home.shared)).toBe(OLD);
  await expect.poll(() => app.electron.windows()).toEqual([]);
});

test('the tray keeps text written since the loss', async ({ app, home, cli }) => {
  const later = `${OLD}- Reminders go out on Mondays.\n`;
  home.write(home.shared, later);
  await expect.poll(() => cli.json('log', home.shared)).toHaveLength(4);

  await app.chooseInTray('Bring it back');
  await expect.poll(() => home.read(home.shared)).toContain(LESSON);
  expect(home.read(home.shared).split('\n').toSorted()).toEqual(`${later}${LESSON}\n`.split('\n').toSorted());
  await expect.poll(() => app.electron.windows()).toEqual([]);
});

test('an undo from the tray keeps later text', async ({ app, home, cli }) => {
  await app.chooseInTray('Bring it back');
  await expect.poll(() => cli.json('log', home.shared)).toHaveLength(4);
  const later = '- Reminders go out on Mondays.\n';
  home.write(home.shared, TAUGHT + later);

  await app.chooseInTray('Undo');
  await expect.poll(() => home.read(home.shared)).toBe(OLD + later);
  expect(await app.dialogs()).toEqual([]);
});

test('a restore on the command line clears the tray and the notification', async ({ app, cli }) => {
  const [incident] = await cli.json('incidents');
  await cli.json('restore', String(incident.files[0].before));
  await expect.poll(() => app.trayState()).toBe('watching');
  await expect.poll(() => app.notifications()).toEqual([]);
});
