/** The ways in which a watch stops reporting with no error. Waking up starts the same walk as a sign of deafness does. */

import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withEngine } from '../engine/one-shot.ts';
import { text } from '../testing/home.ts';
import { needs } from '../testing/lacks.ts';
import { facts } from '../testing/prose.ts';
import { newHome, Watching } from '../testing/watching.ts';
import { FolderEvents } from './folder-events.ts';

const lines = (amount) => text(facts('rule', amount));

async function foundThenLive(watching, file) {
  watching.live.power('resume');
  await watching.stored(file, lines(4));
  await watching.save(file, lines(5));
  expect(await watching.api.incidents({})).toEqual([]);
}

test.for([
  ['the root', (home) => home.claude],
  ['its parent', (home) => home.path],
])('%s is replaced by a copy', async ([what, folderOf]) => {
  if (what === 'its parent') needs('rename above a watch');
  const home = newHome();
  const { index } = home.project('shop');
  home.write(index, lines(3));
  const watching = await Watching.start(home);
  const folder = folderOf(home);
  fs.cpSync(folder, `${folder}.new`, { recursive: true });
  fs.renameSync(folder, `${folder}.old`);
  fs.renameSync(`${folder}.new`, folder);
  home.write(index, lines(4));
  await foundThenLive(watching, index);
});

test('a link dangles at the start, and its target’s folder is later made anew', async () => {
  needs('symbolic links');
  const home = newHome();
  const link = path.join(home.claude, 'CLAUDE.md');
  const target = path.join(home.root, 'dotfiles', 'claude', 'rules.md');
  fs.mkdirSync(home.claude);
  fs.symlinkSync(target, link);
  const watching = await Watching.start(home);
  home.write(target, lines(3));
  await watching.stored(link, lines(3));
  fs.rmSync(path.join(home.root, 'dotfiles'), { recursive: true });
  home.write(target, lines(4));
  await foundThenLive(watching, link);
});

test('a write goes through another hard link', async () => {
  const home = newHome();
  home.write(home.shared, lines(3));
  fs.linkSync(home.shared, path.join(home.root, 'twin'));
  const watching = await Watching.start(home);
  home.write(path.join(home.root, 'twin'), lines(4));
  await foundThenLive(watching, home.shared);
});

test('a watch that fails is degraded, with the cause, until the next scan repairs it', async () => {
  needs('second recursive watch on a folder');
  const home = newHome();
  home.write(home.shared, lines(3));
  let breakDown;
  const watching = await Watching.start(home, home.machine(), (listener) => {
    const folderEvents = new FolderEvents(listener);
    breakDown = () => {
      folderEvents.dropAll();
      listener.fail('the limit is reached');
    };
    return folderEvents;
  });
  breakDown();
  await watching.until((event) => event.event === 'degraded');
  expect((await watching.api.status({})).degraded).toBe('the limit is reached');
  home.write(home.shared, lines(4));
  await foundThenLive(watching, home.shared);
  expect((await watching.api.status({})).degraded).toBeNull();
});

test.each([-1, 1])(
  'a clock that jumps by a day (%i) starts a scan, and keeps the order and the verdicts',
  async (way) => {
    const home = newHome();
    let jump = 0;
    home.write(home.shared, lines(3));
    fs.linkSync(home.shared, path.join(home.root, 'twin'));
    const watching = await Watching.start(
      home,
      home.machine(() => Date.now() + jump),
    );
    home.write(path.join(home.root, 'twin'), lines(4));
    jump = way * 86_400_000;
    const taught = await watching.stored(home.shared, lines(4));
    home.writeAsSyncTool(home.shared, lines(3));
    expect((await watching.incident({ kind: 'rollback' })).files[0].before).toBe(taught);
  },
);

test('a project that went with its drive is a problem, not a deletion, and is not written to', async () => {
  const home = newHome();
  const { folder } = home.project('shop');
  const file = path.join(folder, 'CLAUDE.md');
  home.write(file, lines(3));
  await withEngine(home.machine(), ({ history: { files } }) => {
    // As if it had been read from another device, whose mount point is all that is left.
    const known = files.at(file);
    files.noteReading(known.id, { ...known, signature: known.signature.replace(/^\d+/, '123456') });
  });
  fs.rmSync(file);
  await withEngine(home.machine(), async (_, { api }) => {
    const drive = { path: file, message: expect.stringContaining('not connected') };
    expect(await api.status({})).toMatchObject({ files: 1, openIncidents: 0, problems: [drive] });
    await expect(api.repair({ repair: { kind: 'restore', version: 1 } })).rejects.toThrow('not connected');
  });
});
