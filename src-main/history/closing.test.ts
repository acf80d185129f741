// Windows cannot rename or delete a file that is open, so a failed start must leave no connection behind.
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withEngine } from '../engine/one-shot.ts';
import { newHome, scan } from '../testing/watching.ts';

/** Every connection that prepares a statement from now on. */
function usedConnections() {
  const prepare = vi.spyOn(DatabaseSync.prototype, 'prepare');
  onTestFinished(() => prepare.mockRestore());
  return prepare.mock.contexts as DatabaseSync[];
}

test.each(['memos', 'operations'])('a command that cannot read the table %s closes the history', async (table) => {
  const home = newHome();
  await scan(home);
  {
    using db = new DatabaseSync(path.join(home.data, 'history.db'));
    db.exec(`DROP TABLE ${table}`);
  }
  const connections = usedConnections();
  await expect(withEngine(home.machine(), () => null)).rejects.toThrow(table);
  expect(connections.length).toBeGreaterThan(0);
  expect(connections.filter(({ isOpen }) => isOpen)).toEqual([]);
});

test('a damaged history that another program holds open stays whole, with its log, until it is free', async () => {
  const home = newHome();
  home.write(home.project('shop').index, '- A fact.\n');
  await scan(home);
  const file = path.join(home.data, 'history.db');
  fs.writeFileSync(file, 'spoilt! '.repeat(40), { flag: 'r+' });
  fs.writeFileSync(`${file}-wal`, 'log');
  const { renameSync } = fs;
  const rename = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (from === file) throw Object.assign(new Error('EBUSY'), { code: 'EBUSY' });
    renameSync(from, to);
  });
  onTestFinished(() => rename.mockRestore());

  await expect(scan(home)).rejects.toThrow('another program is using it');
  expect(fs.readdirSync(home.data).filter((name) => name.includes('.db'))).toEqual(['history.db', 'history.db-wal']);
  rename.mockRestore();
  expect(await withEngine(home.machine(), ({ setAside }) => setAside)).toHaveLength(1);
});
