import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withEngine } from '../engine/one-shot.ts';
import { text } from '../testing/home.ts';
import { facts } from '../testing/prose.ts';
import { newHome, scan, Watching } from '../testing/watching.ts';

function setUp(files) {
  const home = newHome();
  const { folder } = home.project('shop');
  const put = (name, content) => home.write(path.join(folder, name), content);
  for (const [name, content] of Object.entries(files)) put(name, content);
  const kept = () =>
    withEngine(home.machine(), ({ history }) =>
      history.files.present().map((file) => `${file.store} ${path.relative(folder, file.path).replaceAll('\\', '/')}`),
    );
  return { home, folder, put, kept };
}

test('imported Markdown is kept for four hops, and only while something imports it', async () => {
  const chain = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`docs/${n}.md`, `@${n + 1}.md @1.md\n`]));
  const { put, kept } = setUp({
    'CLAUDE.md': '@docs/1.md @keys.json\n',
    'keys.json': '{}',
    'README.md': 'x',
    ...chain,
  });
  expect(await kept()).toEqual(['project-instructions CLAUDE.md', ...[1, 2, 3, 4].map((n) => `imported docs/${n}.md`)]);
  put('CLAUDE.md', 'Nothing is imported.\n');
  expect(await kept()).toEqual(['project-instructions CLAUDE.md']);
});

test('instructions in parent folders are kept, and in subfolders if git tracks them or a session loaded them', async () => {
  const names = ['../CLAUDE.md', 'api/CLAUDE.md', 'web/CLAUDE.md', 'vendor/CLAUDE.md'];
  const { home, folder, kept } = setUp(Object.fromEntries(names.map((name) => [name, `${name}\n`])));
  home.git(folder, 'init');
  home.git(folder, 'add', 'api');
  home.session(folder).log({ attachment: { type: 'nested_memory', path: path.join(folder, 'web', 'CLAUDE.md') } });
  expect(await kept()).toEqual(names.slice(0, 3).map((name) => `project-instructions ${name}`));
});

test('text that moves into a newly imported file is no loss, and that file is then watched', async () => {
  const { home, folder, put } = setUp({ 'CLAUDE.md': text(facts('style', 30)) });
  await scan(home);
  put('docs/style.md', text(facts('style', 30)));
  put('CLAUDE.md', '@docs/style.md\n');
  expect(await scan(home)).toEqual([]);
  const watching = await Watching.start(home);
  await watching.save(path.join(folder, 'docs', 'style.md'), text(facts('style', 31)));
});

test('a project that is removed with its imported files is one notice', async () => {
  const { home, folder } = setUp({ 'CLAUDE.md': text('@docs/a.md', facts('a', 3)), 'docs/a.md': text(facts('b', 3)) });
  await scan(home);
  fs.rmSync(folder, { recursive: true });
  expect(await scan(home)).toMatchObject([{ level: 'notice', rule: 'project-removed', files: [{}, {}] }]);
});

const problemsIn = (home) => withEngine(home.machine(), ({ locations }) => locations.problems.map((each) => each.path));

test('a deleted file’s imports are no longer kept, nor their names remembered', async () => {
  const { home, folder, kept } = setUp({ 'CLAUDE.md': '@diary.md @private-matter.md\n', 'diary.md': 'one\n' });
  expect(await kept()).toHaveLength(2);
  fs.rmSync(path.join(folder, 'CLAUDE.md'));
  expect(await kept()).toEqual([]);
  const importers = await withEngine(home.machine(), ({ history }) => history.memos.open('importers').all.size);
  expect(importers).toBe(0);
});

test('an import that is deleted with its importer is part of the same loss', async () => {
  const { home, folder } = setUp({ 'CLAUDE.md': text('@a.md', facts('a', 3)), 'a.md': text(facts('b', 3)) });
  await scan(home);
  for (const name of ['CLAUDE.md', 'a.md']) fs.rmSync(path.join(folder, name));
  expect(await scan(home)).toMatchObject([{ kind: 'deleted', files: [{}, {}] }]);
});

test('too many imports are a problem', async () => {
  const { home, folder } = setUp({ 'CLAUDE.md': text(Array.from({ length: 1001 }, (_, n) => `@${n}.md`)) });
  expect(await problemsIn(home)).toEqual([path.join(folder, 'CLAUDE.md')]);
});

test('too many tracked files in subfolders are a problem', async () => {
  const { home, folder } = setUp(Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`${n}/CLAUDE.md`, ''])));
  home.git(folder, 'init');
  home.git(folder, 'add', '.');
  for (let n = 0; n <= 1000; n++) fs.rmSync(path.join(folder, String(n)), { recursive: true });
  expect(await problemsIn(home)).toEqual([folder]);
});

test('a memory folder that would take in the home folder is a problem', async () => {
  const { home, folder } = setUp({ '.claude/settings.json': '{"autoMemoryDirectory":"~/"}' });
  expect(await problemsIn(home)).toEqual([path.join(folder, '.claude', 'settings.json')]);
});

test('a broken .claude.json is a problem until it is mended, unless it is being written', async () => {
  const home = newHome();
  const state = path.join(home.path, '.claude.json');
  home.write(state, '{"projects": {');
  const written = fs.statSync(state).mtimeMs;
  await withEngine(home.machine(), ({ locations }) => {
    onTestFinished(() => void vi.useRealTimers());
    vi.setSystemTime(written + 10);
    expect(locations.problems).toEqual([]);
    vi.setSystemTime(written + 1000);
    expect(locations.problems).toEqual([{ path: state, message: expect.stringContaining('not valid JSON') }]);
    home.write(state, '{"projects": {}}');
    expect(locations.problems).toEqual([]);
  });
});

test('a project list that is nested too deep is a problem until it is mended, and is kept', async () => {
  const home = newHome();
  const list = path.join(home.account, 'spaces.json');
  const status = () => withEngine(home.machine(), (_, { api }) => api.status({}));
  home.write(list, `{"spaces":[],"x":${'['.repeat(50_000)}${']'.repeat(50_000)}}`);
  await status();
  expect(await status()).toMatchObject({ files: 1, problems: [{ path: list }] });
  home.write(list, '{"spaces":[]}');
  expect((await status()).problems).toEqual([]);
});
