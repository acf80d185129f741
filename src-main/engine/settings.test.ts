import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { projectKey } from '../claude/project-key.ts';
import { newHome, scan, Watching } from '../testing/watching.ts';
import { withEngine } from './one-shot.ts';

const OLD = '# Team\n\n- The year ends in March.\n';
const TAUGHT = `${OLD}- Quotes show net and gross prices.\n`;

const ask = (home, job) => withEngine(home.machine(), (_, { api }) => job(api));
const settingsFile = (home) => path.join(home.data, 'settings.json');
const setByHand = (home, settings) => home.write(settingsFile(home), JSON.stringify(settings));
const watched = (home) => withEngine(home.machine(), ({ history }) => history.files.present().map((file) => file.path));
const unlistAll = (home) =>
  ask(home, async (api) => {
    for (const { list, id } of (await api.chosenPaths({})).listed) await api.unlist({ list, id });
  });

test('a muted file is still kept, and its loss is a notice until it is unmuted', async () => {
  const home = newHome();
  home.write(home.shared, TAUGHT);
  await ask(home, async (api) => api.mute({ file: (await api.files({ filter: {} }))[0].id, on: true }));
  home.write(home.shared, '');
  expect(await scan(home)).toMatchObject([{ kind: 'wiped', level: 'notice' }]);

  home.write(home.shared, TAUGHT);
  await unlistAll(home);
  home.write(home.shared, '');
  expect(await scan(home)).toMatchObject([{ kind: 'wiped', level: 'alert' }]);
});

test('a retired project is left alone, and what happened meanwhile is no alert when it is watched again', async () => {
  const home = newHome();
  const [shop, blog] = [home.project('shop'), home.project('blog')];
  const instructions = path.join(shop.folder, 'CLAUDE.md');
  const worktree = path.join(home.path, 'code', 'shop-fix');
  home.write(instructions, TAUGHT);
  home.git(shop.folder, 'init');
  home.git(shop.folder, 'add', '.');
  home.git(shop.folder, 'commit', '-m', 'Start');
  home.git(shop.folder, 'worktree', 'add', worktree);
  home.session(worktree);
  home.write(shop.index, '- [Gone](gone.md) is a note that is missing\n');
  home.write(blog.index, TAUGHT);
  expect(await watched(home)).toHaveLength(4);
  expect(await ask(home, (api) => api.doctor({}))).toMatchObject([{ check: 'dead-link' }]);

  const { id } = (await ask(home, (api) => api.projects({}))).find(({ name }) => name === 'shop');
  await ask(home, (api) => api.retire({ project: id }));
  expect(await ask(home, (api) => api.doctor({}))).toEqual([]);
  fs.rmSync(shop.index);
  home.write(instructions, '');
  expect(await watched(home)).toEqual([blog.index]);
  const kept = () => ask(home, async (api) => (await api.timeline({ filter: { project: id }, limit: 20 })).entries);
  expect(await kept()).toHaveLength(3);

  await unlistAll(home);
  expect(await scan(home)).toEqual([]);
  expect(await kept()).toHaveLength(5);
  home.write(instructions, TAUGHT);
  await scan(home);
  home.write(instructions, '');
  expect(await scan(home)).toMatchObject([{ kind: 'wiped', level: 'alert' }]);
});

test('retiring spares memory that a project in use shares, and covers a Cowork project', async () => {
  const home = newHome();
  const [retired, used] = [home.project('my.shop'), home.project('my-shop')];
  const space = path.join(home.account, 'spaces', 'one');
  home.write(used.index, TAUGHT);
  home.write(path.join(space, 'memory', 'MEMORY.md'), TAUGHT);
  expect(await watched(home)).toHaveLength(2);
  setByHand(home, { retiredProjects: [retired.folder, space] });
  expect(await watched(home)).toEqual([used.index]);
});

test('an edit by hand applies to a running engine', async () => {
  const home = newHome();
  const file = path.join(home.path, 'thesis', 'CLAUDE.md');
  home.write(file, OLD);
  const watching = await Watching.start(home);
  setByHand(home, { extraProjects: [path.dirname(file)] });
  await watching.stored(file, OLD);
  await watching.save(file, TAUGHT);
  setByHand(home, {});
  await expect.poll(async () => (await watching.api.status({})).files, { timeout: 10_000 }).toBe(0);
  expect(await watching.api.files({ filter: {} })).toHaveLength(1);
});

test('an extra project that Claude has since worked in stays known when it is removed', async () => {
  const home = newHome();
  const file = path.join(home.path, 'thesis', 'CLAUDE.md');
  home.write(file, OLD);
  await ask(home, (api) => api.addPicked({ what: 'project', path: path.dirname(file) }));
  await scan(home);
  home.session(path.dirname(file));
  await unlistAll(home);
  expect(await watched(home)).toEqual([file]);
});

test('Claude’s folders are told apart by what they hold, and their memory is not called orphaned', async () => {
  const home = newHome();
  const folder = path.join(home.path, 'code', 'shop');
  const [config, desktop] = [path.join(home.path, 'work', '.claude'), path.join(home.path, 'Other')];
  const index = path.join(config, 'projects', projectKey(folder), 'memory', 'MEMORY.md');
  const shared = home.shared.replace(home.desktop, desktop);
  home.write(path.join(folder, '.claude', 'settings.json'), '{}');
  home.write(path.join(home.path, 'work', '.claude.json'), JSON.stringify({ projects: { [folder]: {} } }));
  for (const file of [index, shared]) home.write(file, TAUGHT);

  const add = (picked) => ask(home, (api) => api.addPicked({ what: 'claude-folder', path: picked }));
  await add(path.dirname(config));
  await add(desktop);
  await expect(add(folder)).rejects.toThrow('holds nothing of Claude’s');
  await expect(add(config)).rejects.toThrow('already watches');
  expect(await ask(home, (api) => api.settings({}))).toMatchObject({
    extraConfigFolders: [config],
    extraDesktopFolders: [desktop],
  });
  expect(await watched(home)).toEqual([shared, index]);
  expect(await ask(home, (api) => api.projects({}))).toMatchObject([{ name: 'shop', folder }]);
  expect(await ask(home, (api) => api.doctor({}))).toEqual([]);

  fs.rmSync(folder, { recursive: true });
  expect(await ask(home, (api) => api.doctor({}))).toMatchObject([{ check: 'orphaned-memory' }]);
});

test('a pause records the loss, rests the guard, and ends by itself', async () => {
  const home = newHome();
  home.write(home.shared, OLD);
  const task = home.task('Morning report', OLD);
  let ahead = 0;
  const watching = await Watching.start(
    home,
    home.machine(() => Date.now() + ahead),
  );
  await watching.save(home.shared, TAUGHT);
  const [{ id }] = await watching.api.files({ filter: {} });
  await watching.api.guard({ file: id, on: true });
  const pausedUntil = new Date(Date.now() + 3_600_000).toISOString();
  await watching.api.changeSettings({ change: { pausedUntil } });

  task.writeBack();
  expect((await watching.incident({ kind: 'rollback', level: 'alert' })).details.guard).toBeUndefined();
  expect(home.read(home.shared)).toBe(OLD);
  expect(await watching.api.status({})).toMatchObject({ pausedUntil });
  ahead = 3_600_000;
  expect(await watching.api.status({})).toMatchObject({ pausedUntil: null });
});

test('a broken file is reported, changes nothing that applied, and is kept when a setting is changed', async () => {
  const home = newHome();
  setByHand(home, { theme: 'dark' });
  const { api } = await Watching.start(home);
  const problem = async () => (await api.status({})).problems[0]?.message;

  setByHand(home, { theme: 'pink', extraProjects: ['code/shop'], desktopGraceSeconds: 30 });
  expect(await problem()).toContain('theme must be "system", "light" or "dark"; extraProjects must be a list of full');
  expect(await api.settings({})).toMatchObject({ theme: 'dark', extraProjects: [], desktopGraceSeconds: 30 });

  home.write(settingsFile(home), '{ "theme": ');
  expect(await problem()).toContain('not valid JSON');
  expect(await api.changeSettings({ change: { storageCapMb: 50 } })).toMatchObject({ theme: 'dark', storageCapMb: 50 });
  expect(await problem()).toBeUndefined();
  const kept = fs.readdirSync(home.data).filter((name) => name.startsWith('settings.json.broken-'));
  expect(kept.map((name) => home.read(path.join(home.data, name)))).toEqual(['{ "theme": ']);
});
