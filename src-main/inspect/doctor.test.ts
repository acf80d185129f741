import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withEngine } from '../engine/one-shot.ts';
import { text } from '../testing/home.ts';
import { newHome } from '../testing/watching.ts';
import { checkUp } from './doctor.ts';

const KEY = ['ghp', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6'].join('_');
const entries = (length) => Array.from({ length }, (_, i) => `- fact number ${i}`);
const doctor = (home) => withEngine(home.machine(), (_, { api }) => api.doctor({}));
const found = async (home) => (await doctor(home)).map(({ check, path: file }) => `${check} ${file}`).toSorted();
const put = (home, folder, files: Record<string, string | Buffer>) => {
  for (const [name, content] of Object.entries(files)) home.write(path.join(folder, name), content);
};
const mend = (home, check, choice = 0) =>
  withEngine(home.machine(), async (_, { api }) => {
    const finding = (await api.doctor({})).find((each) => each.check === check);
    return api.repair({ repair: finding!.offers[choice]!.repair });
  });

test('a healthy home reports nothing', async () => {
  const home = newHome();
  const shop = home.project('shop');
  const links = [
    '- [A](sub/a.md#part)',
    '- [B](my%20b.md "B") and [C](<my c.md>), [D](d (old).md)',
    '- [é](caf\u00E9.md)',
  ];
  const others = [
    '- [Site](https://example.org/x.md) `[code](no.md)`',
    '```',
    '[x](fenced.md)',
    '```',
    '- [[Far Note]]',
  ];
  put(home, shop.memory, {
    'MEMORY.md': `\uFEFF${text(links, others, '- [Guide](docs/guide.md)', '- see phase.md')}`.replaceAll('\n', '\r\n'),
    'sub/a.md': text('[deeper](../deep.md)', '[next](../phase%202.md)'),
    'x.md': text('---', 'name: far-note', '---', 'far'),
    ...Object.fromEntries(
      ['my b', 'my c', 'd (old)', 'cafe\u0301', 'deep', 'phase', 'phase 2'].map((n) => [`${n}.md`, n]),
    ),
  });
  put(home, shop.folder, {
    'CLAUDE.md': 'Ask @alice. @AGENTS.md\n',
    'AGENTS.md': 'agents\n',
    'docs/guide.md': 'guide\n',
  });
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'one'], ['worktree', 'add', '../tree']])
    home.git(shop.folder, ...args);
  home.project('tree');
  put(home, home.project('no-index').memory, { 'note.md': 'Claude will list this.\n' });
  const swept = home.project('swept');
  home.write(swept.index, '- its transcripts are gone\n');
  fs.rmSync(swept.transcript);
  home.write(path.join(home.claude, 'projects/-Volumes-Unplugged-app/memory/MEMORY.md'), '- on a drive\n');
  expect(await found(home)).toEqual([]);
});

test('each fault is found once, at its own path, and no key is repeated', async () => {
  const home = newHome();
  const [shop, full, first] = ['shop', 'full', 'a.b', 'a_b'].map((name) => home.project(name));
  const faults = [
    ['dead-link', shop!.index, text('- [Gone](gone.md)', '- [Key](key.md)')],
    ['secret', path.join(shop!.memory, 'key.md'), `token ${KEY}\n`],
    ['unindexed-note', path.join(shop!.memory, 'loose.md'), 'loose\n'],
    ['import-dropped', path.join(home.claude, 'CLAUDE.md'), 'See @missing.md\n'],
    ['bad-encoding', path.join(shop!.folder, 'CLAUDE.md'), Buffer.from('café au lait\n', 'latin1')],
    ['agents-md-ignored', path.join(shop!.folder, 'AGENTS.md'), 'agents\n'],
    ['auto-memory-off', path.join(shop!.folder, '.claude/settings.json'), '{"autoMemoryEnabled":false}'],
    ['broken-settings', path.join(home.claude, 'settings.json'), '{"model":"x",}'],
    [
      'sync-conflict',
      path.join(shop!.folder, 'CLAUDE.local.md'),
      text('<<<<<<< HEAD', 'a', '=======', 'b', '>>>>>>> b'),
    ],
    ['sync-conflict', path.join(shop!.folder, 'CLAUDE (conflicted copy 2026-01-02 101500).md'), 'other\n'],
    ...[
      'MEMORY 2',
      'MEMORY-DESKTOP-4F7K2',
      'key.sync-conflict-20260102-101500-ABCDEFG',
      'key (Pat’s conflicted copy 2026-01-02)',
    ].map((name) => ['sync-conflict', path.join(shop!.memory, `${name}.md`), 'other\n'] as const),
    ['index-overflow', full!.index, text(entries(200), `- ${KEY}`)],
    ['index-near-limit', first!.index, text(entries(170))],
  ] as const;
  for (const [, file, content] of faults) home.write(file, content);
  const expected = [...faults, ['key-collision', first!.memory], ['secret', full!.index]];
  expect(await found(home)).toEqual(expected.map(([check, file]) => `${check} ${file}`).toSorted());
  expect(JSON.stringify(await doctor(home))).not.toContain(KEY.slice(8));
});

test('every repair clears its finding and changes no more than it must', async () => {
  const home = newHome();
  const { folder, memory, index } = home.project('shop');
  const note = (name) => path.join(memory, name);
  put(home, memory, {
    'MEMORY.md': '- [Kept](kept.md)\r\n- [Never](never.md) — gone\r\nSee [this](no.md) and [key](key.md).\r\n',
    'kept.md': 'kept\n',
    'key.md': `Use ${KEY} to push.\n`,
    'a (new).md': text('---', 'name: Fresh', 'description: "just written"', '---', 'body'),
  });
  put(home, folder, { '.claude/CLAUDE.md': Buffer.from('\uFEFFnaïve\r\n', 'utf16le'), 'AGENTS.md': 'agents\n' });
  await doctor(home);
  fs.rmSync(note('kept.md'));
  for (const check of ['dead-link', 'dead-link', 'unindexed-note', 'secret', 'bad-encoding', 'agents-md-ignored'])
    await mend(home, check);

  expect(await found(home)).toEqual([]);
  expect(home.read(index)).toBe(
    '- [Kept](kept.md)\r\nSee this and [key](key.md).\r\n- [Fresh](a%20%28new%29.md) — just written\r\n',
  );
  expect(home.read(note('kept.md'))).toBe('kept\n');
  expect(home.read(note('key.md'))).toBe('Use <key removed> to push.\n');
  expect(home.read(path.join(folder, '.claude/CLAUDE.md'))).toBe('naïve\r\n\r\n@../AGENTS.md\r\n');

  home.write(note('kept (conflicted copy).md'), 'kept\nfrom the laptop\n');
  await mend(home, 'sync-conflict');
  expect(home.read(note('kept.md'))).toBe('kept\nfrom the laptop\n');
  fs.rmSync(note('kept (conflicted copy).md'));
  fs.appendFileSync(index, text(entries(220)));
  await mend(home, 'index-overflow');
  expect(await found(home)).toEqual([]);
});

test.each([
  ['a rename', (_, folder) => fs.renameSync(folder, `${folder}-v2`), 'code/work/shop-v2'],
  ['git init in a parent', (home, folder) => home.git(path.dirname(folder), 'init'), 'code/work/shop'],
  [
    'a new autoMemoryDirectory',
    (home, folder) => put(home, folder, { '.claude/settings.json': '{"autoMemoryDirectory":"~/notes"}' }),
    'code/work/shop',
  ],
])('memory stranded by %s is found, with its new place, until it is relinked', async (_name, change, place) => {
  const home = newHome();
  const { folder, memory, index } = home.project('work/shop');
  home.write(index, '- a fact\n');
  await doctor(home);
  change(home, folder);
  const [finding, ...others] = await doctor(home);
  expect([finding?.check, finding?.path, others]).toEqual(['orphaned-memory', memory, []]);
  const { file, suggestions } = finding!.stranded!;
  expect(suggestions[0]!.folder).toBe(path.join('~', place));

  const repair = { kind: 'relink', file, to: suggestions[0]!.id } as const;
  const { operation } = await withEngine(home.machine(), (_, { api }) => api.repair({ repair }));
  expect(await found(home)).toEqual([]);
  const projects = await withEngine(home.machine(), (_, { api }) => api.projects({}));
  expect(projects.filter((project) => project.folder === null)).toEqual([]);
  await withEngine(home.machine(), (_, { api }) => api.undo({ operation: operation! }));
  expect(await found(home)).toEqual([`orphaned-memory ${memory}`]);
});

test('a worktree that was moved without git is reported until git is told', async () => {
  const home = newHome();
  const { folder, memory, index } = home.project('shop');
  home.write(index, '- a fact\n');
  for (const args of [['init'], ['commit', '--allow-empty', '-m', 'one'], ['worktree', 'add', '../tree']])
    home.git(folder, ...args);
  const moved = path.join(folder, '../moved');
  fs.renameSync(path.join(folder, '../tree'), moved);
  home.project('moved');
  expect(await found(home)).toEqual([`orphaned-memory ${memory}`]);
  home.git(moved, 'worktree', 'repair');
  expect(await found(home)).toEqual([]);
});

test('a broken import that worktrees share is reported once, and one of a single worktree too', async () => {
  const home = newHome();
  const { folder } = home.project('shop');
  put(home, folder, { 'CLAUDE.md': 'See @docs/gone.md\n' });
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'one']]) home.git(folder, ...args);
  const trees = ['a-tree', 'shop/.claude/worktrees/b', 'z-tree'].map((name) => home.project(name).folder);
  for (const tree of trees) home.git(folder, 'worktree', 'add', tree);
  put(home, trees[2], { 'CLAUDE.md': 'See @docs/other.md\n' });
  expect(await found(home)).toEqual([folder, trees[2]].map((each) => `import-dropped ${path.join(each, 'CLAUDE.md')}`));
});

test('the check-up can pause after each project, so that it holds up no alert', async () => {
  const home = newHome();
  const names = ['shop', 'blog', 'farm'];
  for (const name of names) home.write(home.project(name).index, text(entries(2)));
  const pauses = await withEngine(home.machine(), (engine) => [...checkUp(engine)].length);
  expect(pauses).toBeGreaterThanOrEqual(names.length);
});
