import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { text } from '../../testing/home.ts';
import { newHome, Watching } from '../../testing/watching.ts';
import { withEngine } from '../one-shot.ts';

const YESTERDAY = Date.now() - 86_400_000;

function world() {
  const home = newHome();
  const project = home.project('shop');
  let minutes = 0;
  const wrote = (filePath, content, at = YESTERDAY + 60_000 * minutes++) => {
    const toolUseResult = { type: 'create', filePath, content, originalFile: null, structuredPatch: [] };
    const record = { type: 'user', uuid: randomUUID(), sessionId: 's1', timestamp: new Date(at), toolUseResult };
    fs.appendFileSync(project.transcript, text(JSON.stringify(record)));
  };
  const command = (job) => withEngine(home.machine(), (engine, { api }) => job(api, engine));
  const backfill = () => command((api) => api.backfill({}));
  const found = (words) => command(async (api) => (await api.searchAll({ text: words })).length);
  return { home, ...project, wrote, command, backfill, found };
}

test('a command rebuilds kept and gone files once, and no other command does', async () => {
  const { home, folder, memory, index, wrote, command, backfill, found } = world();
  const gone = path.join(memory, 'gone.md');
  for (const content of ['- one\n', '- two\n', '- one\n']) wrote(index, content);
  wrote(gone, '- a note\n');
  wrote(path.join(folder, 'plan.md'), 'another file\n');
  home.write(index, '- one\n');
  expect(await found('two')).toBe(0);

  expect(await backfill()).toMatchObject({ versions: 4, files: 2 });
  expect(await backfill()).toEqual({ versions: 0, files: 0, incidents: 0 });
  const byFirst = { author: { session: 's1' }, exact: true };
  expect(await command((api) => api.log({ path: index }))).toMatchObject([
    { source: 'watched', ...byFirst },
    { source: 'transcript', ...byFirst },
    { source: 'transcript', ...byFirst },
  ]);
  expect(await command((api) => api.log({ path: gone }))).toMatchObject([
    { sha256: null, author: null, exact: false },
    byFirst,
  ]);
  expect([await found('two'), await found('another file')]).toEqual([1, 0]);

  await command((api) => api.changeSettings({ change: { rebuildPast: false } }));
  await expect(backfill()).rejects.toThrow('turned off');
});

test.for([
  ['a text', (api) => api.forgetText({ text: 'swordfish' })],
  ['a folder', (api, _, memory) => api.forgetPath({ path: memory })],
  ['by an earlier release', (_, { history }) => history.memos.write('storage', 'forgettings', 1)],
])('what was forgotten before any backfill stays out: %s', async ([, forget]) => {
  const { home, memory, index, wrote, command, backfill, found } = world();
  wrote(index, '- swordfish\n');
  wrote(path.join(memory, 'gone.md'), '- swordfish too\n');
  home.write(index, '- clean\n');
  await command((api, engine) => forget(api, engine, memory));
  await backfill();
  expect(await found('swordfish')).toBe(0);

  wrote(path.join(memory, 'later.md'), '- written since\n', Date.now());
  await backfill();
  expect(await found('written since')).toBe(1);
});

test('a forked session does not get the writes of its parent', async () => {
  const { home, index, transcript, wrote, command, backfill } = world();
  for (const content of ['- one\n', '- two\n']) wrote(index, content);
  home.write(index, '- two\n');
  await command(() => home.write(`${transcript}.fork.jsonl`, home.read(transcript).replaceAll('"s1"', '"fork"')));
  await backfill();
  const log = await command((api) => api.log({ path: index }));
  expect(log.map(({ author }) => author?.session)).toEqual(['s1', 's1']);
});

test('a first sight is credited to the session that wrote its very bytes', async () => {
  const { home, index, wrote, command, backfill } = world();
  wrote(index, '- one\n');
  home.write(index, '- one\n');
  await command((_, { history }) =>
    history.versions.setAuthor(1, { session: 'other', title: null, certainty: 'known' }),
  );
  await backfill();
  expect(await command((api) => api.log({ path: index }))).toMatchObject([{ author: { session: 's1' } }]);
});

test('what was thinned stays out when its transcript is read again', async () => {
  const { home, index, wrote, command, backfill, found } = world();
  wrote(index, '- thinned\n');
  home.write(index, '- now\n');
  await backfill();
  await command((_, { history }) => history.thinning.advance(1, Date.now()));
  wrote(index, '- thinned\n');
  await backfill();
  expect(await found('thinned')).toBe(0);
});

test('a stopped pass is resumed, and only then looks for losses', async () => {
  const { memory, wrote, command, backfill } = world();
  wrote(path.join(memory, 'gone.md'), text('- Deploy from the main branch only.', '- Never on Fridays.'));
  await command(async (api) => {
    const [stopped] = await Promise.all([api.backfill({}), api.stopBackfill({})]);
    expect(stopped.incidents).toBe(0);
    expect(await api.backfillProgress({})).toMatchObject({ state: 'stopped' });
  });
  expect(await backfill()).toMatchObject({ versions: 2, files: 1 });
});

test('a watcher rebuilds by itself, also for a file that is kept later', async () => {
  const { home, folder, index, wrote } = world();
  const later = path.join(folder, 'style.md');
  wrote(index, '- before\n');
  wrote(later, '- old style\n');
  home.write(index, '- now\n');
  home.write(later, '- new style\n');
  const watching = await Watching.start(home);
  const rebuilt = async (file) => {
    for (let seen = 0; ; seen = watching.events.length) {
      await watching.until(({ event }) => event === 'changed', seen);
      const log = await watching.api.log({});
      if (log.some((version) => version.path === file && version.source === 'transcript')) return log;
    }
  };
  expect(await rebuilt(index)).toHaveLength(2);
  await watching.save(path.join(folder, 'CLAUDE.md'), '@style.md\n');
  expect(await rebuilt(later)).toHaveLength(5);
});
