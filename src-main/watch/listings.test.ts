import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Layout } from '../claude/layout.ts';
import { atOnce } from '../system/slices.ts';
import { newHome } from '../testing/watching.ts';
import { Listings } from './listings.ts';

test('a folder is read again when it has changed, or had only just changed', () => {
  const home = newHome();
  const { memory, index } = home.project('shop');
  home.write(index, '- one\n');
  const listings = new Listings(new Layout([{ kind: 'config', path: home.claude }], process.platform));
  const list = () => atOnce(listings.of(memory, fs.statSync(memory)));
  vi.setSystemTime(fs.statSync(memory).ctimeMs);
  onTestFinished(() => void vi.useRealTimers());
  expect(list()).not.toBe(list());

  fs.utimesSync(memory, 1000, 1000);
  vi.setSystemTime(Date.now() + 60_000);
  expect(list()).toBe(list());
  home.write(path.join(memory, 'note.md'), 'two\n');
  expect(new Set(list().map(({ file }) => path.basename(file)))).toEqual(new Set(['MEMORY.md', 'note.md']));
});
