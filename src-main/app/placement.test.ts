import { expect, test } from 'vitest';
import { fitOnScreen } from './placement.ts';

const area = (x, y, width, height) => ({ x, y, width, height });
const LAPTOP = area(0, 25, 1440, 875);
const MONITOR = area(-2560, 0, 2560, 1440);

test.each([
  ['a first window is centred', undefined, [LAPTOP], area(130, 83, 1180, 760)],
  ['it stays on a second display', area(-2000, 90, 1000, 700), [LAPTOP, MONITOR], area(-2000, 90, 1000, 700)],
  ['it leaves a display that has gone, and shrinks', area(-2400, 0, 2000, 1300), [LAPTOP], LAPTOP],
  ['one that hangs over an edge comes in', area(1400, -300, 1000, 700), [LAPTOP], area(440, 25, 1000, 700)],
  ['it is never below the smallest size', area(50, 50, 10, 10), [LAPTOP], area(50, 50, 900, 600)],
])('%s', (_name, saved, displays, bounds) => {
  expect(fitOnScreen(saved, displays, LAPTOP)).toEqual(bounds);
});
