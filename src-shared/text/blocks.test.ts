import { expect, test } from 'vitest';
import { canParse } from './blocks.ts';

const times = (length, line) => Array.from({ length }, () => line);
const table = (columns) => ['|a'.repeat(columns), '|-'.repeat(columns), 'row'];

test.each([
  ['lines', times(20_000, '- a'), times(20_001, '- a')],
  ['nesting', [`${'>'.repeat(64)} a`], [`${'>'.repeat(65)} a`]],
  ['columns', table(100), table(101)],
  ['an unbroken paragraph', times(2900, 'a'.repeat(60)), times(2900, 'a'.repeat(600))],
])('past the limit on %s a text is not taken apart', (_name, within, past) => {
  expect([canParse(within), canParse(past)]).toEqual([true, false]);
});
