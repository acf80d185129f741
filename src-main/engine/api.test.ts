import { expect, test } from 'vitest';
import { text } from '../testing/home.ts';
import { facts } from '../testing/prose.ts';
import { newHome, scan } from '../testing/watching.ts';
import { apiOf, eventFor } from './api.ts';
import { withCommandApi } from './index.ts';
import { withEngine } from './one-shot.ts';

const SECRET = 'a1B2c3D4e5F6'.repeat(3);
const LINE = `- Deploy with ghp_${SECRET} on Fridays.`;

async function homeThatLostAKey() {
  const home = newHome();
  home.write(home.shared, text(facts('old', 4), LINE));
  await scan(home);
  home.write(home.shared, '');
  return home;
}

const withDefaultApi = (home, job) => withEngine(home.machine(), (_, session) => job(apiOf(session.api)));

test.each([
  ['text', { version: 1 }],
  ['compare', { to: 2 }],
  ['search', { text: 'deploy', limit: 10 }],
  ['searchAll', { text: 'deploy' }],
  ['preview', { repair: { kind: 'restore', version: 1 } }],
])('by default, %s quotes a line without its key', async (name, input) => {
  const answer = JSON.stringify(await withDefaultApi(await homeThatLostAKey(), (api) => api[name](input)));
  expect(answer).toContain('Deploy with');
  expect(answer).not.toContain(SECRET);
});

test.each([
  ['bytes', { version: 1 }],
  ['unifiedDiff', { to: 1 }],
  ['dryRun', { repair: { kind: 'restore', version: 1 } }],
])('%s cannot be masked, so only the command line gets it', async (name, input) => {
  const home = await homeThatLostAKey();
  const ask = (api) => api[name](input);
  await expect(withDefaultApi(home, ask)).rejects.toThrow('Only the command line');
  const answer = await withCommandApi(home.machine(), () => undefined, ask);
  expect(answer.bytes ? Buffer.from(answer.bytes).toString() : JSON.stringify(answer)).toContain(LINE);
});

test('a key in an error is masked too', async () => {
  const api = apiOf({ status: () => Promise.reject(new Error(`Cannot place “${LINE}”`)) });
  const { message } = await api.status({}).catch((error) => error);
  expect(message).toContain('Deploy with');
  expect(message).not.toContain(SECRET);
});

test('an incident’s event is masked, except for the command line', () => {
  const event = { event: 'incident', suspects: [{ title: LINE }] };
  expect(JSON.stringify(eventFor(event))).not.toContain(SECRET);
  expect(JSON.stringify(eventFor(event, { exactText: true }))).toContain(SECRET);
});

test('wrong input is refused by its field’s name', async () => {
  const asked = withDefaultApi(newHome(), (api) => api.text({ version: '../1' }));
  await expect(asked).rejects.toThrow('“text” was given an invalid version.');
});
