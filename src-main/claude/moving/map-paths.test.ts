import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withEngine } from '../../engine/one-shot.ts';
import type { Home } from '../../testing/home.ts';
import { needs } from '../../testing/lacks.ts';
import { newHome } from '../../testing/watching.ts';
import { projectKey } from '../project-key.ts';
import { completePlaces } from './complete-places.ts';
import type { FolderPair } from './folder-moves.ts';
import { mapPaths } from './map-paths.ts';
import type { OldFile, OldPlaces } from './old-places.ts';
import { placesOf } from './places-of.ts';
import { plainRemote } from './remotes.ts';

function placesIn(home: Home): Promise<OldPlaces> {
  const machine = home.machine();
  return withEngine(machine, ({ locations, history }) =>
    placesOf(locations, machine, (topic) => history.memos.open(topic)),
  );
}

async function move(stated: Partial<OldPlaces>, files: OldFile[], fresh: Home, map: FolderPair[] = []) {
  const machine = fresh.machine();
  const places = completePlaces(stated, files);
  const mapping = await withEngine(machine, ({ locations }) =>
    mapPaths({ places, files, map }, { machine, locations }),
  );
  const paths = files
    .map((file) => mapping.destinations.get(file.path))
    .map((destination) => (destination?.state === 'here' ? destination.path : destination?.state));
  return { ...mapping, paths };
}

function clone(home: Home, name: string, url: string): string {
  const folder = path.join(home.path, name);
  home.write(path.join(folder, '.git', 'config'), `[remote "origin"]\n\turl = ${url}\n`);
  return folder;
}

const note = (file: string): OldFile => ({ path: file, store: 'auto-memory' });
const instructions = (...names: string[]): OldFile => ({ path: path.join(...names), store: 'project-instructions' });
const indexOf = (home: Home, folder: string): string =>
  path.join(home.claude, 'projects', projectKey(folder), 'memory', 'MEMORY.md');

test.each([
  'https://ann:se/cr@t@example.com/Acme/shop.git',
  'git@example.com:acme/shop.git',
  'ssh://git@example.com:2222/acme/shop/',
  'https://example.com/acme/shop?token=secret',
])('the remote %s is known without its credentials', (url) => {
  expect(plainRemote(url)).toBe('example.com/acme/shop');
});

test('a project that is away keeps its remote, and a fresh clone is found by it', async () => {
  const [old, fresh] = [newHome(), newHome()];
  const shop = old.project('shop');
  clone(old, 'code/shop', 'https://ann:secret@example.com/acme/shop.git');
  await placesIn(old);
  fs.rmSync(shop.folder, { recursive: true });
  const places = await placesIn(old);
  expect(JSON.stringify(places)).not.toContain('secret');
  const files = [
    note(shop.index),
    instructions(shop.folder, 'CLAUDE.md'),
    instructions(shop.folder, 'api', 'CLAUDE.md'),
  ];

  clone(fresh, 'src/shop', 'git@example.com:other/shop.git');
  expect((await move(places, files, fresh)).paths).toEqual(['waiting', 'waiting', 'waiting']);

  const folder = clone(fresh, 'src/acme/store', 'git@example.com:acme/shop.git');
  expect(await move(places, files, fresh)).toMatchObject({
    paths: [indexOf(fresh, folder), path.join(folder, 'CLAUDE.md'), 'waiting'],
    projects: [{ name: 'shop', to: folder, by: 'remote' }],
    folders: [folder],
  });
});

test('two old projects never become one, and the user decides', async () => {
  const [old, fresh] = [newHome(), newHome()];
  const [first, second] = [old.project('clients/api'), old.project('personal/api')];
  const api = fresh.project('api');
  const files = [note(first.index), note(second.index)];
  for (const places of [await placesIn(old), {}]) {
    const pathsWith = async (...map: FolderPair[]) => (await move(places, files, fresh, map)).paths;
    expect(await pathsWith()).toEqual(['waiting', 'waiting']);
    expect(await pathsWith({ from: second.folder, to: api.folder })).toEqual(['waiting', api.index]);
    expect(await pathsWith({ from: second.folder, to: null })).toEqual([api.index, 'waiting']);
    const parents = [first, second].map(({ folder }) => ({ from: path.dirname(folder), to: path.dirname(api.folder) }));
    expect(await pathsWith(...parents)).toEqual([api.index, 'waiting']);
  }
});

test('a key that only ends in a project’s name is no match', async () => {
  const [old, fresh] = [newHome(), newHome()];
  const shop = fresh.project('mine/shop');
  const pathsOf = async (name: string) => (await move({}, [note(old.project(name).index)], fresh)).paths;
  expect(await pathsOf('old-shop')).toEqual(['waiting']);
  expect(await pathsOf('shop')).toEqual([shop.index]);
  expect(await pathsOf('backlog/mine/shop')).toEqual([shop.index]);
});

test('a worktree waits while its main checkout moves', async () => {
  needs('git');
  const [old, fresh] = [newHome(), newHome()];
  const shop = old.project('shop');
  old.git(shop.folder, 'init');
  old.git(shop.folder, 'commit', '--allow-empty', '-m', 'Begin');
  old.git(shop.folder, 'remote', 'add', 'origin', 'https://example.com/acme/shop');
  old.git(shop.folder, 'worktree', 'add', '../fix');
  const files = [instructions(old.project('fix').folder, 'CLAUDE.md'), note(shop.index)];
  const folder = clone(fresh, 'store', 'https://example.com/acme/shop');
  expect((await move(await placesIn(old), files, fresh)).paths).toEqual(['waiting', indexOf(fresh, folder)]);
});

test('memory goes where Claude reads it here: a long key, or a folder that a setting names', async () => {
  const [old, fresh] = [newHome(), newHome()];
  const choose = (home: Home, project: string, folder: string): void =>
    home.write(path.join(project, '.claude', 'settings.local.json'), JSON.stringify({ autoMemoryDirectory: folder }));
  const names = ['l'.repeat(200), 'chosen-there', 'chosen-here'] as const;
  const [long, there, here] = [old.project(names[0]), old.project(names[1]), old.project(names[2])];
  const expected = [
    fresh.project(names[0]).index,
    fresh.project(names[1]).index,
    path.join(fresh.path, 'mine', 'MEMORY.md'),
  ];
  choose(old, there.folder, '~/notes');
  choose(fresh, fresh.project(names[2]).folder, '~/mine');
  const files = [long.index, path.join(old.path, 'notes', 'MEMORY.md'), here.index].map(note);
  expect((await move(await placesIn(old), files, fresh)).paths).toEqual(expected);
  expect((await move({}, files, fresh)).paths).toEqual([expected[0], 'waiting', expected[2]]);
});

test('an imported file comes only with what imports it, and a skill stays a skill', async () => {
  const [old, fresh] = [newHome(), newHome()];
  const [shop, freshShop] = [old.project('shop'), fresh.project('shop')];
  const imported = (...names: string[]): OldFile => ({ path: path.join(...names), store: 'imported' });
  const files = [
    {
      path: path.join(old.claude, 'CLAUDE.md'),
      store: 'user-instructions',
      text: () => '@~/style.md @~/.ssh/a.md @skills/x/SKILL.md',
    },
    { ...instructions(shop.folder, 'CLAUDE.md'), text: () => '@docs/a.md @~/diary.md' },
    imported(old.path, 'style.md'),
    imported(shop.folder, 'docs', 'a.md'),
    imported(old.path, '.ssh', 'a.md'),
    imported(old.path, 'diary.md'),
    imported(shop.folder, 'README.md'),
    imported(old.claude, 'skills', 'x', 'SKILL.md'),
  ];
  const { paths, destinations } = await move(await placesIn(old), files, fresh);
  expect(paths.slice(2, 4)).toEqual([path.join(fresh.path, 'style.md'), path.join(freshShop.folder, 'docs', 'a.md')]);
  expect(paths.slice(4, 7)).toEqual(['left-out', 'left-out', 'left-out']);
  expect(destinations.get(path.join(old.claude, 'skills', 'x', 'SKILL.md'))).toMatchObject({ store: 'skills' });
});

test('a link here does not lead a file out of its project, or into code', async () => {
  needs('symbolic links');
  const [old, fresh] = [newHome(), newHome()];
  const [shop, freshShop] = [old.project('shop'), fresh.project('shop')];
  const link = (target: string, ...names: string[]): void => {
    fs.mkdirSync(path.dirname(path.join(...names)), { recursive: true });
    fs.symlinkSync(target, path.join(...names));
  };
  link(path.join(fresh.path, '.bashrc'), freshShop.folder, 'CLAUDE.md');
  link(fresh.path, freshShop.folder, '.claude', 'rules');
  link(path.join(fresh.claude, 'commands'), freshShop.memory);
  link(fresh.root, freshShop.folder, 'out');
  const files = [
    instructions(shop.folder, 'CLAUDE.md'),
    instructions(shop.folder, '.claude', 'rules', 'a.md'),
    note(shop.index),
    instructions(shop.folder, 'out', 'CLAUDE.md'),
  ];
  expect((await move(await placesIn(old), files, fresh)).paths).toEqual(files.map(() => 'left-out'));
});
