import fs from 'node:fs';
import { expect, test } from '../scripts/harness/test.ts';
import { text } from '../src-main/testing/home.ts';
import { facts } from '../src-main/testing/prose.ts';

const OLD = text(facts('old', 4));
const TAUGHT = text(facts('old', 4), facts('lesson', 3));

const LONG_AGO = new Date('2020-03-01');
const CONFIRMATION = { title: expect.stringContaining('Repaired') };

test.beforeEach(async ({ home, claudeDesktop }) => {
  home.write(home.shared, OLD);
  await claudeDesktop.open();
});

for (const finder of ['the next engine', 'a command']) {
  test(`a crashed engine is shown and restarts; a loss that ${finder} finds is told once`, async ({
    home,
    launch,
    cli,
  }) => {
    const app = await launch();
    const window = await app.window();
    home.write(home.shared, TAUGHT);
    await expect.poll(() => cli.json('log', home.shared)).toHaveLength(2);

    await app.crashEngine();
    await expect.poll(() => app.trayState()).toBe('not-watching');
    expect((await app.trayMenu()).slice(0, 2)).toEqual(['Not watching', expect.stringContaining('The engine')]);
    await expect(window.getByText('It is starting again.')).toBeVisible();

    // With no engine to see who wrote it, only its old time tells a rollback from a rejected lesson.
    home.write(home.shared, OLD);
    fs.utimesSync(home.shared, LONG_AGO, LONG_AGO);
    if (finder === 'a command') expect(await cli.json('incidents')).toHaveLength(1);
    await app.letEngineStart();
    await expect.poll(() => app.trayState()).toBe('attention');
    await expect(window.getByText('It is starting again.')).toBeHidden();
    await expect.poll(() => app.notifications()).toHaveLength(1);

    await app.crashEngine();
    await expect.poll(() => app.trayState()).toBe('not-watching');
    await app.letEngineStart();
    await app.chooseInTray('Bring them back');
    await expect.poll(() => home.read(home.shared)).toBe(TAUGHT);
    await expect.poll(() => app.notifications()).toMatchObject([CONFIRMATION]);
    expect(await app.notificationsEverShown()).toBe(2);
  });
}

test('after a partial repair by hand, the tray offers the rest', async ({ home, launch, cli }) => {
  const app = await launch();
  const lessons = ['- Drafts go to the blue folder.\n', '- Suppliers are paid on Fridays.\n', '- Never round.\n'];
  home.write(home.shared, OLD + lessons.join(''));
  await expect.poll(() => cli.json('log', home.shared)).toHaveLength(2);
  home.writeAsClaude(home.shared, OLD);
  await expect.poll(() => app.trayMenu()).toContain('Bring them back');

  home.write(home.shared, OLD + lessons[0]);
  await app.chooseInTray('Bring back the rest');
  await expect.poll(() => home.read(home.shared)).toBe(OLD + lessons.join(''));
});

test('an open alert is still waiting after the whole app has restarted', async ({ home, launch, cli }) => {
  const first = await launch();
  home.write(home.shared, TAUGHT);
  await expect.poll(() => cli.json('log', home.shared)).toHaveLength(2);
  home.writeAsClaude(home.shared, OLD);
  await expect.poll(() => first.trayState()).toBe('attention');
  await first.quit();

  const app = await launch();
  await expect.poll(() => app.trayState()).toBe('attention');
  await app.chooseInTray('Bring them back');
  await expect.poll(() => home.read(home.shared)).toBe(TAUGHT);
  await expect.poll(() => app.notifications()).toMatchObject([CONFIRMATION]);
  expect(await app.notificationsEverShown()).toBe(1);
});
