import { expect, test } from 'vitest';
import { debrisOf } from './damage.ts';

const before = ['# Règles', '- Café at nine — never later', '- 請求書は月末に送る', '- Счета без пропусков', '- Plain'];
const readAs = (page) => before.map((line) => new TextDecoder(page).decode(Buffer.from(line)));

test.each([
  ...['windows-1252', 'windows-1251', 'shift_jis', 'gbk', 'macintosh', 'ibm866'].map((page) => [page, readAs(page)]),
  ['question marks', before.map((line) => line.replace(/[^ -~]/g, '?'))],
  ['replacement characters', before.map((line) => line.replace(/[^ -~]/g, '\uFFFD'))],
])('lines mangled by %s are debris, and a new line is not', (_name, after) => {
  expect([...debrisOf(before, after.concat('- Is this déjà vu?'))]).toEqual([0, 1, 2, 3]);
});

test('mending mangled lines, and rewording in any script, leave no debris', () => {
  expect([...debrisOf(readAs('windows-1252'), before)]).toEqual([]);
  expect([...debrisOf(before, ['- 会議は月曜?', '- Отчёт по пятницам', '- Café at ten — never later'])]).toEqual([]);
});

test('the stump of a cut line is debris, even when the cut split a character', () => {
  expect([...debrisOf(before, ['# Règles', '- New', '- Café at ni'])]).toEqual([2]);
  expect([...debrisOf(before, ['# Règles', '- Caf\uFFFD'])]).toEqual([1]);
});

test('binary noise is debris', () => {
  expect([...debrisOf(before, ['# Règles', 'PK\x03\x04\x14', 'x7', '\x01\x02'])]).toEqual([1, 2, 3]);
});

test('a blanked field is debris, and a new one is not', () => {
  const after = ['---', 'name: ""', 'metadata:', '  node_type: memory', '---'];
  expect([...debrisOf(['---', 'name: deploy', 'description: How to ship', '---'], after)]).toEqual([1]);
});
