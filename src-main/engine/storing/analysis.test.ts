import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { LocationTracker } from '../../claude/location-tracker.ts';
import { Incidents } from '../../history/incidents.ts';
import { LossClassifier } from '../../incidents/loss-classifier.ts';
import { Resolver } from '../../incidents/resolve.ts';
import { atOnce } from '../../system/slices.ts';
import { text } from '../../testing/home.ts';
import { withBareEngine } from '../../testing/many-files.ts';
import { facts } from '../../testing/prose.ts';
import { newHome, scan, Watching } from '../../testing/watching.ts';
import { withEngine } from '../one-shot.ts';
import { Analysis } from './analysis.ts';

afterEach(() => vi.restoreAllMocks());

function writeNotes(home, count) {
  const { memory } = home.project('shop');
  const notes = Array.from({ length: count }, (_, i) => path.join(memory, `${i}.md`));
  for (const [i, note] of notes.entries()) home.write(note, text(facts(`note${i}`, 4)));
  return notes;
}

function recording(name, seen) {
  return { name, task: 'count', analyse: ({ id }) => seen.push(id) };
}

function statusOf(home) {
  return withEngine(home.machine(), (_, { api }) => api.status({}));
}

test('an analyser that throws on one file holds up nothing else, is named, and is not tried again', async () => {
  const home = newHome();
  const notes = writeNotes(home, 3);
  const learnFrom = vi.spyOn(LocationTracker.prototype, 'learnFrom').mockImplementation((file) => {
    if (file === notes[1]) throw new Error('too odd');
  });
  const follow = vi.spyOn(Resolver.prototype, 'follow');
  const problems = [{ path: notes[1], message: expect.stringContaining('too odd') }];
  expect(await statusOf(home)).toMatchObject({ files: 3, problems });
  expect(new Set(learnFrom.mock.calls.map(([file]) => file))).toEqual(new Set(notes));
  expect(follow).toHaveBeenCalledTimes(3);
  learnFrom.mockClear();
  await scan(home);
  expect(learnFrom).not.toHaveBeenCalled();
});

test('a verdict that throws is a problem, and the other files are judged', async () => {
  const home = newHome();
  const notes = writeNotes(home, 2);
  await scan(home);
  // oxlint-disable-next-line typescript/unbound-method
  const { find } = LossClassifier.prototype;
  vi.spyOn(LossClassifier.prototype, 'find').mockImplementation(function (subject) {
    if (subject.file.path === notes[0]) throw new Error('too odd');
    return find.call(this, subject);
  });
  for (const note of notes) home.write(note, '');
  expect(await scan(home)).toMatchObject([{ files: [{ path: notes[1] }] }]);
  expect((await statusOf(home)).problems).toMatchObject([{ path: notes[0] }]);
  expect(withBareEngine(home, ({ history }) => history.versions.unjudged())).toEqual([]);
});

test('an analyser starts at the end of an old history, and resumes after a kill', async () => {
  const home = newHome();
  const [note] = writeNotes(home, 2);
  await scan(home);
  const seen = [];
  withBareEngine(home, (engine) => {
    const analysis = new Analysis(engine, [recording('count', seen)]);
    atOnce(analysis.catchUp());
    analysis.prepareForVersions();
    engine.history.versions.add({
      ...engine.history.versions.get(engine.history.files.at(note).latest),
      verdict: 'edit',
    });
  });
  expect(seen).toEqual([]);
  for (let start = 0; start < 2; start++)
    withBareEngine(home, (engine) => atOnce(new Analysis(engine, [recording('count', seen)]).catchUp()));
  expect(seen).toEqual([3]);
});

test('a loss in Cowork’s shared file is told before any analyser has seen it', async () => {
  const home = newHome();
  home.write(home.shared, text(facts('rule', 4)));
  const watching = await Watching.start(home);
  const wasTold = Promise.withResolvers();
  vi.spyOn(LocationTracker.prototype, 'learnFrom').mockImplementation(() =>
    wasTold.resolve(watching.events.some(({ event }) => event === 'incident')),
  );
  home.write(home.shared, '');
  expect(await wasTold.promise).toBe(true);
});

test('putting notes back one by one reads their incident whole only at the first and the last', async () => {
  const home = newHome();
  const notes = writeNotes(home, 12);
  await scan(home);
  const contents = notes.map((note) => home.read(note));
  for (const note of notes) fs.rmSync(note);
  const [{ id }] = await scan(home);
  const watching = await Watching.start(home);
  const losses = vi.spyOn(Incidents.prototype, 'losses');
  for (const [i, note] of notes.entries()) await watching.save(note, contents[i]);
  await watching.incident({ id, state: 'resolved' });
  // Publishing the resolved incident reads it once more.
  expect(losses).toHaveBeenCalledTimes(3);
});
