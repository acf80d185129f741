import { expect, test, vi } from 'vitest';
import { Presence } from './presence.ts';
import { processFinder } from './processes.ts';

const HOUR = 3_600_000;

test.each([
  ['darwin', 40],
  ['win32', 25],
  ['linux', 400],
])('on %s a closed app is looked for at most %i times in an hour, and at a sign of life', async (platform, most) => {
  const world = { now: 0, sign: 'quiet', pid: null };
  const find = vi.fn(async () => world.pid);
  const presence = new Presence({ ...processFinder({ platform, env: {} }, () => false), find }, () => world.now);
  const check = () => presence.check({ sign: () => world.sign });
  for (; world.now < HOUR; world.now += 1000) await check();
  expect(find.mock.calls.length).toBeLessThanOrEqual(most);
  Object.assign(world, { now: world.now + 15_000, sign: 'logged', pid: 1 });
  expect(await check()).toBe('running');
});
