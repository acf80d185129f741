import { expect, test } from 'vitest';
import { NewsDesk } from './announcements.ts';

const file = { id: 1, name: 'MEMORY.md', project: null };
const files = [{ file, lostLines: ['The safe code is 4711.'], lostCount: 1, linesBack: [], returnedLines: [] }];
const loss = { id: 7, kind: 'rollback', level: 'alert', state: 'open', rule: 'older-copy', files, suspects: [] };
const guarded = (guard, state = 'open') => ({ state, details: { guard, repairedBy: 3 } });

function follow(...changes) {
  const scheduler = new NewsDesk();
  return changes.map((change) => scheduler.about({ ...loss, details: {}, ...change }));
}
const types = (...changes) => follow(...changes).map((news) => news.type);

test('a loss is told once, with recover as its button, and is withdrawn when it is over', () => {
  expect(types({}, {}, { state: 'resolved' }, {})).toEqual(['alert', 'nothing', 'withdraw', 'nothing']);
  const { button } = follow({})[0].message;
  expect(button).toMatchObject({ label: 'Bring it back', command: { repair: { kind: 'recover', incident: 7 } } });
});

test('the guard works in silence, then says so once without quoting the text', () => {
  const healed = guarded('healed', 'resolved');
  const news = follow(guarded('healing'), guarded('healing', 'resolved'), healed, healed, guarded('healed'));
  expect(news.map(({ type }) => type)).toEqual(['withdraw', 'withdraw', 'healed', 'nothing', 'withdraw']);
  expect(news[2].message).toMatchObject({ title: 'The guard put it back', button: { command: { operation: 3 } } });
  expect(JSON.stringify(news)).not.toContain('4711');
});

test.each(['writer-persists', 'git-busy', 'failed', 'healed'])('a loss left open by the guard alerts: %s', (guard) => {
  expect(types(guarded('healing'), guarded(guard), guarded(guard))).toEqual(['withdraw', 'alert', 'nothing']);
});

test.each(['desktop-closed', 'desktop-not-started', 'approval-waiting'])('%s offers to open Claude', (kind) => {
  const incident = { kind, files: [], at: '2026-03-03T06:00:00Z' };
  const [told, over] = follow(incident, { ...incident, state: 'resolved' });
  expect(told.message.button.command).toEqual({ type: 'open-desktop' });
  expect(over.type).toBe('withdraw');
});

test('a notice waits in the window', () => {
  expect(types({ kind: 'bridge-down', level: 'notice' })).toEqual(['nothing']);
});
