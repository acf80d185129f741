/** These fail when an upgrade of chokidar changes the internals that `FolderEvents` leans on. */
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { FSWatcher } from 'chokidar';
import { expect, onTestFinished, test, vi } from 'vitest';
import { newHome } from '../testing/watching.ts';
import { FolderEvents } from './folder-events.ts';

function listen() {
  const heard = [];
  const events = new FolderEvents({
    changed: (folder, name) => heard.push(path.join(folder, name ?? '')),
    fail: (cause) => expect.unreachable(cause),
  });
  onTestFinished(() => events.dropAll());
  const hearWrite = (file) =>
    vi.waitFor(() => {
      fs.appendFileSync(file, '{}\n');
      expect(heard).toContain(file);
    }, 10_000);
  return { events, hearWrite };
}

function spyOn(object, ...names) {
  const spies = names.map((name) => vi.spyOn(object, name));
  syncBuiltinESMExports();
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  });
  return spies;
}

test('a single folder has its watch at once, and no other folder has one', () => {
  const { path: folder } = newHome();
  const [watch] = spyOn(fs, 'watch');
  const { events } = listen();
  expect([events.add(folder, 'one'), events.add(folder, 'one')]).toEqual([true, false]);
  expect(watch.mock.calls.map(([watched]) => watched)).toEqual([fs.realpathSync.native(folder)]);
});

test.each([false, true])('chokidar lists nothing and does no work on an event (recursive: %s)', async (isRecursive) => {
  const home = newHome();
  const transcript = path.join(home.path, 'session.jsonl');
  home.write(transcript, '');
  const [readdir] = spyOn(fs.promises, 'readdir');
  const { events, hearWrite } = listen();
  await events.listenTo(new Map([[home.path, { identity: 'one', isRecursive }]]));
  expect(readdir).not.toHaveBeenCalled();
  const looks = spyOn(fs.promises, 'lstat', 'stat');
  const queued = spyOn(Object.getPrototypeOf(new FSWatcher().reconciliation), 'enqueue');
  await hearWrite(transcript);
  for (const work of [...looks, ...queued]) expect(work).not.toHaveBeenCalled();
});

test('a folder that was replaced is heard again under its new identity', async () => {
  const home = newHome();
  const folder = path.join(home.path, 'rules');
  fs.mkdirSync(folder);
  const { events, hearWrite } = listen();
  events.add(folder, 'old');
  fs.renameSync(folder, `${folder}.old`);
  fs.mkdirSync(folder);
  expect(events.add(folder, 'new')).toBe(true);
  await hearWrite(path.join(folder, 'style.md'));
});
