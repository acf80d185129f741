import { expect, test } from 'vitest';
import { NOT_STORING } from '../../src-shared/api/views.ts';
import { trayPicture } from './tray-picture.ts';

const calm = {
  watching: true,
  degraded: null,
  files: 3,
  desktop: 'running',
  usesCowork: true,
  alerts: 0,
  problems: [],
  staleTasks: [],
};

function incident(fields = {}) {
  return {
    id: 1,
    kind: 'rollback',
    level: 'alert',
    state: 'open',
    rule: 'older-copy',
    files: [],
    suspects: [],
    details: {},
    ...fields,
  };
}

function picture(status = {}, incidents = []) {
  return trayPicture({ engine: 'running', status: { ...calm, ...status }, incidents, latest: [] }, null);
}

const commandsIn = ({ sections }) => sections.flat().map((item) => item.command?.type);

test.each([
  ['all is well', {}, [], 'watching'],
  ['an alert is open', {}, [incident()], 'attention'],
  ['only a notice is open', {}, [incident({ level: 'notice' })], 'watching'],
  ['the guard is putting a loss back', {}, [incident({ details: { guard: 'healing' } })], 'watching'],
  ['the guard has stopped', {}, [incident({ details: { guard: 'writer-persists' } })], 'attention'],
  ['an approval waits', {}, [incident({ kind: 'approval-waiting' })], 'attention'],
  [
    'the desktop app never started',
    { desktop: 'closed' },
    [incident({ kind: 'desktop-not-started' })],
    'desktop-closed',
  ],
  ['the desktop app has just closed', { desktop: 'closed' }, [], 'desktop-closed'],
  ['its alert has opened', { desktop: 'closed' }, [incident({ kind: 'desktop-closed' })], 'desktop-closed'],
  ['it is closed and Cowork is not used', { desktop: 'closed', usesCowork: false }, [], 'watching'],
  ['it is closed and text was lost', { desktop: 'closed' }, [incident()], 'attention'],
  ['there is nothing to watch', { files: 0 }, [], 'not-watching'],
  ['the last file was lost', { files: 0 }, [incident()], 'attention'],
  ['the engine is not watching', { watching: false }, [incident()], 'not-watching'],
])('the icon when %s', (_when, status, incidents, state) => {
  expect(picture(status, incidents).state).toBe(state);
});

test('a stopped engine says why, and the app can still be quit', () => {
  const stopped = trayPicture({ engine: 'stopped', cause: 'The disk is full.' }, null);
  expect(stopped.state).toBe('not-watching');
  expect(stopped.sections[0][0].label).toBe('The disk is full.');
  expect(commandsIn(stopped)).toContain('quit');
});

test('stale tasks are a line in the menu that opens their view, and leave the icon alone', () => {
  const { state, sections } = picture({
    staleTasks: [{ file: 1, scheduled: 1, recent: 0, title: 'Morning report', old: 2, stranded: { lines: 0 } }],
  });
  expect(state).toBe('watching');
  expect(sections.flat()).toContainEqual({
    label: '2 Cowork tasks hold old memory',
    command: { type: 'show', to: { view: 'tasks' } },
  });
});

test('several losses can be brought back together, and one loss beside other alerts cannot', () => {
  const labels = (...incidents) =>
    picture({}, incidents)
      .sections.flat()
      .map(({ label }) => label);
  expect(labels(incident(), incident({ id: 2 }))).toContain('Bring everything back…');
  const others = [incident({ kind: 'index-overflow' }), incident({ kind: 'secret' }), incident({ level: 'notice' })];
  expect(labels(incident(), ...others)).not.toContain('Bring everything back…');
});

test('many alerts do not make the menu longer than the screen', () => {
  const incidents = Array.from({ length: 30 }, (_, index) => incident({ id: index + 1 }));
  const crowded = picture({}, incidents);
  expect(commandsIn(crowded).filter((type) => type === 'repair')).toHaveLength(4);
  expect(crowded.sections.flat().map((item) => item.label)).toContain('26 more alerts');
});

test.each([null, 'resumed'])('while nothing is stored, the tray does not say otherwise (pause: %s)', (pausedUntil) => {
  const shown = picture({ degraded: NOT_STORING, pausedUntil });
  expect(shown).toMatchObject({ state: 'not-watching', headline: 'Changes are not being kept' });
  expect(JSON.stringify(shown)).not.toMatch(/Watching|still kept|found late/);
});
