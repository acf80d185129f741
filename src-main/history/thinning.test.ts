import { createCipheriv } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { withEngine } from '../engine/one-shot.ts';
import { text } from '../testing/home.ts';
import { facts } from '../testing/prose.ts';
import { newHome, scan } from '../testing/watching.ts';

const DAY = 86_400_000;

/** Does not compress, and says nothing, so that it is never a loss. */
function ballast(seed, bytes) {
  const noise = createCipheriv('aes-128-ctr', Buffer.alloc(16, seed), Buffer.alloc(16)).update(Buffer.alloc(bytes));
  return Array.from(noise, (byte) => '!#$%&()*,./:;?@^'[byte % 16]).join('');
}

const capAt = (home, storageCapMb) =>
  withEngine(home.machine(), (_, { api }) => api.changeSettings({ change: { storageCapMb } }));

test('old versions are thinned more than new ones, the file shrinks, and search points at what is left', async () => {
  const home = newHome();
  const { index } = home.project('shop');
  for (let day = 0; day < 30; day++) {
    home.write(
      index,
      text(
        facts('old', 30),
        `- tide ${day % 7}`,
        `- week ${Math.floor(day / 7)}`,
        ballast(day, 530_000 * (day % 2) + 40_000),
      ),
    );
    await withEngine(home.machine(), ({ history }) => history.search.catchUp());
  }
  const size = () => fs.statSync(path.join(home.data, 'history.db')).size;
  const before = size();
  const db = new DatabaseSync(path.join(home.data, 'history.db'));
  db.exec(`UPDATE versions SET at = at - (30 - id) * ${DAY}; UPDATE incidents SET state = 'dismissed'`);
  db.close();
  const cap = Math.floor((before * 0.7) / 1e6);
  await capAt(home, cap);

  await withEngine(home.machine(), async ({ history }, { api }) => {
    const ids = history.versions.ofFile(1).map(({ id }) => id);
    expect(ids[0]).toBe(30);
    expect(ids.filter((id) => id > 15).length).toBeGreaterThan(ids.filter((id) => id <= 15).length);
    const hits = () => history.search.find('- ').toSorted((a, b) => a.line.localeCompare(b.line));
    const kept = hits();
    history.search.indexAgain(1);
    expect(kept).toEqual(hits());
    expect([(await api.verify({})).ok, (await api.status({})).problems]).toEqual([true, []]);
  });
  expect(size()).toBeLessThanOrEqual(cap * 1e6);
});

test('what incidents and operations need stays, with each last text, and status says that the cap is not met', async () => {
  const home = newHome();
  const { index, memory } = home.project('shop');
  const note = path.join(memory, 'note.md');
  const write = (file, content) => (home.write(file, content), scan(home));
  for (const lines of [8, 9, 10, 11]) await write(index, text(facts('old', lines)));
  await write(index, '');
  await write(index, text(facts('old', 12)));
  await write(index, text(facts('old', 13)));
  await withEngine(home.machine(), (_, { api }) => api.repair({ repair: { kind: 'restore', version: 2 } }));
  await write(note, ballast(1, 2_500_000));
  fs.rmSync(note);
  await capAt(home, 1);

  await withEngine(home.machine(), async ({ history }, { api }) => {
    expect(history.versions.page(null).map(({ id }) => id)).toEqual([10, 9, 8, 7, 5, 4, 2]);
    expect((await api.status({})).problems).toMatchObject([
      { message: expect.stringContaining('more than its limit') },
    ]);
  });
});

test('nothing is thinned while the settings file is broken', async () => {
  const home = newHome();
  const { index } = home.project('shop');
  for (const seed of [1, 2, 3]) {
    home.write(index, text(facts('old', 8), ballast(seed, 1_000_000)));
    await scan(home);
  }
  const keptWith = (settings) => {
    home.write(path.join(home.data, 'settings.json'), JSON.stringify(settings));
    return withEngine(home.machine(), ({ history }) => history.versions.ofFile(1).length);
  };
  expect(await keptWith({ storageCapMb: 1, theme: 'pink' })).toBe(3);
  expect(await keptWith({ storageCapMb: 1 })).toBeLessThan(3);
});
