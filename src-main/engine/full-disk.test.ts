import { DatabaseSync, StatementSync } from 'node:sqlite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { text } from '../testing/home.ts';
import { facts } from '../testing/prose.ts';
import { newHome, scan, Watching } from '../testing/watching.ts';
import { withCommandApi } from './index.ts';
import { withEngine } from './one-shot.ts';

/** Every commit fails as SQLite's does on a full disk, until the returned function is called. */
function fillDisk({ evenSingleWrites = false } = {}) {
  const fail = () => {
    throw Object.assign(new Error('database or disk is full'), { errcode: 13 });
  };
  // oxlint-disable-next-line typescript/unbound-method
  const { exec } = DatabaseSync.prototype;
  const spies = [
    vi.spyOn(DatabaseSync.prototype, 'exec').mockImplementation(function (sql) {
      if (sql === 'COMMIT') fail();
      exec.call(this, sql);
    }),
  ];
  if (evenSingleWrites) spies.push(vi.spyOn(StatementSync.prototype, 'run').mockImplementation(fail));
  const makeRoom = () => spies.forEach((spy) => spy.mockRestore());
  onTestFinished(makeRoom);
  return makeRoom;
}

test('versions written while the disk is full are stored, in order, and judged once there is room', async () => {
  const home = newHome();
  const [old, taught] = [text(facts('old', 3)), text(facts('old', 3), facts('taught', 2))];
  home.write(home.shared, old);
  const watching = await Watching.start(home);
  const makeRoom = fillDisk();
  const from = watching.events.length;
  home.writeAsClaude(home.shared, taught);
  await vi.waitFor(async () => expect((await watching.api.status({})).degraded).not.toBeNull(), 10_000);
  expect((await watching.api.status({})).problems).toMatchObject([
    { message: expect.stringContaining('disk is full') },
  ]);
  home.writeAsClaude(home.shared, old);
  makeRoom();
  await watching.stored(home.shared, taught, from);
  expect((await watching.incident({ kind: 'rollback' })).files[0].lostLines).toEqual(facts('taught', 2));
  await vi.waitFor(
    async () => expect(await watching.api.status({})).toMatchObject({ degraded: null, problems: [] }),
    10_000,
  );
});

test('on a full disk a command still answers, and writes to no memory file', async () => {
  const home = newHome();
  home.write(home.shared, 'One.\n');
  await scan(home);
  home.write(home.shared, 'One.\nTwo.\n');
  fillDisk();
  await withEngine(home.machine(), async ({ storageFault }, { api }) => {
    expect([storageFault, (await api.text({ version: 1 })).text]).toEqual([
      expect.stringContaining('disk is full'),
      'One.\n',
    ]);
    await expect(api.repair({ repair: { kind: 'restore', version: 1 } })).rejects.toThrow('disk is full');
  });
  expect(home.read(home.shared)).toBe('One.\nTwo.\n');
});

test('on a full disk a command warns that its answer may be out of date, and a search does not fail', async () => {
  const home = newHome();
  home.write(home.shared, 'One.\n');
  await scan(home);
  home.write(home.shared, 'One.\nTwo.\n');
  fillDisk();
  const warn = vi.fn();
  await withCommandApi(home.machine(), warn, async (api) => {
    expect(await api.log({})).toHaveLength(1);
    expect(await api.searchAll({ text: 'Two' })).toEqual([]);
  });
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/disk is full.*may be out of date/)]]);
});

test('a watcher starts on a full disk as degraded, and stores and judges what it held once there is room', async () => {
  const home = newHome();
  home.write(home.shared, text(facts('old', 3)));
  await scan(home);
  home.write(home.shared, '');
  const makeRoom = fillDisk({ evenSingleWrites: true });
  const watching = await Watching.start(home);
  await watching.until((event) => event.event === 'degraded' && event.cause !== null);
  makeRoom();
  await watching.incident({ rule: 'emptied' });
  await watching.until((event) => event.event === 'degraded' && event.cause === null);
});
