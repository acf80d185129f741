import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { systemError } from '../testing/calls.ts';
import { newHome } from '../testing/watching.ts';
import { StorageFault } from './faults.ts';
import { History } from './history.ts';

function open(folder, options) {
  const history = new History(folder, options);
  onTestFinished(() => history.close());
  return history;
}

function folderWithHistory() {
  const folder = newHome().root;
  const history = new History(folder);
  history.memos.write('topic', 'key', 'kept');
  history.close();
  return folder;
}

/** Until the returned function is called, `method` fails as it does on a read-only disk. */
function refuse(method) {
  const spy = vi.spyOn(fs, method).mockImplementation(() => {
    throw systemError('EROFS');
  });
  onTestFinished(() => spy.mockRestore());
  return () => spy.mockRestore();
}

test('a reader follows a writer, and cannot write', () => {
  const folder = folderWithHistory();
  const reader = open(folder, { readOnly: true });
  open(folder).memos.write('topic', 'key', 'later');
  expect([reader.isReadOnly, reader.memos.read('topic', 'key')]).toEqual([true, 'later']);
  expect(() => reader.transaction(() => undefined)).toThrow(StorageFault);
});

test('a reader finds no history empty, and creates none', () => {
  const { data } = newHome();
  expect([open(data, { readOnly: true }).files.all(), fs.existsSync(data)]).toEqual([[], false]);
});

test('a history that cannot be written is read, and is written again once it can be', () => {
  const folder = folderWithHistory();
  const allow = refuse('accessSync');
  const history = open(folder);
  expect(() => history.memos.write('topic', 'key', 'later')).toThrow(StorageFault);
  expect([history.isReadOnly, history.memos.read('topic', 'key')]).toEqual([true, 'kept']);
  allow();
  history.memos.write('topic', 'key', 'later');
  expect([history.isReadOnly, history.memos.read('topic', 'key')]).toEqual([false, 'later']);
});

test('a history that cannot be created is empty until it can be', () => {
  const folder = newHome().root;
  const allow = refuse('writeFileSync');
  const history = open(folder);
  expect([history.isReadOnly, history.files.all()]).toEqual([true, []]);
  allow();
  history.memos.write('topic', 'key', 'first');
  expect([history.isGone, open(folder).memos.read('topic', 'key')]).toEqual([false, 'first']);
});

test('a history is read where its log cannot be made', () => {
  const folder = folderWithHistory();
  fs.mkdirSync(path.join(folder, 'history.db-wal'));
  const { statSync } = fs;
  const spy = vi.spyOn(fs, 'statSync');
  spy.mockImplementation((file, options) => (String(file).endsWith('-wal') ? undefined : statSync(file, options)));
  onTestFinished(() => spy.mockRestore());
  const history = open(folder);
  expect([history.isReadOnly, history.memos.read('topic', 'key')]).toEqual([true, 'kept']);
});
