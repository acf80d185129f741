import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalize } from './normalize.ts';

test.each(['NFC', 'NFD', 'NFKC'])('ordinary text in %s is what the standard makes of it', (form) => {
  const letter = fc.constantFrom('e', 'ệ', '\u0301', '\u0316', '한', '\u1161', 'ｶ', '\uFF9E', ' ', '😀');
  fc.assert(
    fc.property(fc.string({ unit: letter, maxLength: 29 }), (text) => normalize(text, form) === text.normalize(form)),
    { seed: 3 },
  );
  expect(normalize('Vie\u0323\u0302t '.repeat(100), form)).toBe('Việt '.repeat(100).normalize(form));
});

test('a long run of marks is sorted 30 at a time, and keeps every mark', () => {
  const sorted = '\u0316'.repeat(15) + '\u0301'.repeat(15);
  expect(normalize('\u0301\u0316'.repeat(45))).toBe(sorted.repeat(3));
  expect(normalize('\u0301\uFF9E'.repeat(30), 'NFKC')).toBe(('\u3099'.repeat(15) + '\u0301'.repeat(15)).repeat(2));
});
