import { expect, test } from 'vitest';
import { cutIndex } from './index-cut.ts';

const notes = (amount, width = 0) => Array.from({ length: amount }, (_, i) => `- note ${i + 1}`.padEnd(width, 'x'));
const cut = (lines, kind = 'auto', end = '\n') => cutIndex(Buffer.from(lines.flat().join(end) + end), kind);

test('200 lines fit, and the room that is left is counted', () => {
  expect(cut(notes(200))).toMatchObject({ loadedLines: 200, past: [], firstCutLine: null, linesLeft: 0 });
  expect(cut(['abc', 'de'])).toMatchObject({ linesLeft: 198, charactersLeft: 24_994, nearLimit: false });
  expect([cut(notes(159)).nearLimit, cut(notes(160)).nearLimit]).toEqual([false, true]);
});

test.each(['\n', '\r\n'])('the cut is placed in the file itself, with line ends %j', (end) => {
  const lines = ['---', 'a: b', '---', '', '<!--', 'aside', '-->', '', notes(201), '', '<!-- c -->', 'last'];
  expect(cut(lines, 'auto', end)).toMatchObject({
    loadedLines: 200,
    totalLines: 203,
    firstCutLine: 209,
    past: ['- note 201', '', 'last'],
    limit: 'lines',
  });
});

test('in a subagent’s index, frontmatter and comments count', () => {
  expect(cut(['---', 'a: b', '---', '<!-- c -->', notes(197)], 'agent').past).toEqual(['- note 197']);
});

test('the size limit is 25,000 code units, and falls at a whole line', () => {
  expect(cut(notes(120, 250))).toMatchObject({ loadedLines: 99, firstCutLine: 100, limit: 'characters' });
  expect(cut(['記'.repeat(25_000)]).limit).toBeNull();
  expect(cut(['😀'.repeat(12_501), 'b'])).toMatchObject({ loadedLines: 1, firstCutLine: 1 });
});

test('nothing loads of a file over 4 MiB', () => {
  expect(cut(['a', 'x'.repeat(4 * 2 ** 20)])).toMatchObject({ loadedLines: 0, firstCutLine: 1, limit: 'file' });
});

test('the zero byte that ends a UTF-16 file is no line', () => {
  expect(cutIndex(Buffer.from('\uFEFFa\nb\n', 'utf16le'), 'auto').loadedLines).toBe(2);
});

test('a UTF-16 index with CRLF is cut at line 200 like any other', () => {
  const bytes = Buffer.from(`\uFEFF${notes(201).join('\r\n')}\r\n`, 'utf16le');
  expect(cutIndex(bytes, 'auto')).toMatchObject({ loadedLines: 200, past: ['- note 201'] });
});

test('an indented comment straight after a paragraph stays', () => {
  expect(cut(['text', '  <!-- c -->', 'more']).totalLines).toBe(3);
  expect(cut(['text', '<!-- c -->', 'more']).totalLines).toBe(2);
});

test('a million lines with a comment get an answer', () => {
  expect(cutIndex(Buffer.from(`<!-- c -->\n${'a\n'.repeat(1e6)}`), 'auto').loadedLines).toBe(200);
});
