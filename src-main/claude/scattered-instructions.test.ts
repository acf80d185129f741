import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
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
