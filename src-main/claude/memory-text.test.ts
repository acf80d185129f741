import fc from 'fast-check';
import { expect, test } from 'vitest';
import { text } from '../testing/home.ts';
import { markdownDocOf } from './memory-text.ts';

test('reusing the lines of a similar text changes no result', () => {
  const bytes = fc
    .array(fc.constantFrom('---', 'name: "a"', 'type: "b"', '- c', ''))
    .map((lines) => Buffer.from(text(lines)));
  const property = fc.property(bytes, bytes, (one, other) => {
    expect(markdownDocOf(one, markdownDocOf(other))).toEqual(markdownDocOf(one));
  });
  fc.assert(property, { seed: 6, numRuns: 1000 });
});
