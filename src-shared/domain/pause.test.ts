import { expect, test } from 'vitest';
import { pauseEnd } from './pause.ts';

test.each([23, 24 + 2])('a pause until tomorrow that starts at hour %i ends on the next morning', (hour) => {
  const start = new Date(2030, 0, 31, hour).getTime();
  expect(pauseEnd('tomorrow', start)).toBe(new Date(2030, 1, 1, 6).toISOString());
});
