import fs from 'node:fs';
import path from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from 'playwright';
import type { Cli } from '../scripts/harness/cli.ts';
import type { Env } from '../scripts/harness/processes.ts';
import { Screen } from '../scripts/harness/screen.ts';
import { expect, test as base } from '../scripts/harness/test.ts';
import { text } from '../src-main/testing/home.ts';
import type { Home } from '../src-main/testing/home.ts';

const OLD = '# Team\n\n- The year ends in March.\n- Amounts are in euros.\n';
const TAUGHT = `${OLD}- Quotes show net and gross prices.\n`;
const ROLLBACK = 'Cowork shared memory went back to older text';
const NO_TRAY = { XDG_CURRENT_DESKTOP: 'GNOME' };

const test = base.extend<{ withoutDaemon: Env }>({
  withoutDaemon: async ({ virtualScreen }, provide) => {
    const screen = virtualScreen && (await Screen.start({ notifications: false }));
    test.skip(!screen, 'This needs a desktop of its own.');
    await provide(screen!.env);
    await screen!.stop();
  },
});

const welcomeIn = (window: Page) => window.getByRole('heading', { name: 'Welcome to Stillkept' });

async function expectAccessible(page: Page, name: string) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: test.info().outputPath(`${name}-${colorScheme}.png`), animations: 'disabled' });
    expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);
  }
}

/** Call before the launch. The function that it returns causes a rollback. */
function oldTaskIn(home: Home, cli: Cli) {
  home.write(home.shared, OLD);
  const task = home.task('Morning report', OLD);
  return async () => {
    home.write(home.shared, TAUGHT);
    await expect.poll(() => cli.json('log', home.shared)).toHaveLength(2);
    task.writeBack();
  };
}

test('the first run names what was found and what is wrong, until it is finished', async ({
  home,
  launch,
  claudeDesktop,
}) => {
  home.write(home.shared, TAUGHT);
  home.task('Morning report', `${OLD}- Invoices go out on Fridays.\n`, { lastActivityAt: Date.now() });
  home.write(home.project('shop').index, text(Array.from({ length: 230 }, (_, i) => `- Fact number ${i}.`)));
  const moved = home.project('blog');
  home.write(moved.index, '- Posts are in Markdown.\n');
  fs.rmSync(moved.folder, { recursive: true });
  await claudeDesktop.open();
  const app = await launch({ firstRun: true });
  const window = await app.window();

  const found = window.getByRole('region', { name: 'What was found' });
  for (const name of ['Cowork shared memory', 'shop', 'blog', 'Morning report'])
    await expect(found).toContainText(name);
  await expect(window.getByRole('heading', { name: 'Nothing leaves this computer' })).toBeVisible();
  await expect(window.getByRole('region', { name: 'The cloud' })).toContainText('claude.ai');
  await expect(window.getByRole('button', { name: 'Memory was left behind' })).toBeVisible();
  await expectAccessible(window, 'welcome');

  const details = window.getByRole('region', { name: 'Details of the selection' });
  for (const [concern, view, shown] of [
    ['The list of notes is too long to load', 'Check-up', 'The list of notes is too long to load'],
    ['Memory was left behind', 'Check-up', 'Memory was left behind'],
    ['1 line is missing', 'Cowork tasks', 'Invoices go out on Fridays.'],
  ] as const) {
    await window.getByRole('region', { name: 'Worth a look' }).getByRole('button', { name: concern }).click();
    await expect(window.locator('[aria-current=page]')).toContainText(view);
    await expect(details).toContainText(shown);
    await window.getByRole('button', { name: 'Back to the welcome' }).click();
  }

  await app.closeWindow();
  const again = app.electron.waitForEvent('window');
  await app.electron.evaluate((electron) => electron.app.emit('activate'));
  await (await again).getByRole('button', { name: 'Open Stillkept' }).click();
  await expect.poll(() => JSON.parse(home.read(`${home.data}/settings.json`)).firstRunDone).toBe(true);
  await app.quit();

  const later = await (await launch({ firstRun: true })).window();
  await later.getByRole('button', { name: 'Settings' }).click();
  await expect(later.getByRole('button', { name: 'Back to the welcome' })).toBeHidden();
  await later.screenshot({ path: test.info().outputPath('general.png') });
  await later.getByRole('region', { name: 'General' }).getByRole('button', { name: 'Show it again' }).click();
  await expect(welcomeIn(later)).toBeVisible();
});

test('the welcome, the sidebar and the tray count alerts alike, and the tray brings everything back', async ({
  home,
  launch,
  cli,
}) => {
  const files = ['shop', 'blog'].map((name) => home.project(name).index);
  const note = path.join(home.project('wiki').memory, 'style.md');
  for (const file of files) home.write(file, TAUGHT);
  home.write(note, '- Pages have one heading.\n');
  const app = await launch({ firstRun: true });
  const window = await app.window();
  for (const [i, file] of files.entries()) {
    home.write(file, '');
    await expect.poll(() => cli.json('incidents')).toHaveLength(i + 1);
  }
  fs.rmSync(note);
  await expect.poll(() => cli.json('status')).toMatchObject({ openIncidents: 3, alerts: 2 });

  const title = '2 alerts need attention';
  await expect(window.getByRole('region', { name: 'Worth a look' })).toContainText(title);
  expect((await app.trayMenu())[0]).toBe(title);
  await app.chooseInTray('Bring everything back');
  const dialog = window.getByRole('dialog');
  await expect(dialog).toContainText(/shop.*blog|blog.*shop/s);
  await expect(window.locator('[aria-current=page] .badge')).toHaveText('2');
  expect(files.map((file) => home.read(file))).toEqual(['', '']);
  await dialog.getByRole('button', { name: 'Bring everything back' }).click();
  await expect.poll(() => files.map((file) => home.read(file))).toEqual([TAUGHT, TAUGHT]);
  await expect.poll(() => app.trayState()).not.toBe('attention');
});

test('an empty machine reads as normal, and the test notification arrives', async ({ home, launch, virtualScreen }) => {
  const app = await launch({ firstRun: true });
  const window = await app.window();
  const found = window.getByRole('region', { name: 'What was found' });
  await expect(found).toContainText('That is normal');
  await expect(found.getByText(path.join('~', '.claude'), { exact: true })).toBeVisible();
  await expect(window.getByRole('region', { name: 'Worth a look' })).toBeHidden();
  await expectAccessible(window, 'empty');

  await window.getByRole('button', { name: 'Send a test notification' }).click();
  await expect.poll(() => app.notifications()).toMatchObject([{ title: 'This is how Stillkept gets your attention' }]);
  if (virtualScreen) await expect.poll(() => virtualScreen.notificationsShown()).toBe(1);

  home.write(`${home.claude}/CLAUDE.md`, '- Keep commits small.\n');
  await expect(found).toContainText('Your CLAUDE.md');
  await expect(window.getByRole('heading', { name: 'Nothing is wrong' })).toBeVisible();
  expect(await app.windowsShown()).toBe(1);
});

test('an alert’s notification leads past the first run', async ({ home, launch, cli, claudeDesktop }) => {
  const rollBack = oldTaskIn(home, cli);
  await claudeDesktop.open();
  const app = await launch({ firstRun: true });
  const window = await app.window();
  await rollBack();
  await expect(window.getByRole('button', { name: '1 alert needs attention' })).toBeVisible();
  await app.clickNotification();
  await expect(window.getByRole('heading', { name: ROLLBACK })).toBeVisible();
});

test.describe('on Linux', () => {
  test.skip(
    ({ virtualScreen }) => !virtualScreen,
    'These would change the user’s own login items, or need a bare desktop.',
  );

  test('start at login is ticked, and becomes an autostart entry when the welcome ends', async ({ home, launch }) => {
    const entry = path.join(home.path, '.config/autostart/stillkept.desktop');
    const window = await (await launch({ firstRun: true })).window();
    const toggle = window.getByRole('switch', { name: 'Start at login' });
    await expect(toggle).toBeChecked();
    expect(fs.existsSync(entry)).toBe(false);

    await window.getByRole('button', { name: 'Open Stillkept' }).click();
    await window.getByRole('button', { name: 'Settings' }).click();
    await expect(toggle).toBeChecked();
    expect(home.read(entry)).toMatch(/^Exec=.*STILLKEPT_HOME=.*electron.* --at-login$/m);
    expect(home.read(entry)).toContain(home.data);

    await window.getByText('Start at login').click();
    await expect(toggle).not.toBeChecked();
    expect(fs.existsSync(entry)).toBe(false);
  });

  test('started at login, the app watches and opens no window', async ({ home, launch }) => {
    home.write(`${home.claude}/CLAUDE.md`, '- Keep commits small.\n');
    const app = await launch({ switches: ['--at-login'] });
    expect(await app.trayState()).toBe('watching');
    home.write(home.project('shop').index, '- Deploy on Tuesdays only.\n');
    await expect.poll(async () => (await app.trayMenu()).join()).toContain('shop');
    expect(await app.windowsShown()).toBe(0);
  });

  test('with no tray, a start at login opens the window, and alerts wait in a small one', async ({
    home,
    launch,
    cli,
    claudeDesktop,
  }) => {
    const rollBack = oldTaskIn(home, cli);
    await claudeDesktop.open();
    const app = await launch({ firstRun: true, switches: ['--at-login'], env: NO_TRAY });
    await expect((await app.window()).getByText('This desktop has no tray')).toBeVisible();
    await rollBack();
    const small = await app.smallWindow();
    await expect(small.getByText(ROLLBACK)).toBeVisible();
    await small.getByRole('button', { name: 'Close' }).dispatchEvent('click');
    await expect.poll(() => app.windowsShown()).toBe(1);
    expect(await cli.json('status')).toMatchObject({ openIncidents: 1 });
  });

  test('with no notification daemon, a small window carries the alert', async ({
    withoutDaemon,
    home,
    launch,
    cli,
    claudeDesktop,
  }) => {
    const rollBack = oldTaskIn(home, cli);
    await claudeDesktop.open();
    const app = await launch({ firstRun: true, env: withoutDaemon });
    const window = await app.window();
    await expect(window.getByText('Notifications do not work on this desktop.')).toBeVisible();
    await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.setSize(900, 600));
    await expectAccessible(window, 'no-daemon');

    await rollBack();
    const small = await app.smallWindow();
    await expect(small.getByText(ROLLBACK)).toBeVisible();
    await expect(small.locator('body')).not.toContainText('Quotes show');
    await expectAccessible(small, 'small');
    const standing = () =>
      app.electron.evaluate(({ BrowserWindow }) =>
        BrowserWindow.getAllWindows()
          .filter(({ webContents }) => !webContents.isDestroyed() && webContents.getURL().includes('#'))
          .map((each) => ({ visible: each.isVisible(), focusable: each.isFocusable(), focused: each.isFocused() })),
      );
    await expect.poll(standing).toEqual([{ visible: true, focusable: false, focused: false }]);
    expect(await small.evaluate('stillkept.call("status", {})')).toHaveProperty('error');

    await small.getByText(ROLLBACK).click();
    await expect(window.getByRole('heading', { name: ROLLBACK })).toBeVisible();
    await small.getByRole('button', { name: 'Bring it back' }).click();
    await expect.poll(() => home.read(home.shared)).toBe(TAUGHT);

    // The alert gives way to word of the repair, in the same window or a new one.
    await expect(async () => {
      const page = await app.smallWindow();
      expect(await page.locator('body').innerText()).toMatch(/^Stillkept\s+Repaired/);
    }).toPass();
    await (await app.smallWindow()).getByRole('button', { name: 'Close' }).dispatchEvent('click');
    await expect.poll(standing).toEqual([]);
  });
});

test('other Claude Code folders are offered on the welcome and in Settings', async ({ home, launch, cli }) => {
  const instructionsIn = (name: string) => path.join(home.path, name, 'CLAUDE.md');
  for (const name of ['.claude', '.claude-work', '.claude-club']) {
    home.write(instructionsIn(name), `- This is ${name}.\n`);
    home.write(path.join(home.path, name, 'projects/-code-shop/session.jsonl'), '');
  }
  const window = await (await launch({ firstRun: true })).window();
  const offers = window.getByRole('region', { name: 'Other Claude Code folders' }).getByRole('button');
  await expect(offers).toHaveCount(2);
  await expectAccessible(window, 'offered-on-welcome');
  await window.getByRole('button', { name: /^Watch .*claude-work$/ }).click();
  await expect(window.getByRole('heading', { name: '2 files are kept from now on' })).toBeVisible();

  await window.getByRole('button', { name: 'Open Stillkept' }).click();
  await window.getByRole('button', { name: 'Settings', exact: true }).click();
  await window.getByRole('button', { name: 'Advanced' }).click();
  await expect(offers).toHaveCount(1);
  await offers.scrollIntoViewIfNeeded();
  await window.screenshot({ path: test.info().outputPath('offered-in-settings.png') });
  await offers.click();
  await expect(window.getByText('Watching 3 files')).toBeVisible();
  await expect(offers).toHaveCount(0);
  expect(await cli.json('log', instructionsIn('.claude-club'))).toHaveLength(1);
});
