import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { withEngine } from '../../engine/one-shot.ts';
import { text } from '../../testing/home.ts';
import { newHome, scan, Watching } from '../../testing/watching.ts';
import { inspectTarget } from '../target.ts';
import { apply } from './apply.ts';

const OLD = text('- Write in plain English.');
const NEW = OLD + text('- Quote every price with VAT.', '- Never promise a delivery date.');

const ask = (home, name, input) => withEngine(home.machine(), (_, { api }) => api[name](input));
const repair = async (home, wanted) => (await ask(home, 'repair', { repair: wanted })).operation;
const undo = async (home, operation) => (await ask(home, 'undo', { operation })).operation;
const open = async (home) => (await scan(home)).map(({ id }) => id);

/** Each project's CLAUDE.md is rolled back, and has an incident of its own. */
async function rolledBack(...projects) {
  const home = newHome();
  const files = projects.map((name) => path.join(home.project(name).folder, 'CLAUDE.md'));
  for (const content of [OLD, NEW, OLD]) {
    for (const file of files) home.write(file, content);
    await scan(home);
  }
  const incidents = await scan(home);
  expect(incidents).toHaveLength(projects.length);
  return { home, files, incidents, ids: incidents.map(({ id }) => id) };
}

test.each([
  ['recover', ({ id }) => ({ kind: 'recover', incident: id })],
  ['restore', ({ files }) => ({ kind: 'restore', version: files[0].before })],
])('undoing a %s opens its incident, and redoing resolves it, across restarts', async (_kind, repairOf) => {
  const { home, incidents, ids } = await rolledBack('shop');
  const undone = async () => (await ask(home, 'operations', { limit: 9 })).map((each) => each.undone);
  const first = await repair(home, repairOf(incidents[0]));
  expect([await open(home), await undone()]).toEqual([[], [false]]);
  const second = await undo(home, first);
  expect([await open(home), await undone()]).toEqual([ids, [false, true]]);
  expect((await scan(home))[0].details.repairedBy).toBeUndefined();
  await undo(home, second);
  expect([await open(home), await undone()]).toEqual([[], [false, true, false]]);
  await undo(home, first);
  expect(await open(home)).toEqual(ids);
});

test('undoing picked lines opens the incident that other picks went on to resolve', async () => {
  const { home, incidents, ids } = await rolledBack('shop');
  const pick = (index) =>
    repair(home, { kind: 'recover', incident: ids[0], lines: [{ after: incidents[0].files[0].after, index }] });
  const first = await pick(0);
  const second = await pick(1);
  expect(await open(home)).toEqual([]);
  await undo(home, first);
  expect(await scan(home)).toMatchObject([{ id: ids[0], files: [{ linesBack: [1] }] }]);
  await undo(home, second);
  expect(await scan(home)).toMatchObject([{ id: ids[0], files: [{ linesBack: [] }] }]);
});

test('operations that are finished at the next start resolve and open all their incidents', async () => {
  const { home, files, ids } = await rolledBack('shop', 'blog');
  const interrupted = (heading, content) =>
    withEngine(home.machine(), (engine) => {
      const writes = files.map((file) => ({ target: inspectTarget(engine, file), bytes: Buffer.from(content) }));
      vi.spyOn(engine.history.operations, 'finish').mockImplementationOnce(() => {
        throw new Error('The process ends here.');
      });
      const { operation } = apply(engine, { ...heading, writes });
      expect(engine.history.operations.unfinished()).toHaveLength(1);
      return operation;
    });
  // A line stays out, so nothing resolves by itself.
  const operation = await interrupted({ kind: 'recover', incidents: ids }, OLD + text('- Quote every price with VAT.'));
  expect(await open(home)).toEqual([]);
  await interrupted({ kind: 'undo', undoes: operation }, OLD);
  expect(await open(home)).toEqual(ids);
});

test('a repair that the watcher sees only after its undo does not close the incident', async () => {
  const { home, ids } = await rolledBack('shop');
  const operation = await repair(home, { kind: 'recover', incident: ids[0] });
  await undo(home, operation);
  await withEngine(home.machine(), ({ history }) =>
    history.incidents.close(ids[0], 'resolved', Date.now(), { repairedBy: operation }),
  );
  expect(await open(home)).toEqual(ids);
});

test('the guard does not redo what the user undid, and the timeline names both', async () => {
  const home = newHome();
  home.write(home.shared, NEW);
  const task = home.task('Weekly report', OLD);
  const watching = await Watching.start(home);
  const [file] = await watching.api.files({ filter: { store: 'cowork-instructions' } });
  await watching.api.guard({ file: file.id, on: true });
  task.writeBack();
  const { id, details } = await watching.incident({ state: 'resolved' });
  const from = watching.events.length;
  await watching.api.undo({ operation: details.repairedBy });
  await watching.incident({ id, state: 'open' }, from);
  await watching.live.stop();

  fs.mkdirSync(home.claude);
  const again = await Watching.start(home);
  await again.save(path.join(home.claude, 'CLAUDE.md'), OLD);
  expect(home.read(home.shared)).toBe(OLD);
  const { entries } = await again.api.timeline({ filter: { file: file.id }, limit: 9 });
  expect(entries.flatMap((entry) => entry.operation ?? [])).toMatchObject([
    { title: 'Undid “The guard brought back 2 lines”', canUndo: true },
    { title: 'The guard brought back 2 lines', undone: true, canUndo: false },
  ]);
});
