import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SettingsFile } from '../settings/settings-file.ts';
import { newHome, scan, Watching } from '../testing/watching.ts';
import { listenToDataFolder } from './data-folder-events.ts';
import { withEngine } from './one-shot.ts';

/** Far sooner than the watcher would look by itself. */
const AT_ONCE = { timeout: 10_000 };

test('what a command does beside a watcher shows in its events', AT_ONCE, async () => {
  const home = newHome();
  home.write(home.shared, '- Quote every price with VAT.\n');
  const watching = await Watching.start(home);
  home.write(home.shared, '');
  const { id } = await watching.incident({ kind: 'wiped' });
  await withEngine(home.machine(), (_, { api }) => api.dismiss({ incident: id }));
  expect(await watching.incident({ state: 'dismissed' })).toMatchObject({ id });
});

test('settings that another process changes are followed', AT_ONCE, async () => {
  const home = newHome();
  const folder = path.join(home.path, 'elsewhere');
  home.write(path.join(folder, 'CLAUDE.md'), '- One.\n');
  fs.mkdirSync(home.account, { recursive: true });
  const watching = await Watching.start(home);
  await watching.save(home.shared, '- Two.\n');
  new SettingsFile(home.data).change({ extraProjects: [folder] });
  expect(await watching.stored(path.join(folder, 'CLAUDE.md'), '- One.\n')).toBe(2);
});

test.each([
  ['removed', (file) => fs.rmSync(file)],
  ['marked as damaged', (file) => fs.writeFileSync(`${file}.damaged`, '')],
])('a history that is %s is heard of', async (_, spoil) => {
  const home = newHome();
  await scan(home);
  const listener = { changed: vi.fn(), pluginUsed: vi.fn(), failed: vi.fn() };
  onTestFinished(listenToDataFolder(home.data, listener));
  spoil(path.join(home.data, 'history.db'));
  await vi.waitFor(() => expect(listener.changed).toHaveBeenCalled(), AT_ONCE);
});

test('the end of a pause is told', AT_ONCE, async () => {
  const home = newHome();
  const watching = await Watching.start(home);
  const end = Date.now() + 700;
  await watching.api.changeSettings({ change: { pausedUntil: new Date(end).toISOString() } });
  while (Date.now() < end) await watching.until(({ event }) => event === 'changed', watching.events.length);
  expect((await watching.api.status({})).pausedUntil).toBeNull();
});
