import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { withEngine } from '../engine/one-shot.ts';
import { sha256 } from '../system/files.ts';
import { text } from '../testing/home.ts';
import { facts } from '../testing/prose.ts';
import { newHome, scan, Watching } from '../testing/watching.ts';

const PAGE = 16_384;
const NOTES = 120;
const noteText = (n) => text(facts(`note ${n}`, 40));

/** A history in which each note's first text is nowhere else. */
async function historyOfNotes() {
  const home = newHome();
  const { memory } = home.project('shop');
  const notes = Array.from({ length: NOTES }, (_, n) => path.join(memory, `${n}.md`));
  for (const later of ['', '- Later.\n']) {
    notes.forEach((note, n) => home.write(note, noteText(n) + later));
    await scan(home);
  }
  const file = path.join(home.data, 'history.db');
  const run = (job) => withEngine(home.machine(), job);
  const overwrite = (at, length) => fs.writeFileSync(file, fs.readFileSync(file).fill('spoilt! ', at, at + length));
  const sql = (statement) => {
    using db = new DatabaseSync(file);
    db.exec(statement);
  };
  const firstTextsKept = () =>
    run(({ history }) => notes.filter((_, n) => history.blobs.find(sha256(Buffer.from(noteText(n))))).length);
  return { home, notes, file, run, overwrite, sql, firstTextsKept };
}

test.each(['', 'VACUUM'])(
  'with its first page gone, all is salvaged, and the damaged file is kept %s',
  async (tidy) => {
    const { file, run, overwrite, sql, firstTextsKept } = await historyOfNotes();
    sql(tidy);
    overwrite(0, 300);
    const damaged = fs.readFileSync(file);
    const { problems } = await run((_, { api }) => api.status({}));
    expect(problems).toMatchObject([{ message: expect.stringContaining(`${2 * NOTES} versions could be salvaged`) }]);
    expect(fs.readFileSync(problems[0].path).equals(damaged)).toBe(true);
    expect(await firstTextsKept()).toBe(NOTES);
    expect(await run((_, { api }) => api.verify({}))).toMatchObject({ ok: true, checked: 2 * NOTES });
  },
);

test.each([
  ['a page of versions is overwritten', ({ file, overwrite }) => overwrite(fs.statSync(file).size - 4 * PAGE, PAGE)],
  ['the file is cut short', ({ file }) => fs.truncateSync(file, fs.statSync(file).size - 2.5 * PAGE)],
])('when %s, a watcher salvages the rest and goes on', async (_, spoil) => {
  const history = await historyOfNotes();
  spoil(history);
  const watching = await Watching.start(history.home);
  await watching.save(history.notes[0], `${noteText(0)}- Later.\n- And more.\n`);
  expect((await watching.api.status({})).problems).toHaveLength(1);
  expect(await watching.api.verify({})).toMatchObject({ ok: true });
  expect(await watching.api.incidents({})).toEqual([]);
  expect(await history.firstTextsKept()).toBeGreaterThan(NOTES / 2);
});

test('a command that meets damage half way sets the history aside and answers', async () => {
  const { file, run, overwrite } = await historyOfNotes();
  overwrite(2 * PAGE, fs.statSync(file).size - 2 * PAGE);
  expect(await run((_, { api }) => api.status({}))).toMatchObject({ files: NOTES, problems: [{}] });
});

test('verify names a version whose bytes have rotted, which is then never restored', async () => {
  const { notes, run, sql } = await historyOfNotes();
  sql(`UPDATE blobs SET zstd = zeroblob(20) WHERE sha256 = '${sha256(Buffer.from(noteText(3)))}'`);
  const { ok, damaged } = await run((_, { api }) => api.verify({}));
  expect([ok, damaged]).toMatchObject([false, [{ path: notes[3] }]]);
  const restore = { repair: { kind: 'restore', version: damaged[0].version } };
  await expect(run((_, { api }) => api.repair(restore))).rejects.toThrow('damaged');
});

test('a history from a newer Stillkept is refused and left as it is', async () => {
  const { home, file, sql } = await historyOfNotes();
  sql('PRAGMA user_version = 99');
  const before = fs.readFileSync(file);
  await expect(scan(home)).rejects.toThrow('newer Stillkept');
  await expect(Watching.start(home)).rejects.toThrow('newer Stillkept');
  expect(fs.readFileSync(file).equals(before)).toBe(true);
});
