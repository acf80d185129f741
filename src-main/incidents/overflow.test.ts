import path from 'node:path';
import { expect, test } from 'vitest';
import { withEngine } from '../engine/one-shot.ts';
import { text } from '../testing/home.ts';
import { facts } from '../testing/prose.ts';
import { newHome, scan, Watching } from '../testing/watching.ts';

const entries = facts('entry', 260);

async function indexOf(lines, place = (home) => home.project('shop').index) {
  const home = newHome();
  const index = place(home);
  const grow = (length) => (home.write(index, text(entries.slice(0, length))), scan(home));
  return { home, index, grow, atFirst: await grow(lines) };
}

test('entries pushed past the cut are named, more join them, and it resolves when they fit', async () => {
  const { grow } = await indexOf(200);
  const [incident] = await grow(202);
  expect(incident).toMatchObject({
    kind: 'index-overflow',
    level: 'alert',
    files: [{ lostLines: entries.slice(200, 202) }],
  });
  expect(await grow(203)).toMatchObject([{ id: incident.id, files: [{ lostLines: entries.slice(200, 203) }] }]);
  expect(await grow(199)).toEqual([]);
});

test('its button moves older entries out, and undoing that opens the same alert again', async () => {
  const { home, index, grow } = await indexOf(190);
  const [{ id }] = await grow(205);
  const { operation, paths } = await withEngine(home.machine(), (_, { api }) =>
    api.repair({ repair: { kind: 'recover', incident: id } }),
  );
  expect(await scan(home)).toEqual([]);
  const everything = paths.map((file) => home.read(file)).join('');
  expect(entries.slice(0, 205).filter((entry) => !everything.includes(entry))).toEqual([]);
  await withEngine(home.machine(), (_, { api }) => api.undo({ operation }));
  expect([home.read(index), await scan(home)]).toEqual([
    text(entries.slice(0, 205)),
    [expect.objectContaining({ id })],
  ]);
});

test('an overflow found at first sight is no incident, and one that was dismissed grows quietly', async () => {
  const { home, grow, atFirst } = await indexOf(210);
  expect(atFirst).toEqual([]);
  const [{ id }] = await grow(211);
  await withEngine(home.machine(), (_, { api }) => api.dismiss({ incident: id }));
  expect(await grow(212)).toMatchObject([{ level: 'notice' }]);
});

test('a subagent’s index is cut too, and a MEMORY.md in a subfolder is not', async () => {
  const agent = await indexOf(200, (home) => path.join(home.claude, 'agent-memory', 'tester', 'MEMORY.md'));
  const nested = await indexOf(200, (home) => path.join(home.project('shop').memory, 'old', 'MEMORY.md'));
  expect([(await agent.grow(201)).length, (await nested.grow(201)).length]).toEqual([1, 0]);
});

test('an index that is born too long while watching alerts', async () => {
  const home = newHome();
  const { index } = home.project('shop');
  const watching = await Watching.start(home);
  await watching.save(path.join(path.dirname(index), 'note.md'), 'A note.\n');
  await watching.save(index, text(entries));
  expect((await watching.incident({ kind: 'index-overflow' })).files[0].lostCount).toBe(60);
});
