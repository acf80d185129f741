import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Settler } from './settler.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Each read is [milliseconds since the last, text or null, inode]. */
function settle(...reads) {
  const kept = [];
  const settler = new Settler({ recheck() {}, settled: ({ bytes }) => kept.push(bytes && String(bytes)) });
  for (const [i, [pause, text, inode]] of reads.entries()) {
    vi.advanceTimersByTime(pause);
    settler.offer({ path: 'file', bytes: text === null ? null : Buffer.from(text), inode, signature: String(i) });
  }
  vi.runAllTimers();
  return kept;
}

test('the parts of one slow write make one version', () => {
  expect(settle([0, '', 1], [400, 'a', 1], [90, 'ab', 1], [90, 'abc', 1])).toEqual(['abc']);
});

test('a file that was renamed in is whole, though the next one only appends', () => {
  expect(settle([0, 'a', 1], [20, 'ab', 2])).toEqual(['a', 'ab']);
});

test('short-lived rewrites in place are all kept', () => {
  expect(settle([0, 'a', 1], [5, '', 1], [1, 'b', 1], [5, 'c', 1])).toEqual(['a', 'b', 'c']);
});

test('a file that is removed and put back at once was never deleted', () => {
  expect(settle([0, null, 0], [200, 'a', 2])).toEqual(['a']);
  expect(settle([0, null, 0], [600, 'a', 2])).toEqual([null, 'a']);
});

test('a file that never stops growing is still stored', () => {
  const reads = Array.from({ length: 200 }, (_, i) => [50, 'x'.repeat(i + 1), 1]);
  expect(settle(...reads).length).toBeGreaterThan(1);
});
