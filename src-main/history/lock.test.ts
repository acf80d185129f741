import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { systemError } from '../testing/calls.ts';
import { newHome } from '../testing/watching.ts';
import { Lock } from './lock.ts';

test('a lock has one holder at a time', async () => {
  const file = path.join(newHome().root, 'lock');
  const [first, second] = [new Lock(file), new Lock(file)];
  expect([first.tryTake(), second.tryTake()]).toEqual([true, false]);
  const turn = second.during(() => first.tryTake());
  first.release();
  expect(await turn).toBe(false);
});

test('a long wait is told of once, and a short one not at all', async () => {
  const file = path.join(newHome().root, 'lock');
  const holder = new Lock(file);
  const onWait = vi.fn(() => setTimeout(() => holder.release(), 60));
  const waiter = new Lock(file, onWait);
  await waiter.during(() => undefined);
  expect(onWait).not.toHaveBeenCalled();
  holder.tryTake();
  await waiter.during(() => undefined);
  expect(onWait).toHaveBeenCalledOnce();
});

test('on a read-only disk a lock is granted, and is held once the disk takes writes', () => {
  const file = path.join(newHome().root, 'lock');
  let isShut = (_target) => true;
  const spy = vi.spyOn(fs, 'accessSync').mockImplementation((target) => {
    if (isShut(target)) throw systemError('EROFS');
  });
  onTestFinished(() => spy.mockRestore());
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const lock = new Lock(file);
  expect(lock.tryTake()).toBe(true);
  isShut = () => false;
  vi.runOnlyPendingTimers();
  expect(new Lock(file).tryTake()).toBe(false);
  lock.release();
  // A lock file that is shut while its folder is not would leave two writers unchecked.
  isShut = (target) => target === file;
  expect(() => new Lock(file).tryTake()).toThrow('Cannot write');
});
