import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { toLine } from '../../src-shared/text/lines.ts';
import { madeUpToken } from '../testing/prose.ts';
import { findSecrets, linesWithSecrets, maskSecrets } from './secrets.ts';

const body = (length) => madeUpToken().slice(4).repeat(4).slice(0, length);

test.each([
  ['github', madeUpToken()],
  ['anthropic', `sk-ant-api03-${body(93)}AA`],
  ['anthropic', `sk-ant-oat01-${body(60)}`],
  ['aws', `AKIA${body(16).toUpperCase()}`],
  ['stripe', `sk_live_${body(30)}`],
  ['slack', `xoxb-1234567890-1234567890-${body(24)}`],
])('a key from %s is found once and masked', (kind, key) => {
  const text = `- 鍵: \`${key}\` (staging)\r\n`;
  expect(findSecrets(text)).toEqual([{ kind, start: text.indexOf(key), end: text.indexOf(key) + key.length }]);
  expect(maskSecrets(text)).toBe(`- 鍵: \`${key.slice(0, 6)}••••••••\` (staging)\r\n`);
});

test.each([
  'Set GITHUB_TOKEN=ghp_your_token_here in the environment.',
  'Fixed in 3f786850e387550fdab836ed7e6dc881de23001b, account 123456789012.',
  'Tests use postgres://shop:Xk29fjsLq0@localhost:5432/shop',
  'The manual shows AKIAIOSFODNN7EXAMPLE.',
])('no key in: %s', (text) => expect(findSecrets(text)).toEqual([]));

test('every line of a private key counts, and none around it', () => {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  const key = privateKey.export({ type: 'pkcs1', format: 'pem' }).toString().trim().split('\n');
  const lines = ['- before', ...key, '- after'].map(toLine);
  expect(linesWithSecrets(lines)).toEqual(lines.slice(1, -1));
  expect(maskSecrets(key.join('\n')).split('\n')).toHaveLength(key.length);
});

test('a key is found once wherever it lies in a long text', () => {
  const key = madeUpToken();
  for (const start of [2 ** 18 - 20, 2 ** 18 + 20, 2 ** 18 + 2 ** 14 - 20]) {
    expect(findSecrets(`${' '.repeat(start)}${key} and more`)).toEqual([
      { kind: 'github', start, end: start + key.length },
    ]);
  }
});

test('a line that looks like one endless key does not use up the stack', () => {
  expect(maskSecrets('xoxb-a-'.repeat(2_200_000)).length).toBeLessThan(100);
});
