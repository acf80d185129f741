import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { newHome } from '../testing/watching.ts';
import { Database } from './database.ts';
import { Lock } from './lock.ts';

const FIRST = 'CREATE TABLE notes (text TEXT)';
const SECOND = "ALTER TABLE notes ADD COLUMN colour TEXT DEFAULT 'red'";

function databaseAt(migrations) {
  const file = path.join(newHome().root, 'test.db');
  const db = new Database(file, migrations);
  db.run("INSERT INTO notes (text) VALUES ('kept')");
  db.close();
  return file;
}

test('an older format is migrated with its rows', () => {
  const db = new Database(databaseAt([FIRST]), [FIRST, SECOND]);
  expect(db.all('SELECT * FROM notes')).toEqual([{ text: 'kept', colour: 'red' }]);
  db.close();
});

test('a migration that fails half-way changes nothing', () => {
  const file = databaseAt([FIRST]);
  expect(() => new Database(file, [FIRST, 'DELETE FROM notes; nonsense'])).toThrow(/syntax/);
  const db = new Database(file, [FIRST]);
  expect(db.number('SELECT count(*) FROM notes')).toBe(1);
  db.close();
});

test('a newer format is refused untouched', () => {
  const file = databaseAt([FIRST, SECOND]);
  const bytes = fs.readFileSync(file);
  expect(() => new Database(file, [FIRST])).toThrow(/newer Stillkept/);
  expect(fs.readFileSync(file).equals(bytes)).toBe(true);
});

test('a lock has one holder at a time', async () => {
  const file = path.join(newHome().root, 'lock');
  const [first, second] = [new Lock(file), new Lock(file)];
  expect([first.tryTake(), second.tryTake()]).toEqual([true, false]);
  const turn = second.during(() => first.tryTake());
  first.release();
  expect(await turn).toBe(false);
});
