import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode, encode } from './encoding.ts';

const sample = '# Règles\r\n- 日本語で答える 😀\r\n';

test.each([
  ['UTF-8', Buffer.from(sample)],
  ['UTF-8 with a BOM', Buffer.from(`\uFEFF${sample}`)],
  ['UTF-16 as Notepad saves it', Buffer.from(`\uFEFF${sample}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${sample}`, 'utf16le').swap16()],
  ['UTF-16 without a BOM', Buffer.from(sample, 'utf16le')],
])('%s reads as the same text and is written back to the same bytes', (_name, bytes) => {
  const decoded = decode(bytes);
  expect(decoded).toMatchObject({ text: sample, damaged: false });
  expect(Buffer.from(encode(decoded.text, decoded))).toEqual(bytes);
});

test('one line in an old code page does not spoil the UTF-8 around it', () => {
  const bytes = Buffer.concat([Buffer.from('- café\n'), Buffer.from('- thé\n', 'latin1')]);
  expect(decode(bytes).text).toBe('- café\n- thé\n');
});

test('a write that was cut short inside a character and padded with zeros is marked as damaged', () => {
  const bytes = Buffer.concat([Buffer.from('- 日本語').subarray(0, -1), Buffer.alloc(100)]);
  expect(decode(bytes)).toMatchObject({ text: '- 日本', damaged: true });
});

test('any bytes that are not damaged survive being read and written', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 253 }), { maxLength: 60 }), (values) => {
      const decoded = decode(Uint8Array.from(values));
      fc.pre(!decoded.damaged);
      expect([...encode(decoded.text, decoded)]).toEqual(values);
    }),
    { seed: 1, numRuns: 500 },
  );
});
