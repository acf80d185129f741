import { expect, test } from 'vitest';
import { excerpt } from './excerpt.ts';

const show = (line, query, words?) =>
  excerpt(line, query, words)
    .map(({ text, isMatch }) => (isMatch ? `[${text}]` : text))
    .join('');

test.each([
  ['VAT is vat', 'Vat', '[VAT] is [vat]'],
  ['Große Straße 5', 'STRASSE', 'Große [Straße] 5'],
  ['請求書は月末に送る', '月末', '請求書は[月末]に送る'],
  ['ｶﾞｲﾄﾞを読む', 'ガイド', '[ｶﾞｲﾄﾞ]を読む'],
  ['a cafe\u0301 bill', 'café', 'a [cafe\u0301] bill'],
  ['abc a.*c', '.*', 'abc a[.*]c'],
  ['nothing here', 'else', 'nothing here'],
])('marks %s for %s', (line, query, shown) => {
  expect(show(line, query)).toBe(shown);
});

test('a very long line is cut around its match', () => {
  const shown = show(`${'ß'.repeat(50_000)} needle ${'x'.repeat(50_000)}`, 'needle');
  expect(shown).toMatch(/^…ß+ \[needle\] x+…$/);
  expect(shown.length).toBeLessThan(300);
});

test('without the exact text, the words that matched are marked, and not inside others', () => {
  expect(show('Tax on a taxi is rounded', 'rounding taxes', ['Tax', 'rounded'])).toBe('[Tax] on a taxi is [rounded]');
  expect(show('請求書は経理へ', '経理 請求書', ['請求書', '経理'])).toBe('[請求書]は[経理]へ');
});
