import { expect, test } from 'vitest';
import { linksIn } from './links.ts';
import { append } from './text-file.ts';

const appended = (before, lines, encoding) => {
  const { bytes } = append({ store: 'auto-memory', bytes: Buffer.from(before, encoding) } as never, lines);
  return Buffer.from(bytes!).toString(encoding);
};

test.each([
  ['a list', '- a', '- a\n- new\n'],
  ['a table', '| a |\n| - |\n| 1 |\n', '| a |\n| - |\n| 1 |\n\n- new\n'],
  ['an open fence', '````sh\n```\nmake\n', '````sh\n```\nmake\n````\n\n- new\n'],
  ['an open fence in a list', '- a\n  ~~~\n  make', '- a\n  ~~~\n  make\n  ~~~\n- new\n'],
  ['an open comment', '- a\n\n<!-- still read\n', '- a\n\n- new\n\n<!-- still read\n'],
  ['HTML', '<details>\n</details>\n', '<details>\n</details>\n\n- new\n'],
])('an entry that is added after %s stands by itself', (_name, before, after) => {
  expect(appended(before, ['- new'], 'utf8')).toBe(after);
  const windows = (each) => `\uFEFF# Top\n${each}`.replaceAll('\n', '\r\n');
  expect(appended(windows(before), ['- new'], 'utf16le')).toBe(windows(after));
});

test('links count only outside code and comments', () => {
  const lines = ['1. ```', '   [a](a.md)', '   ```', '<!--', '[b](b.md)', '--> [c](c.md)', '', 'x\ry\u2028 [d](d.md)'];
  expect(linksIn(lines, '/').flatMap((links) => links.map((link) => link.title))).toEqual(['c', 'd']);
});
