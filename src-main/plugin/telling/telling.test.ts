import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { leaveRecord, MOST_RECORDS, waitingRecords } from '../../claude/plugin-records.ts';
import { withEngine } from '../../engine/one-shot.ts';
import { salvage } from '../../history/salvage.ts';
import { text } from '../../testing/home.ts';
import type { Home } from '../../testing/home.ts';
import { newHome, scan, Watching } from '../../testing/watching.ts';
import { hookCallFrom } from '../hook-call.ts';
import type { HookAnswer } from '../hook-call.ts';
import { notices } from './notices.ts';
import { shellWrites } from './shell-writes.ts';

const notes = (amount: number) => text(Array.from({ length: amount }, (_, i) => `- Supplier ${i} is paid monthly.`));

function session(home: Home, project: string, id = 'one') {
  const setting = { machine: home.machine(), project };
  const tell = notices(setting);
  const watchShell = shellWrites(setting);
  const { signal } = new AbortController();
  const call = (event: string) => hookCallFrom({ event, tool: 'Bash', session: id, cwd: project, toolUse: 'use' })!;
  return {
    prompt: () => (tell(call('UserPromptSubmit'), signal) as HookAnswer | undefined)?.context,
    begin: () => void watchShell(call('PreToolUse'), signal),
    end: (event = 'PostToolUse') => void watchShell(call(event), signal),
  };
}

function authorsOf(home: Home, file: string) {
  return withEngine(home.machine(), ({ history }) =>
    history.versions
      .ofFile(history.files.at(file)!.id)
      .map(({ author }) => author && `${author.certainty} ${author.session}`),
  );
}

test('a loss is told once, to its own project, without its text, until it is muted or dismissed', async () => {
  const home = newHome();
  const shop = home.project('shop');
  const instructions = path.join(shop.folder, 'CLAUDE.md');
  home.write(instructions, notes(8));
  await scan(home);
  const running = session(home, shop.folder);
  expect(running.prompt()).toBeUndefined();

  fs.rmSync(instructions);
  const [incident] = await scan(home);
  const told = running.prompt();
  expect(told).toMatch(/^Stillkept: .*CLAUDE\.md" was deleted, with 8 lines/);
  expect(told).not.toContain('Supplier');
  expect(running.prompt()).toBeUndefined();
  expect(session(home, shop.folder).prompt()).toBeUndefined();
  expect(session(home, home.project('blog').folder, 'two').prompt()).toBeUndefined();

  const settings = path.join(home.data, 'settings.json');
  home.write(settings, JSON.stringify({ mutedFiles: [instructions] }));
  expect(session(home, shop.folder, 'three').prompt()).toBeUndefined();
  fs.rmSync(settings);
  expect(session(home, shop.folder, 'three').prompt()).toBeDefined();
  await withEngine(home.machine(), ({ history }) => history.incidents.close(incident!.id, 'dismissed', Date.now()));
  expect(session(home, shop.folder, 'four').prompt()).toBeUndefined();
});

test('the cut is told with a locked or damaged history, which is left as it is', async () => {
  const home = newHome();
  const shop = home.project('shop');
  home.write(shop.index, notes(230));
  await scan(home);
  const file = path.join(home.data, 'history.db');
  const locker = new DatabaseSync(file);
  locker.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE');
  const whileLocked = session(home, shop.folder).prompt();
  locker.close();
  expect(whileLocked).toContain('30 lines past the cut');
  home.write(file, 'no database');
  expect(session(home, shop.folder, 'two').prompt()).toContain('30 lines past the cut');
  expect(fs.readdirSync(home.data).filter((name) => name.startsWith('history'))).toEqual(['history.db']);
});

test('memory that a move left behind is told to the moved project alone', async () => {
  const home = newHome();
  const shop = home.project('shop');
  home.write(shop.index, notes(3));
  await scan(home);
  const moved = path.join(home.path, 'clients', 'shop');
  fs.mkdirSync(path.dirname(moved));
  fs.renameSync(shop.folder, moved);
  expect(session(home, moved).prompt()).toContain('left behind: 1 file');
  expect(session(home, home.project('blog').folder, 'two').prompt()).toBeUndefined();
});

test('shell writes get their author with no watcher: an append, a new note and a removal', async () => {
  const home = newHome();
  const shop = home.project('shop');
  const added = path.join(shop.memory, 'added.md');
  const removed = path.join(shop.folder, 'CLAUDE.md');
  home.write(shop.index, notes(2));
  home.write(removed, notes(8));
  await scan(home);
  const shell = session(home, shop.folder);
  shell.begin();
  fs.appendFileSync(shop.index, '- Refunds take a week.\n');
  home.write(added, 'Returns go to the warehouse.\n');
  fs.rmSync(removed);
  shell.end('PostToolUseFailure');

  expect((await scan(home))[0]?.suspects).toMatchObject([{ session: 'one', certainty: 'likely' }]);
  expect(await authorsOf(home, shop.index)).toEqual(['likely one', null]);
  expect(await authorsOf(home, added)).toEqual(['likely one']);
  expect(waitingRecords(home.machine()).size).toBe(0);
});

test('a record that comes after the verdict reaches the incident, and an overlap is only possible', async () => {
  const home = newHome();
  const shop = home.project('shop');
  home.write(shop.index, notes(8));
  const watching = await Watching.start(home);
  const one = session(home, shop.folder);
  const two = session(home, shop.folder, 'two');
  one.begin();
  two.begin();
  home.write(shop.index, '');
  await watching.incident({ kind: 'wiped' });

  let from = watching.events.length;
  one.end();
  expect((await watching.incident({}, from)).suspects).toMatchObject([{ session: 'one', certainty: 'likely' }]);
  from = watching.events.length;
  two.end();
  expect((await watching.incident({}, from)).suspects).toMatchObject([
    { session: 'one', certainty: 'possible' },
    { session: 'two', certainty: 'possible' },
  ]);
});

test('another session’s Write during a shell command stays its own', async () => {
  const home = newHome();
  const shop = home.project('shop');
  home.write(shop.index, notes(2));
  await scan(home);
  const shell = session(home, shop.folder);
  const writer = home.session(shop.folder);
  shell.begin();
  writer.write(shop.index, notes(3));
  shell.end();
  expect((await authorsOf(home, shop.index))[0]).toBe(`known ${writer.id}`);
});

test('a prevented loss is on one page of the timeline, outlives salvage, and goes with its file', async () => {
  const home = newHome();
  const shop = home.project('shop');
  home.write(shop.index, notes(2));
  await scan(home);
  leaveRecord(home.machine(), { kind: 'prevented', path: shop.index, session: 'one', lines: 4 });
  home.write(shop.index, notes(3));
  await withEngine(home.machine(), async (_, { api }) => {
    const first = await api.timeline({ filter: {}, limit: 1 });
    const second = await api.timeline({ filter: {}, limit: 1, before: first.next! });
    const types = [...first.entries, ...second.entries].map(({ type }) => type);
    expect(types).toEqual(['version', 'prevented', 'version']);
    expect((await api.timeline({ filter: { store: 'skills' }, limit: 9 })).entries).toEqual([]);
  });
  const file = path.join(home.data, 'history.db');
  salvage(file, `${file}.fresh`);
  fs.renameSync(`${file}.fresh`, file);
  await withEngine(home.machine(), ({ history }) => {
    expect(history.memos.keys('prevented')).toHaveLength(1);
    history.transaction(() => history.forgetting.eraseFiles([history.files.at(shop.index)!]));
    expect(history.memos.keys('prevented')).toEqual([]);
  });
});

test('records are bounded, and files that are no records are dropped', async () => {
  const home = newHome();
  for (let i = 0; i < MOST_RECORDS + 5; i++) home.write(path.join(home.data, 'plugin-records', `0-${i}.json`), '{');
  leaveRecord(home.machine(), { kind: 'prevented', path: home.shared, session: 'one', lines: 4 });
  expect(waitingRecords(home.machine()).size).toBe(MOST_RECORDS);
  await scan(home);
  expect(waitingRecords(home.machine()).size).toBe(1);
});
