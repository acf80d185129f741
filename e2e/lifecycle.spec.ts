import { once } from 'node:events';
import fs from 'node:fs';
import { Cli } from '../scripts/harness/cli.ts';
import { end } from '../scripts/harness/processes.ts';
import { expect, test } from '../scripts/harness/test.ts';

test('closing the window keeps watching, and the tray opens it again', async ({ home, launch }) => {
  const { index } = home.project('shop');
  home.write(`${home.claude}/CLAUDE.md`, '- Keep commits small.\n');
  const app = await launch();
  await app.closeWindow();

  home.write(index, '- Deploy on Tuesdays only.\n');
  await app.chooseInTray('shop · MEMORY.md');
  const details = (await app.window()).getByRole('region', { name: 'Details of the selection' });
  await expect(details).toContainText('Deploy on Tuesdays only.');

  await details.getByRole('button', { name: 'Reveal in folder' }).click();
  await expect.poll(() => app.opened()).toEqual([index]);
});

test('a second launch shows the window of the first', async ({ launch, cli }) => {
  const app = await launch();
  await app.closeWindow();
  expect(await cli.run()).toMatchObject({ code: 0, stderr: expect.stringContaining('already running') });
  await expect((await app.window()).getByRole('button', { name: 'Timeline' })).toBeVisible();
});

test('a machine with no Claude data says where it looked, until some appears', async ({ home, launch }) => {
  const app = await launch();
  const window = await app.window();
  await expect(window.getByRole('heading', { name: 'No Claude memory found' })).toBeVisible();
  await expect(window.getByText(/^~[\\/]\.claude$/)).toBeVisible();
  expect(await app.trayState()).toBe('not-watching');

  home.write(`${home.claude}/CLAUDE.md`, '- Keep commits small.\n');
  await expect.poll(() => app.trayState()).toBe('watching');
  await expect(window.getByText('Watching 1 file')).toBeVisible();
});

test('Quit ends the app, whose data only its owner can read', async ({ home, launch, cli }) => {
  const app = await launch();
  const exit = once(app.electron.process(), 'exit');
  await app.chooseInTray('Quit');
  expect(await exit).toEqual([0, null]);
  expect(await cli.json('status')).toMatchObject({ watching: false });
  if (process.platform !== 'win32') expect(fs.statSync(home.data).mode & 0o777).toBe(0o700);
});

test('Ctrl+C, which reaches the app twice, ends it in good order', async ({ launch }) => {
  test.skip(process.platform === 'win32', 'Windows has no signals to send.');
  const { electron } = await launch();
  await electron.evaluate(({ app }) => void app.once('will-quit', () => process.kill(process.pid, 'SIGINT')));
  const exit = once(electron.process(), 'exit');
  electron.process().kill('SIGINT');
  expect(await exit).toEqual([0, null]);
});

test('the app waits for a watcher in a terminal, and takes over when that is killed', async ({ home, launch, cli }) => {
  home.write(`${home.claude}/CLAUDE.md`, '- Keep commits small.\n');
  const watcher = cli.start('watch', '--json');
  try {
    await once(watcher.stdout, 'data');
    const app = await launch();
    expect(await app.trayState()).toBe('not-watching');
    watcher.kill('SIGKILL');
    await expect.poll(() => app.trayState(), { timeout: 40_000 }).toBe('watching');
  } finally {
    await end(watcher);
  }
});

test('with no display, the command says so and watches in the terminal', async ({ env }) => {
  test.skip(process.platform !== 'linux', 'Only Linux can be without a display.');
  const cli = new Cli({ ...env, DISPLAY: undefined, WAYLAND_DISPLAY: undefined });
  const watcher = cli.start();
  try {
    expect(String(await once(watcher.stderr, 'data'))).toContain('no display');
    await once(watcher.stdout, 'data');
    expect(await cli.json('status')).toMatchObject({ watching: true });
  } finally {
    await end(watcher);
  }
  expect(watcher.exitCode).toBe(0);
});
