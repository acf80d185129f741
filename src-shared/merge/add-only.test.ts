import { expect, test } from 'vitest';
import { lineKey } from '../text/lines.ts';
import { withAdditions } from './add-only.ts';

const added = (here: string, there: string, unwanted: string[] = []): string =>
  withAdditions(here.split('¶'), there.split('¶'), new Set(unwanted)).join('¶');

test.each([
  ['a list', '- a¶- b', '- c¶* a', '- c¶- a¶- b'],
  ['two lists with nothing in common', '- a', '- b¶- c', '- a¶- b¶- c'],
  ['sections in another order', '## A¶- a¶¶## B¶- b', '## B¶- y¶¶## A¶- a¶- x', '## A¶- a¶- x¶¶## B¶- b¶- y'],
  ['a list above a paragraph', '- a¶- b¶¶Prose.', '- a¶- c', '- a¶- b¶- c¶¶Prose.'],
  ['a list that opens in other words', '## A¶¶- a¶- b', '## A¶¶- c¶- b', '## A¶¶- a¶- b¶- c'],
  ['two lists below one heading', '## A¶¶- a', '## A¶¶- b', '## A¶¶- a¶- b'],
  ['two paragraphs', 'One.', 'Two.', 'One.¶¶Two.'],
  ['loose lines and a title', '# Memory¶¶- a', '- a¶- b', '# Memory¶¶- a¶- b'],
  ['an item below an item', '- a¶  - x¶- b', '- a¶  - y', '- a¶  - x¶  - y¶- b'],
  ['steps', '1. a¶2. b', '1. a¶2. c', '1. a¶2. b¶2. c'],
  ['two fences', '```¶cd web¶x¶```', '```¶cd web¶y¶```', '```¶cd web¶x¶```¶¶```¶cd web¶y¶```'],
  ['a fence that has grown', '```¶x¶```', '```¶x¶y¶```', '```¶x¶y¶```'],
  ['a fence that was left open', '- a¶¶```¶x', '- a¶- b', '- a¶- b¶¶```¶x'],
  ['a fence that was cut off', '- a', '```¶x', '- a¶¶```¶x¶```'],
  ['one table', '|h|¶|-|¶|a|¶|b|', '| h |¶|---|¶| a |¶| c |', '|h|¶|-|¶|a|¶|b|¶| c |'],
  ['two tables', '|h|¶|-|¶|a|', '|i|¶|-|¶|b|', '|h|¶|-|¶|a|¶¶|i|¶|-|¶|b|'],
  ['a label', '## A¶Example:¶¶- a', '## B¶Example:¶¶- b', '## A¶Example:¶¶- a¶¶## B¶Example:¶¶- b'],
  ['frontmatter', '---¶type: a¶---¶x', '---¶type: b¶more: c¶---¶y', '---¶type: a¶---¶x¶¶y'],
])('%s', (_, here, there, expected) => {
  expect(added(here, there)).toBe(expected);
  expect(added(expected, there)).toBe(expected);
});

test('unwanted lines stay away, and so does a heading that has no others', () => {
  expect(added('- a', '- a¶- b¶- c¶¶## Old¶- d', ['b', 'd', '## Old'])).toBe('- a¶- c');
});

test.each([
  ['its last row', '|h|¶|-|', '|h|¶|-|¶|c|'],
  ['the only row in common', '|h|¶|-|¶|b|', '|h|¶|-|¶|b|¶|c|'],
  ['all of it', 'Prose.', 'Prose.¶¶|h|¶|-|¶|c|'],
])('a table that has lost %s here gains only the new row', (_, here, expected) => {
  expect(added(here, '|h|¶|-|¶|a|¶|c|', ['|h|', '|a|'].map(lineKey))).toBe(expected);
});
