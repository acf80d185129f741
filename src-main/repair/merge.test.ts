import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode } from '../../src-shared/encoding.ts';
import { lineKey, splitLines } from '../../src-shared/lines.ts';
import { docOf } from '../claude/memory-text.ts';
import { text } from '../testing/home.ts';
import { mergeSpaces } from './merge-spaces.ts';
import { debrisOf, mergeBytes, mergeText } from './merge.ts';

const mending = (wanted, unwanted = []) => ({
  wanted: new Set(wanted.map(lineKey)),
  unwanted: new Set(unwanted.map(lineKey)),
});
const ENCODINGS = [
  (s) => Buffer.from(s),
  (s) => Buffer.from(`\uFEFF${s}`),
  (s) => Buffer.from(`\uFEFF${s}`, 'utf16le'),
];

/** Each line of a story has a fate: kept, lost, removed on purpose, written since, or an old one that came back. */
const story = fc.record({
  fates: fc.array(fc.constantFrom('kept', 'lost', 'removed', 'since', 'returned', 'blank', 'old blank', 'new blank'), {
    maxLength: 25,
  }),
  headings: fc.array(fc.nat(24)),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  encoding: fc.nat(2),
});

test('no line written since is lost, none is doubled, the order holds, and a second recover changes nothing', () => {
  fc.assert(
    fc.property(story, ({ fates, headings, lineEnd, encoding }) => {
      const lines = fates.map((fate, i) => ({
        fate,
        text: fate.endsWith('blank') ? '' : `${headings.includes(i) ? '#' : '-'} ${fate} é${i}`,
      }));
      const having = (...wanted) => lines.filter(({ fate }) => wanted.includes(fate)).map((line) => line.text);
      const before = Buffer.from(text(having('kept', 'lost', 'removed', 'blank', 'old blank')));
      const currentText = text(having('kept', 'since', 'returned', 'blank', 'new blank'), '- last').replaceAll(
        '\n',
        lineEnd,
      );
      const current = ENCODINGS[encoding](currentText);
      const how = mending(having('lost'), having('returned'));

      const merged = mergeBytes(before, current, how);
      const decoded = decode(merged);
      const result = splitLines(decoded.text).filter(Boolean);
      expect(result.toSorted()).toEqual([...having('kept', 'lost', 'since'), '- last'].sort());
      for (const side of [having('kept', 'lost'), having('kept', 'since')])
        expect(result.filter((line) => side.includes(line))).toEqual(side);
      expect([decoded.encoding, decoded.bom]).toEqual([decode(current).encoding, decode(current).bom]);
      expect(decoded.text.replaceAll(lineEnd, '')).not.toMatch(/[\r\n]/);
      expect([...mergeBytes(before, merged, how)]).toEqual([...merged]);
    }),
    { seed: 4, numRuns: 600 },
  );
});

test('a reverted line is replaced, not joined by its rival', () => {
  const merged = mergeText(
    text('- a', '- new', '- z'),
    text('- a', '- old', '- z', '- later'),
    mending(['- new'], ['- old']),
  );
  expect(merged).toBe(text('- a', '- new', '- z', '- later'));
});

test('a lost section comes back without taking over lines that were added above it', () => {
  const merged = mergeText(text('# A', '- a', '', '# B', '- b'), text('# A', '- a', '- a2'), mending(['# B', '- b']));
  expect(merged).toBe(text('# A', '- a', '- a2', '', '# B', '- b'));
});

test('a code block comes back closed, beside a new one', () => {
  const merged = mergeText(
    text('- a', '```sh', 'make', '```'),
    text('- a', '```js', 'run()', '```'),
    mending(['```sh', 'make']),
  );
  expect(merged).toBe(text('- a', '```sh', 'make', '```', '```js', 'run()', '```'));
});

test('a label that many sections share comes back with its section', () => {
  const before = text('# A', 'Why:', 'one', '# B', 'Why:', 'two');
  expect(mergeText(before, text('# A', 'Why:', 'one'), mending(['# B', 'two']))).toBe(before);
});

test('frontmatter keeps one of each field, and its newest stamps', () => {
  const note = (description, stamp, ...body) =>
    text('---', `description: ${description}`, `modified: ${stamp}`, '---', body);
  const merged = mergeText(
    note('new', 1, '- a', '- b'),
    note('old', 2, '- a'),
    mending(['description: new', '- b'], ['description: old']),
  );
  expect(merged).toBe(note('new', 2, '- a', '- b'));
});

test('padding and the stump of a cut line go; what was appended after them stays', () => {
  const before = Buffer.from(text('- first line', '- second line'));
  const after = Buffer.from('- first line\n- seco\0\0\0\0');
  const old = docOf('auto-memory', before);
  const unwanted = new Set(debrisOf(after, old.lines.slice(1), old.keys));
  const merged = mergeBytes(before, Buffer.concat([after, Buffer.from('- appended\n')]), {
    ...mending(['- second line']),
    unwanted,
  });
  expect(decode(merged).text).toBe(text('- first line', '- second line', '- appended'));
});

test('a file in an old code page keeps its bytes', () => {
  const [before, current] = [text('- thé', '- café'), text('- thé', '- crème')].map((each) =>
    Buffer.from(each, 'latin1'),
  );
  expect(Buffer.from(mergeBytes(before, current, mending(['- café']))).toString('latin1')).toBe(
    text('- thé', '- café', '- crème'),
  );
});

test('a line that an old code page cannot hold comes back in UTF-8, and the file’s own bytes stay', () => {
  const before = Buffer.from(`\uFEFF${text('- thé', '- 緑茶')}`, 'utf16le');
  const current = Buffer.from(text('- thé'), 'latin1');
  const merged = mergeBytes(before, current, mending(['- 緑茶']));
  expect(Buffer.from(merged)).toEqual(Buffer.concat([current, Buffer.from(text('- 緑茶'))]));
  expect(decode(merged).text).toBe(text('- thé', '- 緑茶'));
});

test('projects and instructions go back into the project list, beside those made since', () => {
  const list = (...spaces) => Buffer.from(JSON.stringify({ version: 3, spaces }));
  const [tax, blog] = [
    { id: 't', name: 'Tax', instructions: 'Use euros.\nRound up.', colour: 1 },
    { id: 'b', name: 'Blog' },
  ];
  const before = list(tax, blog);
  const how = { wanted: docOf('cowork-projects', before).keys, unwanted: new Set() };
  const merged = mergeSpaces(
    before,
    list({ ...tax, instructions: 'Use euros.\nAsk first.' }, { id: 'n', name: 'New' }),
    how,
  );
  expect(JSON.parse(decode(merged).text)).toEqual({
    version: 3,
    spaces: [{ ...tax, instructions: 'Use euros.\nRound up.\nAsk first.' }, blog, { id: 'n', name: 'New' }],
  });
  expect(mergeSpaces(before, merged, how)).toBe(merged);
  expect(mergeSpaces(before, Buffer.from('{"spaces": [{"id'), how)).toBe(before);
});

test('a lost title comes back above the lines written since', () => {
  expect(mergeText(text('# Title', '- a'), text('- new'), mending(['# Title', '- a']))).toBe(
    text('# Title', '- a', '- new'),
  );
});
