import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Home } from '../../testing/home.ts';
import { Turns } from './turns.ts';

const LONG = 60_000;
let home: Home;
let file: string;

beforeEach(() => {
  home = new Home();
  file = path.join(home.claude, 'CLAUDE.md');
});
afterEach(() => fs.rmSync(home.root, { recursive: true }));

function turns(turnMs: number, waitMs: number) {
  return new Turns(home.machine(), { turnMs, waitMs });
}

test('the changes of writers who come at once all land', async () => {
  home.write(file, '');
  const append = async (letter: string) => {
    const own = turns(LONG, LONG);
    await own.take(letter, file);
    await fs.promises.writeFile(file, (await fs.promises.readFile(file, 'utf8')) + letter);
    own.release(letter);
  };
  await Promise.all(['a', 'b', 'c', 'd', 'e'].map(append));
  expect(fs.readFileSync(file, 'utf8')).toHaveLength(5);
});

test('a waiter gives up, another file is free, and a turn runs out', async () => {
  await turns(LONG, LONG).take('a', file);
  expect(await turns(LONG, 30).take('b', file)).toBe(false);
  expect(await turns(LONG, LONG).take('b', `${file}.other`)).toBe(true);
  expect(await turns(30, LONG).take('b', file)).toBe(true);
});

test('a dead holder frees its turn, unless its process id is from another container', async () => {
  await turns(LONG, LONG).take('a', file);
  const folder = path.join(home.data, 'turns');
  const dead = spawnSync(process.execPath, ['-e', '']).pid;
  const [ticket = ''] = fs.readdirSync(folder);
  const [key, host, , time] = ticket.split('.');
  const foreign = path.join(folder, [key, 'elsewhere', dead, time].join('.'));
  fs.renameSync(path.join(folder, ticket), foreign);
  expect(await turns(LONG, 30).take('b', file)).toBe(false);
  fs.renameSync(foreign, path.join(folder, [key, host, dead, time].join('.')));
  expect(await turns(LONG, 1000).take('b', file)).toBe(true);
});

test('with no place for a ticket, the writer goes ahead', async () => {
  home.write(home.data, 'a file');
  expect(await turns(LONG, LONG).take('a', file)).toBe(false);
});
