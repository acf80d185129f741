import { expect, test } from 'vitest';
import { UsageError } from './command.ts';
import { when } from './format.ts';
import { timeFrom } from './times.ts';

const local = (text: string) => new Date(text).getTime();
/** A Wednesday. */
const NOW = local('2026-06-17T10:00');

test.each([
  ['2026-03-01', '2026-03-01T00:00'],
  ['2026-03-01 09:30:05.250+0100', '2026-03-01T08:30:05.250Z'],
  ['2030-01-01T00:00Z', '2030-01-01T00:00Z'],
  ['20260301T093000Z', '2026-03-01T09:30Z'],
  ['2026-03-01 9:30', '2026-03-01T09:30'],
  ['2026-03-01 09:30 UTC', '2026-03-01T09:30Z'],
  ['2026/03/01', '2026-03-01T00:00'],
  ['25/03/2026', '2026-03-25T00:00'],
  ['Mar 1, 2026, 3:43\u202FPM', '2026-03-01T15:43'],
  ['1 Sept 2025, 15:43', '2025-09-01T15:43'],
  ['9:30', '2026-06-17T09:30'],
  ['14:30', '2026-06-16T14:30'],
  ['3pm', '2026-06-16T15:00'],
  ['now', '2026-06-17T10:00'],
  ['today', '2026-06-17T00:00'],
  ['yesterday', '2026-06-16T00:00'],
  ['yesterday 5pm', '2026-06-16T17:00'],
  ['friday', '2026-06-12T00:00'],
  ['last tuesday', '2026-06-16T00:00'],
  ['July 4', '2025-07-04T00:00'],
  ['2 hours ago', '2026-06-17T08:00'],
  ['2.weeks.ago', '2026-06-03T10:00'],
  ['30m', '2026-06-17T09:30'],
  ['1.5h', '2026-06-17T08:30'],
  ['3d', '2026-06-14T10:00'],
  ['1w', '2026-06-10T10:00'],
  ['1mo', '2026-05-17T10:00'],
])('%s is %s', async (text, moment) => {
  expect(new Date(await timeFrom(text, 'since', NOW))).toEqual(new Date(moment));
});

test.each([
  '',
  'soonish',
  '5',
  'yesterday or so',
  '01/02/2026',
  '01/02/2026 14:30',
  '1.2.2026',
  '01-02-2026',
  '1/2',
  '2026-02-30',
  '2026-13-01',
  '25:00',
  'tomorrow',
  'next friday',
  'in 2 hours',
])('“%s” is refused', async (text) => {
  await expect(timeFrom(text, 'since', NOW)).rejects.toThrow(UsageError);
});

test('a time as log prints it includes that row, whether a span starts or ends there', async () => {
  const stored = local('2026-03-01T15:43:20');
  expect(await timeFrom(when(stored), 'since', NOW)).toBe(local('2026-03-01T15:43'));
  expect(await timeFrom(when(stored), 'at', NOW)).toBe(local('2026-03-01T15:43:59.999'));
});
