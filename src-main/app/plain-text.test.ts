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

test.each([
  ['~/Library/Application Support/Claude/sessions/ID/ID/memory/CLAUDE.md was wiped', '…/memory/CLAUDE.md was wiped'],
  ['Repaired C:\\Claude\\ID\\local_ID\\CLAUDE.md', 'Repaired …\\CLAUDE.md'],
  ['~/notes/style.md was wiped', '~/notes/style.md was wiped'],
])('folders named by UUIDs are left out of %s', (text, shown) => {
  const full = text.replaceAll('ID', crypto.randomUUID());
  expect([notificationText(full), menuLabel(full)]).toEqual([shown, shown]);
});
