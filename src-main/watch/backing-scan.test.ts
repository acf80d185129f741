/** A watcher by itself, with a quick rhythm, whose watches can be made deaf. */
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { newHome } from '../testing/watching.ts';
import { BackingScan, RHYTHM } from './backing-scan.ts';
import { FolderEvents } from './folder-events.ts';
import { Watcher } from './watcher.ts';

const HOUR = 3_600_000;

async function watchDeaf(home, backingScan) {
  const texts = new Map();
  const watcher = new Watcher({
    machine: home.machine(),
    known: [],
    report: ({ captures }) => {
      for (const { path: file, bytes } of captures) texts.set(file, bytes && Buffer.from(bytes).toString());
    },
    folderEvents: (listener) => new FolderEvents({ ...listener, changed: () => undefined }),
    backingScan,
  });
  onTestFinished(() => watcher.stop());
  const cowork = path.dirname(path.dirname(home.account));
  await watcher.scan([
    { kind: 'config', path: home.claude },
    { kind: 'cowork', path: cowork },
  ]);
  return (file, text) => vi.waitFor(() => expect(texts.get(file)).toBe(text), { timeout: 10_000 });
}

test('a missed change to a recent file is found by the quick check, which then has everything walked', async () => {
  const home = newHome();
  const { index, memory } = home.project('shop');
  home.write(index, 'one\n');
  const found = await watchDeaf(home, { checkMs: 20, walkMs: HOUR });
  home.write(path.join(memory, 'new.md'), 'new\n');
  home.write(index, 'two\n');
  await found(index, 'two\n');
  await found(path.join(memory, 'new.md'), 'new\n');
});

test('Cowork’s shared file is checked however many files have changed since', async () => {
  const home = newHome();
  home.write(home.shared, 'one\n');
  for (let i = 0; i < 600; i++) home.write(path.join(home.claude, 'rules', `${i}.md`), 'rule\n');
  const found = await watchDeaf(home, { checkMs: 20, walkMs: HOUR });
  home.write(home.shared, 'two\n');
  await found(home.shared, 'two\n');
});

test('a root that arrives unheard is a sign of deafness', async () => {
  const home = newHome();
  const found = await watchDeaf(home, { checkMs: 20, walkMs: HOUR });
  home.write(home.shared, 'one\n');
  await found(home.shared, 'one\n');
});

test('with no sign at all, the whole walk finds a change', async () => {
  const home = newHome();
  fs.mkdirSync(home.claude);
  const found = await watchDeaf(home, { checkMs: HOUR, walkMs: 50 });
  home.write(path.join(home.claude, 'CLAUDE.md'), 'one\n');
  await found(path.join(home.claude, 'CLAUDE.md'), 'one\n');
});

test('at rest it walks once in 10 minutes, and a flood of events has it walk within 30 s', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const steps = { check: vi.fn(async () => false), walk: vi.fn(async () => scan.noteWalk()) };
  const scan = new BackingScan(RHYTHM, steps);
  scan.noteWalk();
  for (let i = 0; i < 6000; i++) {
    scan.noteEvent();
    await vi.advanceTimersByTimeAsync(100);
  }
  expect([steps.walk.mock.calls.length, steps.check.mock.calls.length]).toEqual([1, 23]);
  for (let i = 0; i < 16_384; i++) scan.noteEvent();
  await vi.advanceTimersByTimeAsync(30_000);
  expect(steps.walk).toHaveBeenCalledTimes(2);
});
