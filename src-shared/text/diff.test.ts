import fc from 'fast-check';
import { expect, test } from 'vitest';
import { align } from './align.ts';
import { proseDiff } from './diff.ts';

const marked = (older, newer) =>
  proseDiff(older, newer).rows.flatMap(
    (row) => row.parts?.filter((part) => part.changed).map((part) => part.text) ?? [],
  );

test('the changed words of a reworded line are marked, in scripts without spaces too', () => {
  expect(marked('Deploy on Tuesdays only\n', 'Deploy on Fridays only\n')).toEqual(['Tuesdays', 'Fridays']);
  expect(marked('請求書は月曜日に送ります\n', '請求書は金曜日に送ります\n')).toEqual(['月曜日', '金曜日']);
});

test('line ends alone make no rows', () => {
  expect(proseDiff('a\nb\n', 'a\r\nb  \r\n').rows).toEqual([]);
});

test('a long unchanged stretch is folded', () => {
  const lines = Array.from({ length: 50 }, (_, i) => `line ${i}\n`).join('');
  expect(proseDiff(lines, `${lines}new\n`).rows.map((row) => row.type)).toEqual([
    'skipped',
    'same',
    'same',
    'same',
    'added',
  ]);
});

test('hunks cover both sequences, and those called the same are', () => {
  const sequence = fc.array(fc.constantFrom('a', 'b', 'c', 'd'));
  fc.assert(
    fc.property(sequence, sequence, (older, newer) => {
      const hunks = align(older, newer);
      expect(hunks.flatMap((hunk) => older.slice(hunk.oldStart, hunk.oldEnd))).toEqual(older);
      const rebuilt = hunks.flatMap((h) =>
        h.same ? older.slice(h.oldStart, h.oldEnd) : newer.slice(h.newStart, h.newEnd),
      );
      expect(rebuilt).toEqual(newer);
    }),
    { seed: 2 },
  );
});
