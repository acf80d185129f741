import path from 'node:path';
import { expect, test } from 'vitest';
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
