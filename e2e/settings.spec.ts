import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '../scripts/harness/test.ts';

const OLD = '# Team\n\n- The year ends in March.\n';
const TAUGHT = `${OLD}- Quotes show net and gross prices.\n`;

async function openSettings(app) {
  const window = await app.window();
  await window.getByRole('button', { name: 'Settings', exact: true }).click();
  return window;
}

async function choose(window, picker, choice) {
  await window.getByRole('button', { name: picker }).click();
  await window.getByRole('menuitem', { name: choice, exact: true }).click();
}

function answerDialog(app, picked) {
  return app.electron.evaluate((electron, file) => {
    Object.assign(electron.dialog, { showOpenDialog: () => Promise.resolve({ canceled: false, filePaths: [file] }) });
  }, picked);
}

test('the theme follows the window and the file, and a broken file is reported and kept', async ({ home, launch }) => {
  const file = path.join(home.data, 'settings.json');
  const app = await launch();
  const window = await openSettings(app);
  await window.emulateMedia({ colorScheme: null });
  const isDark = () => window.evaluate("matchMedia('(prefers-color-scheme: dark)').matches");

  await choose(window, 'Theme', 'Dark');
  await expect.poll(isDark).toBe(true);
  home.write(file, home.read(file).replace('"dark"', '"light"'));
  await expect.poll(isDark).toBe(false);

  home.write(file, '{ "theme": ');
  await expect(window.getByRole('alert')).toContainText('not valid JSON');
  await choose(window, 'Wait first', '5 minutes');
  await expect(window.getByRole('alert')).toBeHidden();
  expect(JSON.parse(home.read(file))).toMatchObject({ theme: 'light', desktopGraceSeconds: 300 });
  expect(fs.readdirSync(home.data).filter((name) => name.includes('.broken-'))).toHaveLength(1);
});

test('nothing notifies while paused, or for a kind that is switched off', async ({ home, launch }) => {
  const [first, second, third] = ['a', 'b', 'c'].map((name) => home.project(name).index);
  for (const file of [first, second, third]) home.write(file, TAUGHT);
  const app = await launch();
  const window = await openSettings(app);
  const banner = window.getByRole('region', { name: 'Pause' });

  await app.chooseInTray('For an hour');
  await expect(banner).toContainText('Paused until');
  await expect.poll(async () => (await app.trayMenu())[0]).toContain('Paused until');
  home.write(first, '');
  await expect.poll(async () => (await app.trayMenu()).join()).toContain('emptied');
  await app.chooseInTray('Resume');
  await expect(banner).toBeHidden();

  await window.getByRole('button', { name: 'Choose which' }).click();
  await window.getByText('Memory is wiped').click();
  await expect(window.getByText('8 of 9 kinds notify')).toBeVisible();
  home.write(second, '');
  await expect.poll(async () => (await app.trayMenu())[0]).toBe('2 alerts need attention');
  expect(await app.notificationsEverShown()).toBe(0);
  fs.rmSync(third);
  await expect.poll(() => app.notificationsEverShown()).toBe(1);
});

test('a file is muted from its details, and unmuted in Settings', async ({ home, launch }) => {
  const { index } = home.project('shop');
  home.write(index, OLD);
  const app = await launch();
  const window = await app.window();
  home.write(index, TAUGHT);
  await window.getByRole('treeitem').filter({ hasText: 'Quotes show' }).click();
  await window.getByRole('button', { name: 'Options for this file' }).click();
  await window.getByText('Mute this file').click();
  await expect(window.getByRole('switch', { name: 'Mute this file' })).toBeChecked();

  home.write(index, '');
  await window.getByRole('button', { name: 'Alerts' }).click();
  await expect(window.getByRole('option', { name: 'emptied' })).toBeVisible();
  expect([await app.trayState(), await app.notificationsEverShown()]).toEqual(['watching', 0]);

  await openSettings(app);
  const unmute = window.getByRole('button', { name: 'Unmute: shop · MEMORY.md' });
  await unmute.click();
  await expect(unmute).toBeHidden();
});

test('a finished project is retired from its finding, and watched again without an alert', async ({ home, launch }) => {
  const [shop, blog] = [home.project('shop'), home.project('blog')];
  for (const { index } of [shop, blog]) home.write(index, TAUGHT);
  fs.rmSync(shop.folder, { recursive: true });
  const app = await launch();
  const window = await app.window();
  await window.getByRole('button', { name: 'Check-up' }).click();
  await window.getByRole('button', { name: 'Retire the project' }).click();
  await expect(window.getByText('Watching 1 file')).toBeVisible();
  await expect(window.getByRole('heading', { name: 'All clear' })).toBeVisible();

  home.write(shop.index, '');
  await openSettings(app);
  await window.getByRole('button', { name: 'Watch again: shop' }).click();
  await expect(window.getByText('Watching 2 files')).toBeVisible();
  home.write(blog.index, '');
  await expect.poll(() => app.notifications()).toMatchObject([{ title: expect.stringContaining('blog') }]);

  await choose(window, 'Retire a project', 'blog');
  await expect.poll(async () => (await app.trayMenu())[0]).toBe('Watching 1 file');
});

test('an extra project comes from the system’s dialog, and never from the window', async ({ home, launch }) => {
  const folder = path.join(home.path, 'thesis');
  home.write(path.join(folder, 'CLAUDE.md'), OLD);
  const app = await launch();
  const window = await openSettings(app);
  const send = (name, input) => window.evaluate((args) => globalThis.stillkept.call(...args), [name, input]);
  expect(await send('changeSettings', { change: { extraProjects: [folder] } })).toHaveProperty('error');
  expect(await send('addPicked', { what: 'project', path: folder })).toHaveProperty('error');

  await answerDialog(app, folder);
  await window.getByRole('button', { name: 'Advanced' }).click();
  await window.getByRole('button', { name: 'Add a folder…' }).click();
  await expect(window.getByText('holds nothing of Claude’s')).toBeVisible();
  await window.getByRole('button', { name: 'Add a project…' }).click();
  await expect(window.getByText('Watching 1 file')).toBeVisible();
  await window.getByRole('button', { name: 'Remove: thesis' }).click();
  await expect.poll(() => app.trayState()).toBe('not-watching');
});

test('diagnostics and the log tell what happened, without memory text or titles', async ({ home, launch }) => {
  home.write(home.shared, OLD);
  const task = home.task('MARKER in a title', OLD);
  const app = await launch();
  const window = await app.window();
  home.write(home.shared, `${OLD}- MARKER in a memory.\n`);
  await expect(window.getByRole('treeitem').filter({ hasText: 'MARKER in a memory' })).toBeVisible();
  task.writeBack();
  await expect.poll(() => app.trayState()).toBe('attention');
  const [{ id }] = (await window.evaluate("stillkept.call('incidents', {})")).value;
  await window.evaluate(`stillkept.call('repair', { repair: { kind: 'recover', incident: ${id} } })`);
  await app.electron.evaluate(() => globalThis.engine.thread.emit('error', new RangeError('MARKER in a crash')));

  await openSettings(app);
  await window.getByRole('button', { name: 'Advanced' }).click();
  await window.getByRole('button', { name: 'Copy diagnostics' }).click();
  await expect(window.getByText('Copied the diagnostics')).toBeVisible();
  const report = await app.electron.evaluate(({ clipboard }) => clipboard.readText());
  for (const part of ['Electron', 'theme: system', 'started', 'rollback', 'files written: 1', 'crashed: RangeError'])
    expect(report).toContain(part);
  expect(report).not.toContain('MARKER');
  expect(report).not.toContain(home.path);

  await window.getByRole('button', { name: 'Show logs' }).click();
  await expect.poll(() => app.opened()).toHaveLength(1);
  expect(home.read((await app.opened())[0])).not.toContain('MARKER');
});
