/** The fixture was written by the release 98164a9, and the JSON beside it is that release's `log --json`. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { zstdDecompressSync } from 'node:zlib';
import { build } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { inSlices } from '../system/slices.ts';
import { newHome } from '../testing/watching.ts';
import { firstValue } from './connection.ts';
import { StorageFault } from './faults.ts';
import { History } from './history.ts';
import { dropMigrationCopy } from './migration.ts';
import { setAsideIfDamaged } from './set-aside.ts';
import { publicVersion } from './versions.ts';

const fixture = (name) => fs.readFileSync(path.join(import.meta.dirname, 'fixtures', name));
const RELEASED_FILE = zstdDecompressSync(fixture('format-1.db.zst'));
const RELEASED_LOG = JSON.parse(fixture('format-1.log.json'));

function releasedHistory() {
  const home = newHome();
  const file = path.join(home.data, 'history.db');
  home.write(file, RELEASED_FILE);
  return { folder: home.data, file, copy: `${file}.before-upgrade` };
}

function open(folder, options) {
  const history = new History(folder, options);
  onTestFinished(() => history.close());
  return history;
}

function formatOnDisk(file) {
  using db = new DatabaseSync(file, { readOnly: true });
  return Number(firstValue(db, 'PRAGMA user_version'));
}

async function expectWhole(history) {
  const log = RELEASED_LOG.map((version) => ({ ...version, source: 'watched', exact: true, loadedOnly: false }));
  expect(history.versions.page(null).map(publicVersion)).toEqual(log);
  expect(history.versions.page({ file: 1 }, 5, 9).map(({ id }) => id)).toEqual([4, 3, 1]);
  expect(history.search.findWords('grusse', {})).toMatchObject([{ version: 2, current: false }]);
  expect(history.incidents.allOpen()).toMatchObject([{ kind: 'deleted' }]);
  expect(history.operations.latest()).toMatchObject([{ kind: 'recover' }]);
  expect(await inSlices(history.verify(), 100)).toMatchObject({ ok: true, checked: 5 });
}

function spy(owner, method, implementation) {
  const mock = vi.spyOn(owner, method).mockImplementation(implementation);
  onTestFinished(() => mock.mockRestore());
  return mock;
}

test('a released history is migrated whole, and no copy stays', async () => {
  const { folder, file, copy } = releasedHistory();
  const history = open(folder);
  await expectWhole(history);
  expect(history.search.find('grüße')).toMatchObject([{ version: 2, current: false }]);
  expect(history.versions.page(null).map(({ origin }) => origin)).toEqual([
    'change',
    'own',
    'change',
    'change',
    'first',
    'first',
  ]);
  expect([formatOnDisk(file), history.isReadOnly, fs.existsSync(copy)]).toEqual([3, false, false]);
});

test('versions keep their order where the clock had jumped', () => {
  const { folder, file } = releasedHistory();
  const db = new DatabaseSync(file);
  db.exec('UPDATE versions SET at = at + 1000000000 * (id % 3)');
  db.close();
  expect(
    open(folder)
      .versions.page(null)
      .map(({ id }) => id),
  ).toEqual([6, 5, 4, 3, 2, 1]);
});

test('opened only for reading, it is read whole and left as it is', async () => {
  const { folder, file } = releasedHistory();
  const history = open(folder, { readOnly: true });
  await expectWhole(history);
  expect(() => history.memos.write('topic', 'key', 1)).toThrow(StorageFault);
  expect(fs.readFileSync(file).equals(RELEASED_FILE)).toBe(true);
});

test('without room it is read as it is, and migrated by the first write that finds room', async () => {
  const { folder, file, copy } = releasedHistory();
  const full = spy(fs, 'statfsSync', () => ({ bavail: 1, bsize: 4096 }));
  const history = open(folder);
  await expectWhole(history);
  expect(() => history.memos.write('topic', 'key', 1)).toThrow('too full to upgrade');
  expect([formatOnDisk(file), fs.existsSync(copy)]).toEqual([1, false]);
  full.mockRestore();
  history.memos.write('topic', 'key', 1);
  expect([formatOnDisk(file), history.isReadOnly]).toEqual([3, false]);
  await expectWhole(history);
});

test('it is not migrated under an older Stillkept, whose versions are read meanwhile', () => {
  const { folder, file } = releasedHistory();
  const older = new DatabaseSync(file);
  older.exec('SELECT 1 FROM versions');
  const history = open(folder);
  expect(() => history.transaction(() => undefined)).toThrow('Quit that one first');
  older.exec("UPDATE versions SET gist = 'later' WHERE id = 6");
  expect(history.versions.get(6).gist).toBe('later');
  older.close();
  history.transaction(() => undefined);
  expect([formatOnDisk(file), history.versions.get(6).gist]).toEqual([3, 'later']);
});

test.each([
  [
    'the disk fills up',
    () => {
      throw Object.assign(new Error('full'), { errcode: 13 });
    },
  ],
  ['the result does not verify', (db) => db.exec('DELETE FROM versions WHERE id = 3')],
])('when %s, the old history stays', async (_, spoil) => {
  const { folder, file, copy } = releasedHistory();
  // oxlint-disable-next-line typescript/unbound-method
  const { exec } = DatabaseSync.prototype;
  spy(DatabaseSync.prototype, 'exec', function (sql) {
    if (sql === 'PRAGMA user_version = 3') spoil(this);
    exec.call(this, sql);
  });
  const history = open(folder);
  await expectWhole(history);
  expect([formatOnDisk(file), history.isReadOnly, fs.existsSync(copy)]).toEqual([1, true, false]);
});

test('a kill at any step loses nothing, and the next start finishes the migration', { timeout: 120_000 }, async () => {
  const outDir = newHome().root;
  const ssr = path.join(import.meta.dirname, '../testing/migration-killed.ts');
  const rollupOptions = { output: { entryFileNames: 'killed.mjs' } };
  await build({ configFile: false, logLevel: 'error', build: { ssr, outDir, rollupOptions } });
  const states = new Set();
  for (let step = 1; ; step++) {
    const { folder, file, copy } = releasedHistory();
    const [code] = await once(spawn(process.execPath, [path.join(outDir, 'killed.mjs'), file, String(step)]), 'exit');
    if (code === 0) break;
    expect(step).toBeLessThan(100);
    states.add(`format ${formatOnDisk(file)}, ${fs.existsSync(copy) ? 'a' : 'no'} copy`);
    await expectWhole(open(folder));
    expect([formatOnDisk(file), fs.existsSync(copy)], `killed at step ${step}`).toEqual([3, false]);
  }
  expect([...states]).toEqual(['format 1, no copy', 'format 1, a copy', 'format 3, a copy', 'format 3, no copy']);
});

test('a copy that was left behind can be dropped, and does not bring back a deleted history', () => {
  const { folder, file, copy } = releasedHistory();
  fs.copyFileSync(file, copy);
  dropMigrationCopy(folder);
  expect(fs.readdirSync(folder)).toEqual(['history.db']);
  fs.renameSync(file, copy);
  expect([open(folder).versions.page(null), fs.existsSync(copy)]).toEqual([[], false]);
});

test.each([
  ['of format 1', () => undefined],
  ['that was migrated', (folder) => new History(folder).close()],
])('a damaged history %s is salvaged whole', async (_, prepare) => {
  const { folder, file } = releasedHistory();
  prepare(folder);
  fs.writeFileSync(file, 'spoilt! '.repeat(40), { flag: 'r+' });
  expect(setAsideIfDamaged(folder, 0, { closely: false })).toHaveLength(1);
  const history = open(folder);
  // A salvage leaves the indexes to be made again, which every search does first.
  history.search.catchUp();
  await expectWhole(history);
});
