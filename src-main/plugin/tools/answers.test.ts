import { generateKeyPairSync } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withLookups } from '../../engine/index.ts';
import { withEngine } from '../../engine/one-shot.ts';
import { text } from '../../testing/home.ts';
import { newHome, scan } from '../../testing/watching.ts';
import { answerTo } from './answers.ts';

const askerIn =
  (home, folder) =>
  (tool, input = {}) =>
    withLookups(home.machine(), folder, (lookups) => answerTo(lookups, tool, input));
const quotes = (answer) => answer.match(/(?<=^> ).*/gm) ?? [];
const buildIndex = (home) => withEngine(home.machine(), ({ history }) => history.search.catchUp());
const numbered = (amount, words) => Array.from({ length: amount }, (_, i) => `- ${words} ${i}.`);

test('a search is the same with and without the index, and marks what is no longer in the file', async () => {
  const home = newHome();
  const { folder, index } = home.project('shop');
  const ask = askerIn(home, folder);
  home.write(index, text('- Invoices are rounded half-even.', '- Invoices go out on Monday.'));
  await scan(home);
  await buildIndex(home);
  home.write(index, Buffer.from('\uFEFF- Invoices go out on Monday.\r\n- Invoices für Straße 5.\r\n', 'utf16le'));
  await scan(home);
  const unindexed = await ask('search', { query: 'invoices' });
  expect(unindexed).toMatch(/OLD, removed .*\n> - Invoices are rounded/);
  expect(unindexed).toMatch(/still in the file\n> - Invoices für/);
  await buildIndex(home);
  expect((await ask('search', { query: 'invoices' })).split('\n').sort()).toEqual(unindexed.split('\n').sort());
  expect(quotes(await ask('search', { query: 'STRASSE invoice' }))).toEqual(['- Invoices für Straße 5.']);

  home.write(index, text('- Invoices go out on Monday.'));
  expect(await ask('search', { query: 'Straße' })).toContain('OLD, removed since');
  expect(await ask('search', { query: 'Monday' })).toContain('still in the file');
  expect(await ask('version_text', { version: 2 })).toContain('OLD text');
  expect(await ask('file_history', { path: 'MEMORY.md' })).toMatch(/Version 2.*latest\nVersion 1.*old\n.*has changed/);
  await expect(ask('search', { query: ' ' })).rejects.toThrow('invalid query');
});

test('no tool shows a key, and no piece of one can be searched for', async () => {
  const home = newHome();
  const { folder, index } = home.project('shop');
  const ask = askerIn(home, folder);
  const token = 'a1B2c3D4e5F6'.repeat(3);
  const pem = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({ type: 'pkcs1', format: 'pem' });
  const pemLine = String(pem).split('\n')[2];
  home.write(index, text(`- Deploy with ghp_${token}`, String(pem), numbered(5, 'Note')));
  await scan(home);
  home.write(index, '');
  await scan(home);
  await buildIndex(home);
  for (const query of [token.slice(4, 12), `deploy ${token.slice(4, 8)}`, pemLine.slice(5, 25)])
    expect(await ask('search', { query })).toMatch(/^No stored line/);
  for (const [tool, input] of Object.entries({
    search: { query: 'e' },
    version_text: { version: 1 },
    open_incidents: {},
  })) {
    const answer = await ask(tool, input);
    expect(answer).toContain(tool === 'open_incidents' ? '> - Note 0.' : 'Deploy with ghp_');
    expect(answer).not.toContain(token.slice(4, 12));
    expect(answer).not.toContain(pemLine);
  }
});

test('a session sees its own project and the user’s files, however it asks, until a setting widens that', async () => {
  const home = newHome();
  const shop = home.project('shop');
  const other = home.project('shop-two');
  const chosen = path.join(home.claude, 'settings.json');
  const worktree = path.join(home.path, 'code', 'fix');
  const settings = (more) =>
    home.write(path.join(home.data, 'settings.json'), JSON.stringify({ chosenFiles: [chosen], ...more }));
  home.git(shop.folder, 'init');
  home.git(shop.folder, 'commit', '--allow-empty', '-m', 'Start');
  home.git(shop.folder, 'worktree', 'add', worktree);
  fs.mkdirSync(path.join(shop.folder, 'api'));
  settings({});
  home.write(chosen, '{"env": {"A": "Rule of the settings"}}');
  home.write(shop.index, text('- Rule of the shop.'));
  const hidden = home.project('../.claude-worktrees/blog');
  home.write(path.join(hidden.folder, 'CLAUDE.md'), text('- Rule of the blog.'));
  home.write(path.join(home.claude, 'CLAUDE.md'), text('- Rule of the user.'));
  await scan(home);
  home.write(other.index, text(numbered(50, 'Rule of another')));
  await scan(home);
  home.write(other.index, '');
  const [
    {
      files: [{ before }],
    },
  ] = await scan(home);

  for (const folder of [shop.folder, worktree, path.join(shop.folder, 'api')]) {
    const found = quotes(await askerIn(home, folder)('search', { query: 'rule' }));
    expect(found.sort()).toEqual(['- Rule of the shop.', '- Rule of the user.']);
  }
  for (const folder of [home.path, path.dirname(shop.folder)])
    expect(quotes(await askerIn(home, folder)('search', { query: 'rule' }))).toEqual(['- Rule of the user.']);
  const ask = askerIn(home, shop.folder);
  await expect(ask('version_text', { version: before })).rejects.toThrow('that you may look up');
  await expect(ask('file_history', { path: other.index })).rejects.toThrow('that you may look up');
  expect(await ask('open_incidents')).toContain('no open incident');

  settings({ lookUpAllProjects: true });
  expect(await ask('open_incidents')).toContain('Rule of another');
  expect(await ask('search', { query: 'settings' })).toMatch(/^No stored line/);
  await expect(ask('file_history', { path: chosen })).rejects.toThrow('that you may look up');
});

test('long answers come in pages that leave nothing out', async () => {
  const home = newHome();
  const { folder, memory } = home.project('shop');
  const lines = [...numbered(45, 'Ledger'), ...numbered(900, 'Another note that is rather long')];
  home.write(path.join(memory, 'notes.md'), text(lines));
  await scan(home);
  async function pages(tool, input) {
    const answer = await askerIn(home, folder)(tool, input);
    expect(answer.length).toBeLessThan(14_000);
    const offset = Number(/call again with offset (\d+)/.exec(answer)?.[1]);
    return [quotes(answer), ...(offset ? await pages(tool, { ...input, offset }) : [])];
  }
  const hits = await pages('search', { query: 'ledger' });
  expect(hits.map((page) => page.length)).toEqual([20, 20, 5]);
  expect(hits.flat()).toEqual(lines.slice(0, 45));
  expect((await pages('version_text', { version: 1 })).flat()).toEqual(lines);
});
