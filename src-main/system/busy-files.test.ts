import { expect, test } from 'vitest';
import { systemError } from '../testing/calls.ts';
import { retryWhileBusy } from './busy-files.ts';

test.each([
  ['win32', 'EBUSY', 10],
  ['win32', 'ENOSPC', 1],
  ['linux', 'EPERM', 1],
] as const)('on %s, %s is given up after %i tries', (platform, code, expected) => {
  let tries = 0;
  const change = (): void => {
    tries++;
    throw systemError(code);
  };
  expect(() => retryWhileBusy(change, platform)).toThrow(code);
  expect(tries).toBe(expected);
});
