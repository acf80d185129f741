import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { withEngine } from '../engine/one-shot.ts';
import { needs } from '../testing/lacks.ts';
import { newHome, Watching } from '../testing/watching.ts';
import { isGuardedBySystem } from './guarded-folders.ts';

afterEach(() => vi.restoreAllMocks());

test.each([
  ['darwin', '/Users/ann/Documents', true],
  ['darwin', '/Users/ann/desktop/shop', true],
  ['darwin', '/Users/ann/Downloads/a/b', true],
  ['darwin', '/Users/ann/Library/Mobile Documents/com~apple~CloudDocs/shop', true],
  ['darwin', '/Volumes/Work/shop', true],
  ['darwin', '/Users/ann/Documents old/shop', false],
  ['darwin', '/Users/ann/code/Documents', false],
  ['darwin', '/Users/ann/Library/Application Support/Claude', false],
  ['linux', '/Users/ann/Documents/shop', false],
] as const)('on %s, %s is guarded: %s', (platform, file, expected) => {
  expect(isGuardedBySystem({ platform, home: '/Users/ann' }, file)).toBe(expected);
});

function macWithDocuments() {
  const home = newHome();
  const documents = path.join(home.path, 'Documents');
  const shop = home.project('../Documents/shop');
  const worktree = path.join(home.path, 'shop-fix');
  const guarded = [`${shop.folder}/CLAUDE.md`, `${documents}/style.md`, `${worktree}/CLAUDE.md`];
  home.write(`${shop.folder}/CLAUDE.md`, '- Deploy on Tuesdays.\n');
  home.write(`${documents}/style.md`, '- Write plainly.\n');
  home.git(shop.folder, 'init');
  home.git(shop.folder, 'add', '.');
  home.git(shop.folder, 'commit', '-m', 'Begin');
  home.git(shop.folder, 'worktree', 'add', worktree);
  home.project('../shop-fix');
  const open = [shop.index, `${home.claude}/CLAUDE.md`, `${home.project('blog').folder}/CLAUDE.md`];
  for (const file of open) home.write(file, '@~/Documents/style.md\n');
  const terminal = { ...home.machine(), platform: 'darwin' as const };
  return { home, documents, guarded, open, terminal, app: { ...terminal, isApp: true } };
}

function watchTheDisk() {
  const calls = ['statSync', 'lstatSync', 'openSync', 'readdirSync', 'opendirSync', 'watch'] as const;
  const spies = [...calls.map((name) => vi.spyOn(fs, name)), vi.spyOn(fs.realpathSync, 'native')];
  return () => spies.flatMap((spy) => spy.mock.calls.map(([file]) => String(file)));
}

describe('on a Mac', () => {
  beforeEach(() => needs('POSIX paths'));

  test.each([false, true])(
    'Documents is untouched until the user continues (a command ran before: %s)',
    async (ran) => {
      const { home, documents, guarded, open, terminal, app } = macWithDocuments();
      if (ran) await withEngine(terminal, () => undefined);
      const touched = watchTheDisk();
      const watching = await Watching.start(home, app);
      const { api } = watching;
      const kept = async () => (await api.files({ filter: {} })).map((file) => file.path);

      expect(await kept()).toEqual(expect.arrayContaining(open));
      expect((await api.status({})).problems).toMatchObject([
        { message: expect.stringContaining('2 project folders') },
      ]);
      await expect(api.doctor({})).rejects.toThrow('Press Continue');
      for (const name of ['storeMap', 'workFolders', 'projectFolders', 'tasks'] as const) await api[name]({});
      expect(touched()).toContain(home.claude);
      expect(touched().filter((file) => file.startsWith(documents))).toEqual([]);

      for (const file of guarded) home.write(file, '- Written meanwhile.\n');
      await api.changeSettings({ change: { folderPromptExplained: true } });
      for (const file of guarded) await watching.stored(file, '- Written meanwhile.\n');
      const projectOfIndex = async () =>
        (await api.files({ filter: {} })).find((file) => file.path === open[0])?.project?.name;
      await expect.poll(projectOfIndex, { timeout: 10_000 }).toBe('shop');
      expect((await api.status({})).problems).toEqual([]);

      await watching.live.stop();
      fs.rmSync(`${home.data}/settings.json`);
      await (await Watching.start(home, app)).save(guarded[0]!, '- Still watched.\n');
    },
  );

  test('the command line is not held back', async () => {
    const { guarded, terminal } = macWithDocuments();
    const files = await withEngine(terminal, ({ history }) => history.files.all().map((file) => file.path));
    expect(files).toEqual(expect.arrayContaining(guarded));
  });
});
