// Windows cannot rename or delete a file that is open, so a failed start must leave no connection behind.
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
