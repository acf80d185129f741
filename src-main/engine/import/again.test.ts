/** Imports that follow a forgetting, a deletion or another import. */
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { text } from '../../testing/home.ts';
import type { Home } from '../../testing/home.ts';
import { newHome, scan } from '../../testing/watching.ts';
import { withEngine } from '../one-shot.ts';

const on = (home: Home, job) => withEngine(home.machine(), (engine, { api }) => job(api, engine));
const rulesOf = ({ claude }: Home): string => path.join(claude, 'CLAUDE.md');
const take = (home: Home, folder: string) => on(home, (api) => api.importHistory({ folder }));
const setUp = (home: Home) => on(home, (api) => api.repair({ repair: { kind: 'set-up' } }));

async function keep(home: Home, files: Record<string, string>): Promise<void> {
  for (const [file, content] of Object.entries(files)) home.write(file, content);
  await scan(home);
}

test('a text that was forgotten here stays out of what the old computer writes later', async () => {
  const [old, home] = [newHome(), newHome()];
  const first = text('- Be brief.', '- The word is swordfish.');
  await keep(old, { [rulesOf(old)]: first });
  await take(home, old.data);
  await on(home, (api) => api.forgetText({ text: 'swordfish' }));
  await keep(old, {
    [rulesOf(old)]: first + text('- Ask first.'),
    [path.join(old.claude, 'rules', 'door.md')]: text('Say Swordfish.'),
  });
  expect(await take(home, old.data)).toMatchObject({ versions: 2 });
  expect(await take(home, old.data)).toMatchObject({ versions: 0 });
  await setUp(home);
  expect(home.read(rulesOf(home))).toBe(text('- Be brief.', '- The word is [forgotten].', '- Ask first.'));
  expect(fs.readFileSync(path.join(home.data, 'history.db'), 'latin1')).not.toMatch(/swordfish/i);
});

test('forgetting names an imported file whose path, here or there, holds the text', async () => {
  const [old, home] = [newHome(), newHome()];
  const note = path.join(old.project('merger').memory, 'plan.md');
  await keep(old, { [note]: text('Soon.'), [rulesOf(old)]: text('- Be brief.') });
  await take(home, old.data);
  const namedFor = async (words: string) => (await on(home, (api) => api.forgetText({ text: words }))).otherHistories;
  expect(await namedFor('merger')).toContain(`waiting:${note}`);
  expect(await namedFor(path.basename(old.root))).toContain(rulesOf(home));
});

test('a project that waits on the second computer waits on the third', async () => {
  const [first, second, third] = [newHome(), newHome(), newHome()];
  await keep(first, { [path.join(first.project('blog').memory, 'tone.md')]: text('Write plainly.') });
  await take(second, first.data);
  expect(await take(third, second.data)).toMatchObject({ leftOut: [], projects: [{ name: 'blog', to: null }] });
  const note = path.join(third.project('blog').memory, 'tone.md');
  await scan(third);
  expect(await take(third, second.data)).toMatchObject({ versions: 0 });
  await setUp(third);
  expect(third.read(note)).toBe(text('Write plainly.'));
});

test('a note that was deleted after a lost history does not come from the earlier one', async () => {
  const [old, home] = [newHome(), newHome()];
  const ruleOn = ({ claude }: Home, name: string): string => path.join(claude, 'rules', name);
  await keep(old, { [ruleOn(old, 'same.md')]: text('Same.'), [ruleOn(old, 'other.md')]: text('Earlier.') });
  const earlier = path.join(old.root, 'earlier');
  fs.renameSync(old.data, earlier);
  await keep(old, { [ruleOn(old, 'other.md')]: text('Later.') });
  for (const name of ['same.md', 'other.md']) fs.rmSync(ruleOn(old, name));
  await scan(old);
  for (const folder of [old.data, earlier]) await take(home, folder);
  await setUp(home);
  expect(fs.readdirSync(ruleOn(home, ''))).toEqual(['other.md']);
});

test('a new note is named if its entry was deleted here', async () => {
  const [old, home] = [newHome(), newHome()];
  const [there, here] = [old.project('shop'), home.project('shop')];
  const entry = text('- [Tone](tone.md)');
  await keep(home, { [here.index]: text('- Be brief.') + entry });
  await keep(home, { [here.index]: text('- Be brief.') });
  await keep(old, { [there.index]: entry, [path.join(there.memory, 'tone.md')]: text('Write plainly.') });
  await take(home, old.data);
  expect((await setUp(home)).notes.join()).toMatch(/tone\.md is not listed/);
  expect(home.read(here.index)).toBe(text('- Be brief.'));
});
