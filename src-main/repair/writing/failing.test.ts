import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { withEngine } from '../../engine/one-shot.ts';
import { intercepting, systemError } from '../../testing/calls.ts';
import { text } from '../../testing/home.ts';
import { needs } from '../../testing/lacks.ts';
import { AFTER, BEFORE, manyFilePlan, prepare, treeOf, withBareEngine } from '../../testing/many-files.ts';
import { facts } from '../../testing/prose.ts';
import { newHome, scan, Watching } from '../../testing/watching.ts';
import { planUndo } from '../planners/undo.ts';
import { inspectTarget } from '../target.ts';
import { apply, finishInterrupted } from './apply.ts';

const DAY_MS = 86_400_000;

function errorOf(work) {
  try {
    work();
    return null;
  } catch (error) {
    return error.message;
  }
}

/** Tries the operation with the fault at its first call, its second and so on; `check` must leave `BEFORE` behind. */
async function atEveryCall(fault, check) {
  const home = newHome();
  const memory = await prepare(home);
  withBareEngine(home, (engine) => {
    for (let n = 1, calls = n; calls >= n - 1; n++) {
      calls = 0;
      const plan = manyFilePlan(engine, memory);
      let operation;
      const before = (call) => fault(call, ++calls - n, memory);
      const error = errorOf(() => intercepting(before, () => ({ operation } = apply(engine, plan))));
      check({ engine, memory, error, when: `at call ${n}` });
      if (operation && treeOf(memory)['a.md'] === AFTER['a.md']) apply(engine, planUndo(engine, operation));
      if (calls < n) break;
    }
  });
  expect(await scan(home)).toEqual([]);
}

test.each([
  ['ENOSPC', 'the disk is full'],
  ['EROFS', 'the disk is read-only'],
  ['EACCES', 'permission was denied'],
])('%s at any one call leaves all or nothing, and is named', (code, cause) =>
  atEveryCall(
    ({ name }, since) => {
      if (since === 0 && name !== 'commit') throw systemError(code);
    },
    ({ memory, error, when }) => {
      expect(treeOf(memory), when).toEqual(error ? BEFORE : AFTER);
      expect(error ?? `because ${cause}. Nothing was changed.`, when).toContain(
        `because ${cause}. Nothing was changed.`,
      );
    },
  ),
);

test('a disk that fails for good at any call, the history’s too, is made whole when it works again', () =>
  atEveryCall(
    (_call, since) => {
      if (since >= 0) throw systemError('EROFS');
    },
    ({ engine, memory, error, when }) => {
      const [unfinished] = engine.history.operations.unfinished();
      if (error && unfinished) expect(error, when).toMatch(/read-only.*as soon as it can/);
      finishInterrupted(engine);
      expect(treeOf(memory), when).toEqual(error && !unfinished ? BEFORE : AFTER);
      if (error && unfinished) apply(engine, planUndo(engine, unfinished.id));
    },
  ));

test('a target’s disk that fails for good at any call is put right when it works again', () =>
  atEveryCall(
    ({ name }, since) => {
      if (since >= 0 && name !== 'commit') throw systemError('EROFS');
    },
    ({ engine, memory, error, when }) => {
      if (error && treeOf(memory)['MEMORY.md'] === undefined) expect(error, when).toMatch(/put back yet.*MEMORY\.md/);
      finishInterrupted(engine);
      expect(treeOf(memory), when).toEqual(error ? BEFORE : AFTER);
    },
  ));

test('text that someone writes at any call before the last check is kept, and the rest is taken back', async () => {
  const theirs = BEFORE['a.md'] + text('- theirs');
  let [isChecked, hasIntruded, refusals] = [false, false, 0];
  await atEveryCall(
    ({ name }, since, memory) => {
      isChecked ||= name === 'rename';
      if (since !== 0 || isChecked) return;
      fs.writeFileSync(path.join(memory, 'a.md'), theirs);
      hasIntruded = true;
    },
    ({ memory, error, when }) => {
      expect(treeOf(memory), when).toEqual(hasIntruded ? { ...BEFORE, 'a.md': theirs } : AFTER);
      if (hasIntruded) fs.writeFileSync(path.join(memory, 'a.md'), BEFORE['a.md']);
      if (error?.includes('it changed while it was being written. Nothing was changed.')) refusals++;
      [isChecked, hasIntruded] = [false, false];
    },
  );
  expect(refusals).toBeGreaterThan(10);
});

test('an interrupted operation that cannot be finished is taken back and reported', async () => {
  const home = newHome();
  const memory = await prepare(home);
  withBareEngine(home, (engine) => {
    let isDead = false;
    const die = ({ name }) => {
      if ((isDead ||= name === 'rename')) throw systemError('EIO');
    };
    errorOf(() => intercepting(die, () => apply(engine, manyFilePlan(engine, memory))));
    const refuseNewFolder = ({ name, args }) => {
      if (name === 'create' && args[0].includes('deeper')) throw systemError('ENOSPC');
    };
    intercepting(refuseNewFolder, () => finishInterrupted(engine));
    expect(treeOf(memory)).toEqual(BEFORE);
    expect(engine.pastProblems).toMatchObject([{ message: expect.stringMatching(/taken back.*disk is full/) }]);
  });
});

test('a real disk that is full, or read-only, refuses with nothing changed', async ({ skip }) => {
  needs('tmpfs');
  const home = newHome();
  const memory = await prepare(home, (folder) => {
    const { status } = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=256k', 'tmpfs', folder]);
    skip(status !== 0, 'no right to mount');
    onTestFinished(() => void execFileSync('umount', [folder]));
  });
  withBareEngine(home, (engine) => {
    const filler = path.join(memory, 'filler');
    expect(() => fs.writeFileSync(filler, Buffer.alloc(2 ** 20))).toThrow(/ENOSPC/);
    expect(() => apply(engine, manyFilePlan(engine, memory))).toThrow(/disk is full. Nothing was changed/);
    fs.rmSync(filler);
    execFileSync('mount', ['-o', 'remount,ro', memory]);
    expect(() => apply(engine, manyFilePlan(engine, memory))).toThrow(/disk is read-only. Nothing was changed/);
    expect(treeOf(memory)).toEqual(BEFORE);
  });
});

test('a read-only folder refuses with nothing changed', async () => {
  needs('user whom modes bind');
  const home = newHome();
  const memory = await prepare(home);
  fs.chmodSync(memory, 0o555);
  onTestFinished(() => fs.chmodSync(memory, 0o755));
  withBareEngine(home, (engine) =>
    expect(() => apply(engine, manyFilePlan(engine, memory))).toThrow(/permission was denied. Nothing was changed/),
  );
  expect(treeOf(memory)).toEqual(BEFORE);
});

test.each([-DAY_MS, DAY_MS])(
  'after the clock jumps by %d ms, own writes are known and others’ are not',
  async (jump) => {
    const home = newHome();
    const memory = await prepare(home);
    const machine = home.machine(() => Date.now() + jump);
    await withEngine(machine, async (engine, session) => {
      const { operation } = await session.operate(() => manyFilePlan(engine, memory));
      await session.api.undo({ operation });
      expect(engine.history.incidents.allOpen()).toEqual([]);
    });
    home.write(path.join(memory, 'a.md'), AFTER['a.md']);
    expect(await withEngine(machine, ({ history }) => history.incidents.allOpen())).toHaveLength(1);
  },
);

test('a write that was never seen does not excuse the same bytes from someone else, later', async () => {
  const home = newHome();
  const file = path.join(await prepare(home), 'a.md');
  const ahead = home.machine(() => Date.now() + DAY_MS);
  await withEngine(ahead, (engine) => {
    apply(engine, { kind: 'restore', writes: [{ target: inspectTarget(engine, file), bytes: Buffer.from('') }] });
    home.write(file, BEFORE['a.md'] + text('- more'));
  });
  await scan(home);
  home.write(file, '');
  expect(await scan(home)).toMatchObject([{ kind: 'wiped' }]);
});

test('the guard stops after three repairs, however the clock jumps between them', async () => {
  const home = newHome();
  const [old, taught] = [text(facts('old', 4)), text(facts('old', 4), facts('lesson', 3))];
  home.write(home.shared, old);
  let offset = 0;
  const watching = await Watching.start(
    home,
    home.machine(() => Date.now() + offset),
  );
  await watching.save(home.shared, taught);
  const [file] = await watching.api.files({ filter: {} });
  await watching.api.guard({ file: file.id, on: true });
  for (const guard of ['healed', 'healed', 'healed', 'writer-persists']) {
    const from = watching.events.length;
    offset += DAY_MS;
    home.writeAsSyncTool(home.shared, old);
    await watching.until((event) => event.event === 'incident' && event.details.guard === guard, from);
    if (guard === 'healed') await watching.stored(home.shared, taught, from);
  }
  expect(home.read(home.shared)).toBe(old);
});
