import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { atOnce } from '../system/slices.ts';
import { newHome } from '../testing/watching.ts';
import { Poller } from './poller.ts';

function polling({ isJustFound = false } = {}) {
  const home = newHome();
  const { folder, transcript } = home.project('shop');
  const rules = path.join(folder, '.claude', 'rules');
  const file = path.join(rules, 'style.md');
  home.write(file, 'one\n');
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const heard = [];
  const poller = new Poller({
    matters: (_, name) => name.endsWith('.md'),
    changed: (where, name) => heard.push(path.join(where, name)),
  });
  if (isJustFound) poller.follow([{ kind: 'config', path: home.claude }]);
  const above = path.dirname(folder);
  poller.follow([
    { kind: 'project', path: folder },
    { kind: 'parent', path: above },
  ]);
  poller.pollOnly(new Map([above, folder, rules].map((each) => [each, 'same'])));
  vi.advanceTimersByTime(1000);
  return { home, poller, heard, file, above, transcript };
}

test('a project that was just found is polled within 2 s, with the folders above it, until it has long been unused', () => {
  const { home, heard, file, above } = polling({ isJustFound: true });
  fs.rmSync(file);
  home.write(path.join(above, 'CLAUDE.md'), 'new\n');
  home.write(path.join(above, 'other.txt'), 'new\n');
  vi.advanceTimersByTime(1500);
  expect(heard).toEqual([file, path.join(above, 'CLAUDE.md')]);
  vi.setSystemTime(Date.now() + 3_600_000);
  vi.advanceTimersByTime(1500);
  expect(vi.getTimerCount()).toBe(0);
});

test('an unused project costs no timer, and is polled at once when its transcript changes', () => {
  const { home, poller, heard, file, transcript } = polling();
  vi.advanceTimersByTime(1000);
  expect(vi.getTimerCount()).toBe(0);
  home.write(file, 'longer\n');
  poller.noteTranscript(transcript);
  vi.advanceTimersByTime(1);
  expect(heard).toEqual([file]);
});

test('a file that the user chose is polled every second, however long it has been unused', () => {
  const { home, poller, heard } = polling();
  const file = path.join(home.path, 'own', 'notes.md');
  home.write(file, 'one\n');
  poller.follow([{ kind: 'chosen', path: file }]);
  poller.pollOnly(new Map([[path.dirname(file), 'same']]));
  vi.setSystemTime(Date.now() + 3_600_000);
  vi.advanceTimersByTime(1500);
  home.write(file, 'longer\n');
  vi.advanceTimersByTime(1000);
  expect(heard).toEqual([file]);
});

test('an unused project is polled in its turn, and a change makes it active', () => {
  const { home, poller, heard, file } = polling();
  home.write(file, 'longer\n');
  atOnce(poller.takeTurn([]));
  poller.noteChange(file, Date.now());
  home.write(file, 'longer still\n');
  vi.advanceTimersByTime(1500);
  expect(heard).toEqual([file, file]);
});

test('a project whose drive holds up a poll is left alone for five minutes', () => {
  const { home, poller, heard, file, transcript } = polling();
  const readdir = vi.spyOn(fs, 'readdirSync').mockImplementation((folder) => {
    if (file.startsWith(folder) && folder.endsWith('shop')) vi.advanceTimersByTime(20_000);
    return [];
  });
  atOnce(poller.takeTurn([]));
  readdir.mockRestore();
  home.write(file, 'longer\n');
  poller.noteTranscript(transcript);
  vi.advanceTimersByTime(290_000);
  expect(heard).toEqual([]);
  vi.advanceTimersByTime(12_000);
  expect(heard).toEqual([file]);
});
