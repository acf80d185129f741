import { expect, onTestFinished, test, vi } from 'vitest';
import { ReportQueue } from './report-queue.ts';

test('a long session’s transcript waits longer, but never behind a capture, another clue or a recent change', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const sent = [];
  const queue = new ReportQueue(
    (report) => sent.push(...report.clues),
    () => ({ problems: [], degraded: null }),
  );
  const append = (file) => queue.addClue(file, { urgent: false, isTranscript: true });
  const sentWithin = (ms) => {
    vi.advanceTimersByTime(ms);
    return sent.splice(0);
  };
  for (let i = 0; i < 10; i++) {
    append('long');
    expect(sentWithin(510)).toEqual(['long']);
  }
  append('long');
  expect([sentWithin(3000), sentWithin(1010)]).toEqual([[], ['long']]);
  append('long');
  append('new');
  expect(sentWithin(510)).toEqual(['long', 'new']);
  append('long');
  queue.addCapture({ bytes: null });
  expect(sentWithin(10)).toEqual(['long']);
  append('long');
  expect(sentWithin(510)).toEqual(['long']);
});
