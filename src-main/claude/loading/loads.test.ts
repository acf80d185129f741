import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Home } from '../../testing/home.ts';
import { needs } from '../../testing/lacks.ts';
import { importsOf } from './imports.ts';
import { loadsFor } from './loads.ts';

let home, shop;
beforeEach(() => {
  home = new Home();
  shop = home.project('shop');
});
afterEach(() => home.remove());

const at = (name) => path.resolve(shop.folder, name);

/** A value of `{ link }` makes a link, and any other object JSON. */
function load(files, start = '.', options = {}) {
  for (const [name, content] of Object.entries<string & { link: string }>(files)) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    if (typeof content.link === 'string')
      fs.symlinkSync(at(content.link), at(name), name.endsWith('.md') ? 'file' : 'dir');
    else home.write(at(name), content.constructor === Object ? JSON.stringify(content) : content);
  }
  fs.mkdirSync(at(start), { recursive: true });
  const loading = loadsFor(home.machine(), at(start), { managedFolder: at('../managed'), ...options });
  const name = (file) => path.relative(shop.folder, file.path).replaceAll(path.sep, '/');
  return {
    ...loading,
    names: loading.files.map(name),
    laterNames: loading.later.map(name),
    reasons: Object.fromEntries(loading.skipped.map((file) => [name(file), file.reason])),
  };
}

test('managed, user, project, local and auto files load in that order', () => {
  const { files, memoryDir } = load({
    [shop.index]: '- note',
    'CLAUDE.local.md': 'local',
    '.claude/rules/a.md': 'rule',
    'CLAUDE.md': '---\na: b\n---\none\n\n<!-- c -->\n\ntwo\n',
    '../../.claude/CLAUDE.md': 'user',
    '../managed/managed-settings.json': { claudeMd: 'one\ntwo\n' },
  });
  const rows = files.map((file) => `${file.kind} ${file.loadedLines}`);
  expect(rows).toEqual(['managed 2', 'user 1', 'project 3', 'project 1', 'local 1', 'auto 1']);
  expect(files[0].path).toBe(at('../managed/managed-settings.json'));
  expect(memoryDir).toBe(shop.memory);
});

test('imports are taken from prose, not from code, comments or addresses', () => {
  const text =
    '@a.md **@b.md#x** @~/c\\ d.md\n\n- @e.md, `@no.md` (@no.md) a@no.md\n\n```\n@no.md\n```\n<!-- @no.md -->';
  const expected = [at('a.md'), at('b.md'), path.join(home.path, 'c d.md'), at('e.md')];
  expect(importsOf(text, at('CLAUDE.md'), home.path)).toEqual(expected);
});

test('imports go four files deep, once each', () => {
  const chain = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`${n}.md`, `@${n + 1}.md @CLAUDE.md`]));
  const { names, reasons } = load({ 'CLAUDE.md': '@1.md', ...chain });
  expect(names).toEqual(['CLAUDE.md', '1.md', '2.md', '3.md', '4.md']);
  expect(reasons).toEqual({ '5.md': 'import-too-deep' });
});

test('a missing file is told from a mention of a person or a package', () => {
  const text = 'Ask @alice. Mail team@example.org, use @scope/package, @app.route or @types/node.js. See @docs/a.md.';
  expect(load({ 'CLAUDE.md': text }).reasons).toEqual({ 'docs/a.md': 'import-missing' });
});

test('closing punctuation is dropped only after .md', () => {
  const { names, reasons } = load({ 'CLAUDE.md': '@a.md.) @b.json, @c!', 'a.md': 'a', 'b.json': '1', c: 'c' });
  expect(names).toEqual(['CLAUDE.md', 'a.md']);
  expect(reasons).toEqual({ 'b.json': 'import-punctuation', c: 'import-punctuation' });
});

test('an import from outside the launch folder needs approval', () => {
  home.git(shop.folder, 'init');
  expect(load({ 'CLAUDE.md': '@a.md', 'a.md': 'a' }, 'sub').reasons).toEqual({ 'a.md': 'outside-not-approved' });
  const projects = { [shop.folder]: { hasClaudeMdExternalIncludesApproved: true } };
  expect(load({ '../../.claude.json': { projects } }, 'sub').names).toEqual(['CLAUDE.md', 'a.md']);
});

test('a link outside is outside, even if it leads back in', () => {
  const { reasons } = load({ 'CLAUDE.md': '@../in.md', '../in.md': { link: 'a.md' }, 'a.md': 'a' });
  expect(reasons).toEqual({ '../in.md': 'outside-not-approved' });
});

test('a rules folder that is linked outside is not entered', () => {
  const { names } = load({ '.claude/rules': { link: '../out' }, '../out/r.md': { link: 'a.md' }, 'a.md': 'a' });
  expect(names).toEqual([]);
});

test('a file of the wrong type still loads through a link of the right one', () => {
  const { names } = load({ 'CLAUDE.md': '@a.png @a.md', 'a.png': 'text', 'a.md': { link: 'a.png' } });
  expect(names).toEqual(['CLAUDE.md', 'a.md']);
});

test('rules with paths and files in subfolders load later', () => {
  const { names, later } = load({
    '.claude/rules/all.md': '---\npaths: "**"\n---\nall',
    '.claude/rules/ts.md': '---\npaths: **/*.{ts,tsx}, lib/**\n---\nts',
    'api/CLAUDE.md': 'api',
    'node_modules/x/CLAUDE.md': 'x',
  });
  expect(names).toEqual(['.claude/rules/all.md']);
  expect(later.map((file) => file.when)).toEqual([
    { type: 'paths', patterns: ['**/*.{ts,tsx}', 'lib/**'] },
    { type: 'subfolder', folder: at('api') },
  ]);
  expect(load({}, '.', { subfolders: false }).laterNames).toEqual(['.claude/rules/ts.md']);
});

test('AGENTS.md gives way to a CLAUDE.md that says something else', () => {
  expect(load({ 'AGENTS.md': 'agents', 'CLAUDE.md': '' }).names).toEqual(['AGENTS.md']);
  expect(load({ 'CLAUDE.md': 'claude' }).reasons).toEqual({ 'AGENTS.md': 'agents-md-suppressed' });
  expect(load({ 'CLAUDE.md': '@AGENTS.md' }).reasons).toEqual({});
  expect(load({ 'CLAUDE.md': 'agents' }).reasons).toEqual({});
});

test('AGENTS.md follows the rules of its own folder, and is dropped if one says the same', () => {
  const files = { '.claude/rules/a.md': '1', 'AGENTS.md': '2', 'sub/.claude/rules/b.md': '3', 'sub/AGENTS.md': '1' };
  expect(load(files, 'sub').names).toEqual(['.claude/rules/a.md', 'AGENTS.md', 'sub/.claude/rules/b.md']);
});

test('the import of a rule with paths loads at once, in that rule’s place', () => {
  const files = { '.claude/rules/a.md': '---\npaths: x\n---\n@../../sub/b.md', 'sub/b.md': '1', 'AGENTS.md': '2' };
  expect(load(files, 'sub').names).toEqual(['sub/b.md', 'AGENTS.md']);
});

test('below a .claude folder, AGENTS.md comes before the rules', () => {
  const { names } = load({ '.claude/w/AGENTS.md': '1', '.claude/w/.claude/rules/a.md': '2' }, '.claude/w');
  expect(names).toEqual(['.claude/w/AGENTS.md', '.claude/w/.claude/rules/a.md']);
});

test('a nested worktree shares the memory and the private file of its main checkout', () => {
  const steps = [['init'], ['commit', '--allow-empty', '-m', 'one'], ['worktree', 'add', 'tree']];
  for (const step of steps) home.git(shop.folder, ...step);
  expect(load({ 'CLAUDE.md': 'main', 'CLAUDE.local.md': 'local' }, 'tree')).toMatchObject({
    memoryDir: shop.memory,
    names: ['CLAUDE.local.md'],
    reasons: { 'CLAUDE.md': 'main-checkout' },
  });
});

test('excludes match whole paths, and a linked rule by either name', () => {
  const { names, reasons } = load({
    '.claude/settings.json': { claudeMdExcludes: ['CLAUDE.md', '**/link.md'] },
    'CLAUDE.md': 'stays',
    '.claude/rules/link.md': { link: 'a.md' },
    'a.md': 'a',
  });
  expect([names, reasons]).toEqual([['CLAUDE.md'], { '.claude/rules/link.md': 'excluded' }]);
});

test('the setting that turns auto memory off is named, and a local one overrules it', () => {
  const notebook = '.claude/agent-memory/scout/MEMORY.md';
  const off = load({ [shop.index]: '- a', [notebook]: '- b', '.claude/settings.json': { autoMemoryEnabled: false } });
  expect(off).toMatchObject({ memoryDir: null, files: [], agents: [] });
  expect(off.autoMemoryOff).toEqual({ name: 'autoMemoryEnabled', settingsFile: at('.claude/settings.json') });
  const on = load({ '.claude/settings.local.json': { autoMemoryEnabled: true } });
  expect(on).toMatchObject({ autoMemoryOff: null, agents: [{ name: 'scout', scope: 'project' }] });
});

test.each([
  [',', /not valid JSON/],
  [',"model":5', /^model has/],
  [',"cleanupPeriodDays":0', /^cleanupPeriodDays has/],
  [',"statusLine":"x"', /^statusLine has/],
  [',"permissions":{"allow":"x"}', /^permissions has/],
])('settings that end in %s are ignored whole', (fault, cause) => {
  const settings = (rest) => load({ '.claude/settings.json': `{"autoMemoryDirectory":"~/notes"${rest}}` });
  expect(settings(',"unknown":1').memoryDir).toBe(path.join(home.path, 'notes'));
  expect(settings(fault)).toMatchObject({
    memoryDir: shop.memory,
    brokenSettings: [{ cause: expect.stringMatching(cause) }],
  });
});

test('a pipe is not waited for', () => {
  needs('named pipes in folders');
  execFileSync('mkfifo', [at('pipe.md')]);
  expect(load({ 'CLAUDE.md': '@pipe.md' }).reasons).toEqual({ 'pipe.md': 'unreadable' });
});

test('link loops get an answer', () => {
  const { names, reasons } = load({
    'CLAUDE.local.md': { link: 'CLAUDE.local.md' },
    '.claude/rules/loop': { link: '.claude/rules' },
  });
  expect([names, reasons]).toEqual([[], { 'CLAUDE.local.md': 'unreadable' }]);
});

test('huge files, UTF-16 and hostile Markdown each get an answer', () => {
  const { names, reasons } = load({
    'CLAUDE.md': '@huge.md @wide.md @deep.md',
    'huge.md': 'x'.repeat(4 * 2 ** 20 + 1),
    'wide.md': Buffer.from('\uFEFFwide', 'utf16le'),
    'deep.md': `${'> '.repeat(50_000)}@alice <!--\n\n${'*a [['.repeat(100_000)}`,
  });
  expect(names).toEqual(['CLAUDE.md', 'wide.md', 'deep.md']);
  expect(reasons).toEqual({ 'huge.md': 'too-large', 'wide.md': 'utf-16' });
});

test('a folder that does not exist is named', () => {
  expect(() => loadsFor(home.machine(), at('gone'))).toThrow(`There is no folder ${at('gone')}.`);
});
