import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withEngine } from '../../engine/one-shot.ts';
import { text } from '../../testing/home.ts';
import { newHome } from '../../testing/watching.ts';
import { planRelink } from './relink.ts';

const relink = (home, memory, project) =>
  withEngine(home.machine(), (engine, session) => session.operate(() => planRelink(engine, memory, project)));

function twoProjects(oldFiles: Record<string, string>, newFiles: Record<string, string>) {
  const home = newHome();
  const [old, moved] = [home.project('old'), home.project('moved')];
  for (const [name, content] of Object.entries(oldFiles)) home.write(path.join(old.memory, name), content);
  for (const [name, content] of Object.entries(newFiles)) home.write(path.join(moved.memory, name), content);
  return { home, old, moved, read: (name) => home.read(path.join(moved.memory, name)) };
}

test('nothing is overwritten or doubled, and a second run changes nothing', async () => {
  const source = text(
    '# Memory',
    '## Work',
    '- [Ship](ship.md#how) — by hand',
    '- [Same](same.md) — old hook',
    '- shared',
    '## Home',
    '- [A](sub/a.md)',
  );
  const { home, old, moved, read } = twoProjects(
    { 'MEMORY.md': source, 'ship.md': 'by hand\n', 'same.md': 'same\n', 'sub/a.md': 'a\n' },
    {
      'MEMORY.md': '# Memory\r\n## Work\r\n- [Ship](ship.md) — by CI\r\n- [Same](same.md)\r\n\r\n## Other\r\n- shared',
      'ship.md': 'by CI\n',
      'same.md': 'same\r\n',
    },
  );
  expect((await relink(home, old.memory, moved.folder)).paths).toHaveLength(3);
  expect(read('MEMORY.md').split('\r\n')).toEqual([
    '# Memory',
    '## Work',
    '- [Ship](ship.md) — by CI',
    '- [Same](same.md)',
    '- [Ship](ship-relinked.md#how) — by hand',
    '',
    '## Other',
    '- shared',
    '## Home',
    '- [A](sub/a.md)',
    '',
  ]);
  expect(['ship.md', 'ship-relinked.md', 'sub/a.md'].map(read)).toEqual(['by CI\n', 'by hand\n', 'a\n']);
  expect(home.read(old.index)).toBe(source);
  fs.appendFileSync(path.join(moved.memory, 'sub/a.md'), 'learnt since\n');
  expect((await relink(home, old.memory, moved.folder)).operation).toBeNull();
});

test('code, tables and an entry’s own lines arrive whole, and only once', async () => {
  const code = (command) => ['```sh', 'cd web', command, '```'];
  const table = (row) => ['| Tool | Use |', '| - | - |', row];
  const item = ['- [Same](same.md)', '  - a detail'];
  const theirs = [code('make old'), table('| jq | old |'), item];
  const ours = [code('make new'), ['- [Same](same.md)', '- [Mine](mine.md)']];
  const index = (owner, blocks) =>
    text('---', `owner: ${owner}`, '---', '# Memory', '## Build', ...blocks.flatMap((each) => ['', each]));
  const { home, old, moved, read } = twoProjects(
    { 'MEMORY.md': index('old', theirs), 'same.md': 'same\n' },
    { 'MEMORY.md': index('new', ours), 'same.md': 'same\n' },
  );
  await relink(home, old.memory, moved.folder);
  const joined = read('MEMORY.md');
  for (const block of [...theirs, code('make new')]) expect(joined).toContain(text(block));
  expect(joined.match(/owner.*|## Build|\[Same\]/g)).toEqual(['owner: new', '## Build', '[Same]']);
  expect((await relink(home, old.memory, moved.folder)).operation).toBeNull();

  fs.appendFileSync(old.index, '- one more\n');
  await relink(home, old.memory, moved.folder);
  expect(read('MEMORY.md').replace('- one more\n', '').trim()).toBe(joined.trim());
});

test.each([
  ['the source', { 'a.md': 'first\n' }, { 'MEMORY.md': '- [b](b.md) — second\n', 'b.md': 'second\n' }],
  ['the new place', { 'MEMORY.md': '- [a](a.md) — first\n', 'a.md': 'first\n' }, { 'b.md': 'second\n' }],
])('where %s has no index, every note is still listed', async (_name, oldFiles, newFiles) => {
  const { home, old, moved, read } = twoProjects(oldFiles, newFiles);
  await relink(home, old.memory, moved.folder);
  expect(read('MEMORY.md').trim().split('\n').toSorted()).toEqual(['- [a](a.md) — first', '- [b](b.md) — second']);
});

test('a project that Claude has not run in gets the memory in the folder that its settings name', async () => {
  const { home, old } = twoProjects({ 'MEMORY.md': '- a fact\n' }, {});
  home.write(path.join(home.path, 'fresh/.claude/settings.json'), '{"autoMemoryDirectory":"~/notes"}');
  await relink(home, old.memory, path.join(home.path, 'fresh'));
  expect(home.read(path.join(home.path, 'notes/MEMORY.md'))).toBe('- a fact\n');
});

test('bad input is refused with its cause', async () => {
  const { home, old, moved } = twoProjects({ 'MEMORY.md': '- a fact\n' }, {});
  await expect(relink(home, moved.folder, old.memory)).rejects.toThrow('is not a memory folder');
  await expect(relink(home, moved.memory, old.folder)).rejects.toThrow('There is no folder');
  await expect(relink(home, old.memory, `${moved.folder}-typo`)).rejects.toThrow('There is no folder');
  await expect(relink(home, old.memory, path.dirname(moved.memory))).rejects.toThrow('Claude’s own folders');
  expect((await relink(home, old.memory, old.folder)).notes.join()).toContain('already reads');
  home.write(path.join(moved.folder, '.claude/settings.json'), '{"autoMemoryEnabled":false}');
  await expect(relink(home, old.memory, moved.folder)).rejects.toThrow('Auto memory is off');
  expect(fs.existsSync(moved.memory)).toBe(false);
});

test('planning for a project with a memory folder of its own changes nothing, and the copy is kept', async () => {
  const { home, old } = twoProjects({ 'MEMORY.md': text('- Ship by hand') }, {});
  const project = path.join(home.path, 'never-opened');
  const index = path.join(home.path, 'notes', 'MEMORY.md');
  home.write(path.join(project, '.claude/settings.local.json'), JSON.stringify({ autoMemoryDirectory: '~/notes' }));
  await withEngine(home.machine(), (engine) => {
    const { revision } = engine.locations;
    expect(planRelink(engine, old.memory, project).writes.map(({ target }) => target.path)).toEqual([index]);
    expect(engine.locations.revision).toBe(revision);
  });
  await relink(home, old.memory, project);
  expect(await withEngine(home.machine(), ({ history }) => history.files.at(index)?.store)).toBe('auto-memory');
});
