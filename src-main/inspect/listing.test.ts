import path from 'node:path';
import { expect, test } from 'vitest';
import { unlistedAmong } from './listing.ts';
import { mentionsIn } from './mentions.ts';

const file = (name, text = '') => {
  const at = path.resolve('/home/a/memory', name);
  return { name, path: at, mentions: mentionsIn(at, text.split('\n')) };
};
const unlisted = (index, ...notes) => unlistedAmong(file('MEMORY.md', index), notes).map(({ name }) => name);

test.each([
  ['More: `payroll`', 'payroll.md'],
  ['Ask first, as month_end says.', 'month_end.md'],
  ['Follow the month end close steps.', 'month-end-close.md'],
  ['See also: banks, payroll and month end.', 'month-end.md'],
  ['Rates are in the payroll note.', 'payroll.md'],
  ['- **payroll** — who is paid when', 'payroll.md'],
  ['| payroll | who is paid when |', 'payroll.md'],
  ['[[Month End|closing]]', 'month-end.md'],
  ['- [Pay](payroll)', 'payroll.md'],
  ['Old ones are **closed-*.md**, or closed-*.md.', 'closed-2024.md'],
  ['Corrections: feedback_*', 'feedback_tone.md'],
  ['`client-{north,south}.md`', 'client-south.md'],
  ['A log a day: `YYYY-MM-DD.md`', '2026-01-05.md'],
  ['`clients/<name>.md`', 'clients/north.md'],
  ['Read every `*.md` in this folder', 'payroll.md'],
  ['Older notes are under archive/.', 'archive/2024/may.md'],
  ['`~/.claude/projects/-a/memory/payroll.md`', 'payroll.md'],
  ['`month end.md`', 'month end.md'],
  ['- month end.md: closing', 'month end.md'],
  ['Closing is in the file Month End.md', 'Month End.md'],
  ['See release notes and banks.', 'release_notes.md'],
  ['north.md has the rest', 'clients/north.md'],
  ['详见payroll.md。', 'payroll.md'],
  ['月末は請求書送付を参照', '請求書送付.md'],
])('“%s” lists %s, and no other note', (index, note) => {
  const others = index.includes('every') ? [] : ['other.md'];
  expect(unlisted(index, file(note), ...others.map((name) => file(name)))).toEqual(others);
});

test.each([
  'We run payroll on Fridays.',
  '## Payroll notes',
  '- Payroll: on Fridays',
  '- **Always** check payroll *twice*',
  'Run `payroll` first, then `npm run payroll`.',
  '- [Payroll](banks.md) — see the payroll',
  'The guide is docs/payroll.md, and `src/payroll.ts` the code.',
  'https://example.org/payroll.md',
  'Format `*.md` and `**/*.md`. Name a note `<topic>.md`.',
  '<!--\n- [Pay](payroll.md)\n-->',
  'Naming convention: `pay*.md`',
  'old-payroll.md and payroll-2',
])('“%s” does not list payroll.md', (index) => {
  expect(unlisted(index, file('payroll.md'))).toEqual(['payroll.md']);
});

test('a listed note or a second index lists others, and an unlisted one does not', () => {
  const notes = [
    file('clients/index.md', '- north — pays late'),
    file('clients/north.md', 'Like `month-end`, but `loose`.'),
    file('month-end.md'),
    file('loose.md', '[[lost]]'),
    file('lost.md', '[[loose]]'),
  ];
  expect(unlisted('[Clients](clients/index.md)', ...notes)).toEqual(['loose.md', 'lost.md']);
});

test('a subfolder’s daily logs need no line', () => {
  expect(unlisted('', file('sessions/2026-01-05.md'), file('sessions/plan.md'))).toEqual(['sessions/plan.md']);
});
