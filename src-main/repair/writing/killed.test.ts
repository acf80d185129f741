import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { withEngine } from '../../engine/one-shot.ts';
import { intercepting } from '../../testing/calls.ts';
import { text } from '../../testing/home.ts';
import { AFTER, BEFORE, manyFilePlan, prepare, treeOf, withBareEngine } from '../../testing/many-files.ts';
import { newHome, Watching } from '../../testing/watching.ts';
import { planUndo } from '../planners/undo.ts';
import { apply } from './apply.ts';

vi.setConfig({ testTimeout: 120_000 });

const AT_ONCE = 8;
const outDir = fs.mkdtempSync(path.join(os.tmpdir(), 'stillkept-test-'));

// As one file it starts several times sooner, and it is started for every step.
beforeAll(async () => {
  const ssr = path.join(import.meta.dirname, '../../testing/doomed.ts');
  const rollupOptions = { output: { entryFileNames: 'doomed.mjs' } };
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: { ssr, outDir, rollupOptions },
  });
});
afterAll(() => fs.rmSync(outDir, { recursive: true }));

async function run(home, job, memory, n) {
  const child = spawn(process.execPath, ['--no-warnings', path.join(outDir, 'doomed.mjs'), job, memory, String(n)], {
    env: { ...process.env, ...home.env, NODE_COMPILE_CACHE: outDir },
  });
  const [[code], said, crash] = await Promise.all([once(child, 'exit'), readAll(child.stdout), readAll(child.stderr)]);
  expect(code === 0 ? '' : crash).toBe('');
  return { killed: code !== 0, said };
}

/** Kills the job at its first call, its second and so on until it survives. Gives what `check` says of each, in order. */
async function atEveryStep(job, { setUp = (_home, _memory): unknown => undefined, check }) {
  const results = [];
  let [next, end] = [1, Infinity];
  const lane = async () => {
    for (let n = next++; n < end; n = next++) {
      const home = newHome();
      const memory = await prepare(home);
      await setUp(home, memory);
      const { killed, said } = await run(home, job, memory, n);
      if (killed) results[n - 1] = await check(home, memory, `killed at call ${n}`);
      else {
        end = Math.min(end, n);
        expect(said).toMatch(job === 'fail' ? /disk reported an error. Nothing was changed/ : /^$/);
      }
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  expect(results.length).toBeGreaterThan(10);
  return results;
}

/** Starts afresh; gives the state that the folder is in. If that is not `start`, undoing must lead back there. */
function restart(start) {
  return (home, memory, when) =>
    withEngine(home.machine(), (engine) => {
      const tree = treeOf(memory);
      expect([BEFORE, AFTER], when).toContainEqual(tree);
      expect(engine.history.incidents.allOpen(), when).toEqual([]);
      expect(engine.history.operations.unfinished(), when).toEqual([]);
      expect(engine.pastProblems, when).toEqual([]);
      const verdicts = engine.history.versions.page(null).map(({ verdict }) => verdict);
      expect(verdicts.slice(0, -2), when).toEqual(verdicts.slice(0, -2).map(() => 'own'));
      if (tree['a.md'] === start['a.md']) return 'absent';
      apply(engine, planUndo(engine, start === BEFORE ? 1 : 2));
      expect(treeOf(memory), when).toEqual(start);
      return 'whole';
    });
}

/** Leaves the operation as a crash does, between its first file and its second. */
function interrupt(home, memory) {
  let isDead = false;
  const die = ({ name }) => {
    if ((isDead ||= name === 'rename')) throw new Error('dead');
  };
  withBareEngine(home, (engine) =>
    expect(() => intercepting(die, () => apply(engine, manyFilePlan(engine, memory)))).toThrow(/dead/),
  );
}

test('killed at any step, an operation is absent until it is journalled, and whole from then on', async () => {
  const [first, ...rest] = await atEveryStep('write', { check: restart(BEFORE) });
  expect([first, ...new Set(rest)]).toEqual(['absent', 'whole']);
});

test('so is an undo, which takes its new folders away too', async () => {
  const setUp = (home, memory) =>
    withEngine(home.machine(), (engine, session) => session.operate(() => manyFilePlan(engine, memory)));
  const [first, ...rest] = await atEveryStep('undo', { setUp, check: restart(AFTER) });
  expect([first, ...new Set(rest)]).toEqual(['absent', 'whole']);
});

test('killed at any step after a failure, it is whole until it has turned around, and absent from then on', async () => {
  const results = await atEveryStep('fail', { check: restart(BEFORE) });
  expect(results.join(' ')).toMatch(/^(whole )+(absent ?)+$/);
});

test('killed at any step of the finishing, it is finished the next time', async () => {
  expect(new Set(await atEveryStep('finish', { setUp: interrupt, check: restart(BEFORE) }))).toEqual(
    new Set(['whole']),
  );
});

test('killed at any step, it leaves alone and reports a file that was changed before the next start', async () => {
  const results = await atEveryStep('write', {
    check: (home, memory, when) => {
      const file = path.join(memory, 'a.md');
      const theirs = home.read(file) + text('- written in between');
      home.write(file, theirs);
      return withEngine(home.machine(), (engine) => {
        const isAbsent = engine.pastProblems.length === 0;
        expect(treeOf(memory), when).toEqual({ ...(isAbsent ? BEFORE : AFTER), 'a.md': theirs });
        expect(engine.history.incidents.allOpen(), when).toEqual([]);
        return engine.pastProblems.map((problem) => path.basename(problem.path)).join();
      });
    },
  });
  expect([results[0], ...new Set(results.slice(1))]).toEqual(['', 'a.md']);
});

test('a command killed beside a watcher is finished by the watcher', async () => {
  const home = newHome();
  const memory = await prepare(home);
  const watching = await Watching.start(home);
  expect((await run(home, 'write', memory, 9)).killed).toBe(true);
  await watching.stored(path.join(memory, 'a.md'), AFTER['a.md']);
  await watching.stored(path.join(memory, 'MEMORY.md'), null);
  expect(treeOf(memory)).toEqual(AFTER);
  await watching.live.stop();
  expect(await restart(BEFORE)(home, memory, 'beside')).toBe('whole');
});

test.each(['each other', 'a watcher'])('commands that race %s all take effect, one after the other', async (rival) => {
  const home = newHome();
  const memory = await prepare(home);
  const watching = rival === 'a watcher' ? await Watching.start(home) : null;
  const racers = [1, 2, 3, 4, 5, 6, 7, 8];
  const ended = await Promise.all(racers.map((n) => run(home, 'append', memory, n)));
  expect(ended).toEqual(racers.map(() => ({ killed: false, said: '' })));
  await watching?.live.stop();
  const { 'a.md': raced, ...others } = treeOf(memory);
  expect(raced.match(/racer \d/g).toSorted()).toEqual(racers.map((n) => `racer ${n}`));
  expect(others).toEqual({ 'MEMORY.md': BEFORE['MEMORY.md'] });
  const versions = await withEngine(home.machine(), ({ history }) => history.versions.page(null));
  expect(versions.map(({ verdict }) => verdict)).toEqual([...racers.map(() => 'own'), 'first', 'first']);
});
