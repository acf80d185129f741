import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withEngine } from '../engine/one-shot.ts';
import { newHome, Watching } from '../testing/watching.ts';

const PRIVATE = { '~/.ssh/key': 'private\n', '~/Documents/tax.md': 'private\n', '~/Documents/a/b.md': 'private\n' };
const to = (link) => ({ link });

/** Names are relative to a project, or to the home folder after `~/`. */
function setUp(files, { approved = false } = {}) {
  const home = newHome();
  const { folder, index } = home.project('clone');
  const at = (name) => (name.startsWith('~/') ? path.join(home.path, name.slice(2)) : path.join(folder, name));
  const put = (name, content) => {
    if (typeof content === 'string') return home.write(at(name), content);
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.rmSync(at(name), { force: true, recursive: true });
    fs.symlinkSync(at(content.link), at(name), name.endsWith('.md') ? 'file' : 'dir');
  };
  const approve = (yes) =>
    put('~/.claude.json', JSON.stringify({ projects: { [folder]: { hasClaudeMdExternalIncludesApproved: yes } } }));
  approve(approved);
  for (const [name, content] of Object.entries({ ...PRIVATE, ...files })) put(name, content);
  const look = () =>
    withEngine(home.machine(), async (engine) => ({
      kept: engine.history.files
        .present()
        .map((file) => file.path)
        .toSorted(),
      problems: engine.condition('health').problems.map((each) => each.path),
    }));
  return { home, folder, index, at, put, approve, look };
}

const memoryIn = (folder) => JSON.stringify({ autoMemoryDirectory: folder });

test.each([
  ['a rule to a key', { '.claude/rules/a.md': to('~/.ssh/key') }, [], '.claude/rules/a.md'],
  ['a rule to Markdown', { '.claude/rules/a.md': to('~/Documents/tax.md') }, [], '.claude/rules/a.md'],
  ['a folder among the rules', { '.claude/rules/a': to('~/Documents') }, [], '.claude/rules/a'],
  ['the rules folder', { '.claude/rules': to('~/Documents') }, [], '.claude/rules'],
  [
    'a link to a link',
    { '.claude/rules/a.md': to('b.md'), 'b.md': to('~/Documents/tax.md') },
    [],
    '.claude/rules/a.md',
  ],
  [
    '.claude',
    { '.claude': to('~/x'), '~/x/rules/a.md': 'a', '~/x/CLAUDE.md': 'a' },
    ['.claude/CLAUDE.md'],
    '.claude/rules',
  ],
  ['a parent’s rules', { '../.claude/rules': to('~/Documents') }, [], '../.claude/rules'],
  ['CLAUDE.md to a key', { 'CLAUDE.md': to('~/.ssh/key') }, [], 'CLAUDE.md'],
  ['an ignored AGENTS.md', { 'CLAUDE.md': 'a', 'AGENTS.md': to('~/Documents/tax.md') }, ['CLAUDE.md'], 'AGENTS.md'],
  ['a notebook', { '.claude/agent-memory/a': to('~/Documents') }, [], '.claude/agent-memory/a'],
  ['all notebooks', { '.claude/agent-memory': to('~/Documents/a') }, [], '.claude/agent-memory'],
  [
    'a note that the clone’s own index lists',
    { '.claude/agent-memory/a/MEMORY.md': '[n](n.md)', '.claude/agent-memory/a/n.md': to('~/Documents/tax.md') },
    ['.claude/agent-memory/a/MEMORY.md'],
    '.claude/agent-memory/a/n.md',
  ],
  ['an import', { 'CLAUDE.md': '@~/Documents/tax.md @~/none.md' }, ['CLAUDE.md'], '~/Documents/tax.md'],
  ['an import through a link', { 'CLAUDE.md': '@d/tax.md', d: to('~/Documents') }, ['CLAUDE.md'], 'd/tax.md'],
  [
    'an import’s import',
    { 'CLAUDE.md': '@a.md', 'a.md': '@~/Documents/tax.md' },
    ['CLAUDE.md', 'a.md'],
    '~/Documents/tax.md',
  ],
  ['a setting', { '.claude/settings.json': memoryIn('~/Documents') }, [], '~/Documents'],
  ['a local setting', { '.claude/settings.local.json': memoryIn('~/Documents') }, [], '~/Documents'],
  [
    'a setting, to a folder with an index',
    { '.claude/settings.json': memoryIn('~/Documents'), '~/Documents/MEMORY.md': '- [b](a/b.md)' },
    ['~/Documents/MEMORY.md', '~/Documents/a/b.md'],
    '~/Documents',
  ],
])('%s leads outside: left out, and a problem', async (_, files, kept, problem) => {
  const { at, look } = setUp(files);
  expect(await look()).toEqual({ kept: kept.map(at), problems: [at(problem)] });
});

test.each([
  ['a linked CLAUDE.md', { 'CLAUDE.md': to('~/Documents/tax.md') }, ['CLAUDE.md']],
  [
    'links inside',
    { 'CLAUDE.md': to('.rules'), '.rules': 'a', '.claude/rules': to('d'), 'd/a.md': 'a' },
    ['.claude/rules/a.md', 'CLAUDE.md'],
  ],
  [
    'the user’s dotfiles',
    { '~/.claude/rules': to('~/Documents/a'), '~/.claude/CLAUDE.md': to('~/.ssh/key') },
    ['~/.claude/CLAUDE.md', '~/.claude/rules/b.md'],
  ],
  [
    'the user’s import, which a clone names too',
    { 'CLAUDE.md': '@~/Documents/tax.md', '~/.claude/CLAUDE.md': '@~/Documents/tax.md' },
    ['~/.claude/CLAUDE.md', '~/Documents/tax.md', 'CLAUDE.md'],
  ],
  ['the user’s memory folder', { '~/.claude/settings.json': memoryIn('~/Documents/a') }, ['~/Documents/a/b.md']],
  [
    'a local choice with an index',
    { '.claude/settings.local.json': memoryIn('~/n'), '~/n/MEMORY.md': 'a', '~/n/a.md': 'a' },
    ['~/n/MEMORY.md', '~/n/a.md'],
  ],
  [
    '.claude/AGENTS.md, and nothing beside it',
    {
      '.claude/AGENTS.md': 'a',
      '.claude/a.md': 'a',
      '.claude/rules/a.txt': 'a',
      '.claude/rules/.git/a.md': 'a',
      'README.md': 'a',
      '~/.claude/.credentials.json': 'a',
    },
    ['.claude/AGENTS.md'],
  ],
])('%s: kept', async (_, files, kept) => {
  const { at, look } = setUp(files);
  expect(await look()).toEqual({ kept: kept.map(at), problems: [] });
});

test('approval lets Markdown in, and nothing else', async () => {
  const files = {
    '.claude/rules/a': to('~/Documents/a'),
    '.claude/rules/k.md': to('~/.ssh/key'),
    'CLAUDE.md': '@~/Documents/tax.md',
  };
  const { at, look } = setUp(files, { approved: true });
  const kept = ['~/Documents/tax.md', '.claude/rules/a/b.md', 'CLAUDE.md'];
  expect(await look()).toEqual({ kept: kept.map(at), problems: [at('.claude/rules/k.md')] });
});

test('a problem says where a link leads, and never that a file leads to itself', async () => {
  const { home, at } = setUp({ 'CLAUDE.md': '@~/Documents/tax.md @b.md', 'b.md': to('~/Documents/a/b.md') });
  const problems = await withEngine(home.machine(), async (engine) => engine.condition('health').problems);
  const about = (name) => problems.find((each) => each.path === at(name)).message;
  expect(about('b.md')).toContain(`because it leads to ${at('~/Documents/a/b.md')}, which is outside the project`);
  expect(about('~/Documents/tax.md')).toContain('because it is outside the project');
});

test('a tracked subfolder’s CLAUDE.md does not lead to a key', async () => {
  const { home, folder, at, look } = setUp({ 'api/CLAUDE.md': to('~/.ssh/key') });
  home.git(folder, 'init');
  home.git(folder, 'add', '.');
  expect(await look()).toEqual({ kept: [], problems: [at('api/CLAUDE.md')] });
});

test('a kept file that turns into a link is not read, live or by scan, until it is approved', async () => {
  const { home, at, put, approve, look } = setUp({ '.claude/rules/a.md': 'one\n', 'CLAUDE.md': 'one\n' });
  const watching = await Watching.start(home);
  put('.claude/rules/a.md', to('~/Documents/tax.md'));
  await watching.save(at('CLAUDE.md'), 'one\ntwo\n');
  watching.live.power('resume');
  await watching.save(at('CLAUDE.md'), 'one\ntwo\nthree\n');
  expect((await look()).problems).toEqual([at('.claude/rules/a.md')]);
  expect(await watching.api.search({ text: 'private' })).toEqual([]);
  approve(true);
  await watching.stored(at('.claude/rules/a.md'), 'private\n');
});

test('a note outside is kept as soon as the index lists it', async () => {
  const { home, at, put } = setUp({ '.claude/settings.json': memoryIn('~/Documents') });
  const watching = await Watching.start(home);
  put('~/Documents/MEMORY.md', '- [Tax](tax.md)\n');
  await watching.stored(at('~/Documents/tax.md'), 'private\n');
});

test('links that fan out are cut short, with a problem', async () => {
  const files = { 'd20/x.md': 'a', '.claude/rules/all': to('d0') };
  for (let level = 8; level < 20; level++) for (const name of 'abc') files[`d${level}/${name}`] = to(`d${level + 1}`);
  const { at, look } = setUp({ ...files, d0: to('d8') });
  const { kept, problems } = await look();
  expect(kept).toHaveLength(8);
  expect(problems).toEqual([at('.claude/rules')]);
});

test('many links to one file are cut short too', async () => {
  const links = Array.from({ length: 20 }, (_, n) => [`.claude/rules/${n}.md`, to('large.md')]);
  const { at, look } = setUp({ 'large.md': 'a', ...Object.fromEntries(links) });
  const { kept, problems } = await look();
  expect(kept).toHaveLength(8);
  expect(problems).toEqual([at('.claude/rules')]);
});

test('too many folders, and too deep ones, are problems, and other memory is kept', async () => {
  const deep = `.claude/agent-memory/${'a/'.repeat(17)}`;
  const { home, index, at, look } = setUp({ [`${deep}x.md`]: 'a' });
  for (let n = 0; n < 1002; n++) fs.mkdirSync(at(`.claude/rules/${n}`), { recursive: true });
  home.write(index, 'a');
  const { kept, problems } = await look();
  expect(kept).toEqual([index]);
  expect(problems.toSorted()).toEqual([at(deep.slice(0, -1)), at('.claude/rules')]);
});

test('a link that names itself many times over is only a problem', async () => {
  const { at, look } = setUp({ 'CLAUDE.md': to(`CLAUDE.md/${'a/'.repeat(400)}b.md`) });
  expect(await look()).toEqual({ kept: [], problems: [at('CLAUDE.md')] });
});
