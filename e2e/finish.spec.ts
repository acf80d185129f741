import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '../scripts/harness/test.ts';
import { text } from '../src-main/testing/home.ts';

const OLD = ['# Team', '- The year ends in March.', '- Amounts are in euros.'];
const LESSONS = ['- Quotes show net and gross prices.', '- Reminders go out on Mondays.'];
const TITLE = 'Cowork shared memory went back';

async function rollBack({ home, launch, cli }) {
  home.write(home.shared, text(OLD));
  const oldTask = home.task('Morning report', text(OLD));
  const app = await launch();
  const window = await app.window();
  await expect(window.getByRole('tree')).toBeVisible();
  home.write(home.shared, text(OLD, LESSONS));
  await expect.poll(() => cli.json('log', home.shared)).toHaveLength(2);
  oldTask.writeBack();
  await expect.poll(() => app.trayState()).toBe('attention');
  return { app, window };
}

/** Playwright's keys go to the page alone, so a shortcut is looked up in the real menu. */
function chooseInMenu(app, wanted) {
  return app.electron.evaluate(({ Menu }, name) => {
    const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu.items);
    items.find(({ accelerator, label }) => accelerator === `CmdOrCtrl+${name}` || label === name).click();
  }, wanted);
}

function boundsOf(app) {
  return app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
}

test('the menu opens each view and the search, and tells what Stillkept is', async ({ launch }) => {
  const app = await launch();
  const window = await app.window();
  const views = {
    2: 'Alerts',
    3: 'Review',
    4: 'Memory',
    5: 'Check-up',
    6: 'Cowork tasks',
    ',': 'Settings',
    1: 'Timeline',
  };
  for (const [key, name] of Object.entries(views)) {
    await chooseInMenu(app, key);
    await expect(window.getByRole('heading', { name, level: 1 })).toBeVisible();
  }
  await chooseInMenu(app, 'K');
  await expect(window.getByRole('combobox', { name: 'Search all history' })).toBeFocused();

  await chooseInMenu(app, 'Stillkept Manual');
  const manual = window.getByRole('dialog', { name: 'Manual' });
  await expect(manual.getByRole('img')).not.toHaveJSProperty('naturalWidth', 0);
  await manual.getByRole('button', { name: 'First run' }).click();
  await manual.getByRole('link', { name: 'Already lost' }).click();
  await expect(manual.getByRole('heading', { name: 'Already lost' })).toBeInViewport();
  await window.keyboard.press('Escape');
  await expect(manual).toBeHidden();

  test.skip(process.platform === 'darwin', 'macOS draws the menu and the About panel itself.');
  await app.electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0]?.webContents.sendInputEvent({
      type: 'keyDown',
      keyCode: '4',
      modifiers: ['control'],
    }),
  );
  await expect(window.getByRole('heading', { name: 'Memory', level: 1 })).toBeVisible();
  await chooseInMenu(app, 'About Stillkept');
  expect(await app.dialogs()).toEqual([expect.stringMatching(/^Version \d+\.\d+.*independent: Anthropic/s)]);
});

test('the window opens where it was, but never off the screen', async ({ home, launch }) => {
  const first = await launch();
  await expect((await first.window()).getByRole('main')).toBeVisible();
  const bounds = { x: 60, y: 70, width: 950, height: 640 };
  await first.electron.evaluate(({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0]?.setBounds(to), bounds);
  await expect.poll(() => boundsOf(first)).toEqual(bounds);
  await first.quit();

  const app = await launch();
  await expect.poll(() => boundsOf(app)).toEqual(bounds);

  await app.closeWindow();
  const onLostDisplay = { bounds: { ...bounds, x: 30_000 }, isMaximized: false };
  fs.writeFileSync(path.join(home.data, 'electron', 'window.json'), JSON.stringify(onLostDisplay));
  await app.chooseInTray('Open timeline');
  await app.window();
  const area = await app.electron.evaluate(({ screen }) => screen.getPrimaryDisplay().workArea);
  expect((await boundsOf(app)).x).toBe(area.x + Math.round((area.width - bounds.width) / 2));
});

test('last night’s alert is waiting after a wake, and after a restart', async ({ home, launch, cli }) => {
  const { app, window } = await rollBack({ home, launch, cli });
  await app.electron.evaluate(({ powerMonitor }) => ['suspend', 'resume'].map((event) => powerMonitor.emit(event)));
  await expect(window.getByRole('heading', { name: TITLE })).toBeVisible();
  expect(await app.trayState()).toBe('attention');
  await app.quit();

  const morning = await launch();
  await expect((await morning.window()).getByRole('heading', { name: 'Alerts', level: 1 })).toBeVisible();
  await expect((await morning.window()).getByRole('heading', { name: TITLE })).toBeVisible();
  expect(await morning.trayState()).toBe('attention');
  expect(await morning.trayMenu()).toContain('Bring them back');
});

for (const [locale, day, thousand] of [
  ['de_DE', /\d+\. \p{L}+/u, '1.200'],
  ['ja_JP', /\d+月\d+日/, '1,200'],
] as const) {
  test(`dates and numbers follow ${locale}, under English menus`, async ({ home, env, launch }) => {
    test.skip(process.platform !== 'linux', 'Only Linux takes its formats from the environment.');
    Object.assign(env, { LC_ALL: undefined, LANG: 'en_US.UTF-8', LC_TIME: locale, LC_NUMERIC: locale });
    const { index } = home.project('shop');
    const notes = path.join(home.claude, 'CLAUDE.md');
    home.write(index, text(OLD));
    home.write(notes, text(Array.from({ length: 1200 }, (_, i) => `- Rule ${i}.`)));
    const app = await launch();
    const window = await app.window();

    await expect(window.getByRole('treeitem').filter({ hasText: `+${thousand}` })).toHaveText(/\d:\d\d$/);
    expect(await app.trayMenu()).toContainEqual(expect.stringMatching(new RegExp(`${day.source}, \\d+:\\d\\d$`, 'u')));
    await expect(window.getByText('Claude app')).toBeHidden();

    home.write(notes, '');
    await expect.poll(async () => (await app.notifications())[0]?.body).toContain(`${thousand} lines were lost`);
  });
}

test('a loss is read, put back in part, then whole, undone and searched for by keyboard', async ({
  home,
  launch,
  cli,
}) => {
  const { window } = await rollBack({ home, launch, cli });
  const details = window.getByRole('region', { name: 'Details of the selection' });

  async function tabTo(target, key) {
    await expect(target).toBeAttached();
    const hasFocus = () => target.evaluate((element) => element.matches(':focus'));
    for (let presses = 0; presses < 40 && !(await hasFocus()); presses++) await window.keyboard.press('Tab');
    await expect(target).toBeFocused();
    await expect(window.locator('[data-focus-visible]').last()).toHaveCSS('outline-style', 'solid');
    await window.keyboard.press(key);
  }

  await tabTo(window.getByRole('button', { name: 'Alerts' }), 'Enter');
  await tabTo(details.getByRole('checkbox', { name: 'Reminders' }), 'Space');
  await tabTo(details.getByRole('button', { name: 'Bring back 1 line' }), 'Enter');
  await expect(details.locator('header')).toContainText('1 of 2 lines is still missing.');
  await expect(details.getByRole('button', { name: 'Update it…' })).toBeHidden();

  await tabTo(details.getByRole('button', { name: 'Bring back the rest' }), 'Enter');
  await expect(details).toContainText('The text came back');
  expect(home.read(home.shared)).toBe(text(OLD, LESSONS));

  await tabTo(details.getByRole('button', { name: 'Update it…' }), 'Enter');
  await tabTo(window.getByRole('dialog').getByRole('button', { name: 'Cancel' }), 'Escape');
  await expect(details.getByRole('button', { name: 'Update it…' })).toBeFocused();

  await tabTo(window.getByRole('status').getByRole('button', { name: 'Undo' }), 'Enter');
  await expect.poll(() => home.read(home.shared)).not.toContain('Quotes');

  await window.keyboard.press('ControlOrMeta+k');
  await expect(window.getByRole('combobox')).toBeFocused();
  await window.keyboard.type('net and gross');
  await expect(window.getByRole('dialog').getByRole('row', { name: 'Quotes show' }).first()).toBeVisible();
  await expect(window.getByRole('dialog').locator('mark').first()).toHaveText('net and gross');
  await window.keyboard.press('Enter');
  await expect(window.getByRole('heading', { name: 'Timeline', level: 1 })).toBeVisible();
  await expect(details).toContainText('Quotes show');
});

test('reduced motion stills a dialog, and a contrast theme still shows the selection', async ({ home, launch }) => {
  home.write(home.shared, text(OLD));
  const window = await (await launch()).window();
  await window.emulateMedia({ reducedMotion: 'reduce', forcedColors: 'active' });
  const page = await window.evaluate('getComputedStyle(document.body).backgroundColor');
  await expect(window.getByRole('treeitem', { selected: true })).toHaveCSS('forced-color-adjust', 'none');
  await expect(window.getByRole('treeitem', { selected: true })).not.toHaveCSS('background-color', String(page));
  await window.keyboard.press('ControlOrMeta+k');
  await expect(window.locator('.modal')).toHaveCSS('animation-name', 'none');
});

test('long, Japanese and Arabic names fit the smallest window, in every view', async ({ home, launch }) => {
  for (const name of ['payments_gateway_'.repeat(6), '請求書システム', 'متجر الكتب']) {
    home.write(home.project(name).index, text(`- [${name}](gone.md)`));
    home.task(name, text(`- ${name}`), { scheduledTaskId: 'daily' });
  }
  home.write(home.shared, text(OLD));
  const app = await launch();
  const window = await app.window();
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.setSize(900, 600));
  const details = window.getByRole('region', { name: 'Details of the selection' });

  for (const name of ['Timeline', 'Alerts', 'Memory', 'Check-up', 'Cowork tasks']) {
    await window.getByRole('navigation').getByRole('button', { name }).click();
    await expect(window.getByRole('listbox', { name: 'Projects', exact: true })).toHaveCount(
      name === 'Timeline' ? 1 : 0,
    );
    const rows = window.getByRole('main').locator('.row');
    await expect(rows.first()).toBeVisible();
    for (const row of await rows.all()) {
      await row.click();
      await expect(details.getByRole('heading').first()).toBeVisible();
      expect(await details.evaluate((pane) => pane.scrollWidth - pane.clientWidth), name).toBe(0);
      expect(await details.innerText()).not.toContain(home.root);
    }
  }
});

test('with no memory to check, the check-up does not say that all is clear', async ({ launch }) => {
  const window = await (await launch()).window();
  await window.getByRole('button', { name: 'Check-up' }).click();
  await expect(window.getByRole('heading', { name: 'Nothing to check yet' })).toBeVisible();
});
