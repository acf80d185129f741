import fc from 'fast-check';
import { expect, test } from 'vitest';
import { docOf } from '../claude/memory-text.ts';
import { text } from '../testing/home.ts';
import { summarise, summariseLarge } from './summary.ts';

test('the quick summary of a large text never counts fewer removed lines than the close one', () => {
  const bytes = fc.array(fc.constantFrom('- a', '- b', '- c', '- d', '')).map((lines) => Buffer.from(text(lines)));
  const property = fc.property(bytes, bytes, (before, after) => {
    const close = summarise(docOf('imported', before), docOf('imported', after));
    expect(summariseLarge(before, after).removed).toBeGreaterThanOrEqual(close.removed);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test('a line added amid many is named, however the file was saved', () => {
  const lines = Array.from({ length: 50_000 }, (_, i) => `- fact ${i}`);
  const saved = Buffer.from(`\uFEFF${lines.toSpliced(900, 0, '- 請求書は月末').join('\r\n')}`, 'utf16le');
  expect(summariseLarge(Buffer.from(text(lines)), saved)).toMatchObject({ added: 1, removed: 0, gist: '請求書は月末' });
});
