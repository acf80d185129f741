import path from 'node:path';
import { expect, test } from 'vitest';
import { slugOf } from '../../../src-shared/text/names.ts';
import { withLinksMoved } from './note-links.ts';

const FOLDER = path.resolve('memory');

function moved(text, from, to) {
  const move = { from: path.join(FOLDER, from), to: to && path.join(FOLDER, to), slugs: new Set([slugOf(from)]) };
  return withLinksMoved(text.split('\n'), FOLDER, move).join('\n');
}

test.each([
  ['| [[tax\\|rules]] |', '| [[VAT (new)\\|rules]] |'],
  ['| [[tax#vat\\|rules]] |', '| [[VAT (new)#vat\\|rules]] |'],
  ['[`tax.md`](tax.md)', '[`VAT (new).md`](VAT%20%28new%29.md)'],
  ['[[./tax#a]]', '[[./VAT (new)#a]]'],
  ['[r]: tax.md#a "Rates"', '[r]: VAT%20%28new%29.md#a "Rates"'],
  ['See tax.md, ./tax.md and @tax.md.', 'See VAT (new).md, ./VAT (new).md and @VAT\\ (new).md.'],
])('%s follows a rename, and a second one', (before, after) => {
  expect(moved(before, 'tax.md', 'VAT (new).md')).toBe(after);
  expect(moved(after, 'VAT (new).md', 'tax.md')).toBe(before);
});

test('a fence in a quote is code', () => {
  const code = '> ```\n> [Tax](tax.md) [[tax]]\n> ```\n';
  expect(moved(`${code}> [[tax]]`, 'tax.md', 'vat.md')).toBe(`${code}> [[vat]]`);
  expect(moved(`${code}> [[tax]]`, 'tax.md', null)).toBe(`${code}> tax`);
});

test('references to a deleted note become words, and their definition goes', () => {
  const text = '[Rates][T], [t][], [t], ![[tax]], [Kept][k] and `[t]`\n\n[t]: <tax.md#a>\n[k]: other.md';
  expect(moved(text, 'tax.md', null)).toBe('Rates, t, t, tax, [Kept][k] and `[t]`\n\n[k]: other.md');
});

test('an escaped bracket starts no link, and an escaped backslash leaves one', () => {
  expect(moved('\\[x](a.md) \\[[a]] \\\\[y](a.md)', 'a.md', null)).toBe('\\[x](a.md) \\[[a]] \\\\y');
  expect(moved('\\[x](a.md) \\[[a]] [y](a.md)', 'a.md', 'b.md')).toBe('\\[x](a.md) \\[[a]] [y](b.md)');
});

test('the end of another note’s name is not this note', () => {
  const [from, to, other] = ['rules.md', 'laws.md', 'VAT rules.md'].map((name) => path.join(FOLDER, name));
  const move = { from, to, slugs: new Set<string>(), others: [other] };
  expect(withLinksMoved(['See VAT rules.md and rules.md.'], FOLDER, move)).toEqual(['See VAT rules.md and laws.md.']);
});
