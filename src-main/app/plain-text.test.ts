import { expect, test } from 'vitest';
import { menuLabel, notificationText } from './plain-text.ts';

test('a notification carries no tag, entity or control code', () => {
  const text = notificationText('<b>Q3</b> &lt;\u001b[31m\nR&D');
  expect(text).toBe('‹b›Q3‹/b› &\u2060lt; [31m R&D');
});

test('a menu label keeps its ampersand and stays on one line', () => {
  expect(menuLabel('P&L\nreview')).toBe('P&&L review');
});

test('a long menu label is cut between characters', () => {
  expect(menuLabel('📒'.repeat(200))).toBe(`${'📒'.repeat(79)}…`);
});
