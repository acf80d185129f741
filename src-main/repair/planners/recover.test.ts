import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withEngine } from '../../engine/one-shot.ts';
import { text } from '../../testing/home.ts';
import { newHome } from '../../testing/watching.ts';
import { claimForGuard } from '../guard.ts';
import { planBringBackLine, planBringBackLines } from './bring-back.ts';
import { planRecover, planRecoverAll } from './recover.ts';
import { planRevert } from './revert.ts';
import { planUndo } from './undo.ts';

const BASE = text('# Shop', '', '- Amounts are kept in whole cents.', '- Invoices go out on the first of the month.');
const MIGRATIONS = text(
  '',
  '## Migrations',
  '',
  'Never run these against production.',
  '',
  '```bash',
  'cd apps/web',
  'pnpm db:migrate --yes',
  '```',
);
const RELEASES = text(
  '',
  '## Releases',
  '',
  'Tag from the main branch only.',
  '',
  '```bash',
  'cd apps/web',
  'pnpm changeset version',
  '```',
);
const LESSONS = ['- Refunds above 500 euros need a second approval.', '- Customers in Norway are billed without tax.'];
const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;

/** One file that is written as a sync tool would, and scanned after each write. */
async function story(versions, fileOf = (home) => path.join(home.project('shop').memory, 'notes.md')) {
  const home = newHome();
  const file = fileOf(home);
  const run = (job) => withEngine(home.machine(), job);
  const write = async (content) => {
    home.write(file, content);
    fs.utimesSync(file, 1000, 1000);
    return run(({ history }) => history.files.at(file).latest);
  };
  const ids = [];
  for (const content of versions) ids.push(await write(content));
  const open = () => run(({ history }) => history.incidents.allOpen());
  const repair = (plan) => run((engine, session) => session.operate(() => plan(engine)));
  const recover = async (picks?) => {
    const [{ id }] = (await open()).toReversed();
    return repair((engine) => planRecover(engine, id, picks));
  };
  return { home, file, ids, run, write, open, repair, recover, read: () => home.read(file) };
}

test.each([
  ['UTF-8', (each) => Buffer.from(each)],
  ['CRLF', (each) => Buffer.from(each.replaceAll('\n', '\r\n'))],
  ['UTF-16', (each) => Buffer.from(`\uFEFF${each}`, 'utf16le')],
  ['Latin-1', (each) => Buffer.from(each.replace('Shop', 'Café').replace('Never', 'Surtôut pas'), 'latin1')],
  ['no last line end', (each) => Buffer.from(each.trimEnd())],
])('an overwritten section comes back beside the new one, in %s', async (_, saved) => {
  const { file, recover } = await story([BASE, BASE + MIGRATIONS, BASE + RELEASES].map(saved));
  await recover();
  expect(fs.readFileSync(file)).toEqual(saved(BASE + MIGRATIONS + RELEASES));
});

test('what the stale writer removed on purpose stays out', async () => {
  const shorter = BASE.replace(/- Amounts.*\n/, '');
  const { recover, read } = await story([BASE, BASE + MIGRATIONS, shorter + RELEASES]);
  await recover();
  expect(read()).toBe(shorter + MIGRATIONS + RELEASES);
});

test('picked lines come back first, and the rest later, with nothing doubled', async () => {
  const whole = BASE + text(LESSONS) + MIGRATIONS;
  const { ids, open, recover, read } = await story([BASE, whole, BASE]);
  const [{ files }] = await open();
  await recover(
    ['pnpm db:migrate --yes', LESSONS[1]].map((line) => ({ after: ids[2], index: files[0].lostLines.indexOf(line) })),
  );
  expect(read()).toBe(BASE + text(LESSONS[1], '', '```bash', 'pnpm db:migrate --yes', '```'));
  await recover();
  expect(read()).toBe(whole);
});

test('a line that was typed in again elsewhere is not doubled', async () => {
  const top = (...lines) => BASE.replace('- Amounts', `${text(lines)}- Amounts`);
  const { recover, read } = await story([BASE, top(...LESSONS), BASE, BASE + text(LESSONS[0])]);
  await recover();
  expect(read()).toBe(top(LESSONS[1]) + text(LESSONS[0]));
});

test('a rollback and then a wipe are reversed together, whichever is asked for', async () => {
  for (const all of [true, false]) {
    const { open, repair, recover, read } = await story([BASE, BASE + MIGRATIONS, BASE, '']);
    const ids = (await open()).map(({ id }) => id);
    await (all ? repair((engine) => planRecoverAll(engine, ids)) : recover());
    expect(read()).toBe(BASE + MIGRATIONS);
  }
});

test('padding and the stump of a cut line go, and what was appended after them stays', async () => {
  const cut = `${(BASE + MIGRATIONS).slice(0, -20)}\0\0\0\0`;
  const { recover, read } = await story([BASE + MIGRATIONS, cut, cut + text(LESSONS[0])]);
  await recover();
  expect(read()).toBe(BASE + MIGRATIONS + text(LESSONS[0]));
});

test('a key stays out, and its code block stays closed', async () => {
  const withKey = MIGRATIONS.replace('cd apps/web', `export TOKEN=${TOKEN}`);
  const { open, repair, read } = await story([BASE + withKey, '']);
  const { id } = (await open()).find(({ kind }) => kind === 'wiped');
  const { notes } = await repair((engine) => planRecover(engine, id));
  expect(read()).toBe(BASE + MIGRATIONS.replace('cd apps/web\n', ''));
  expect(notes.join()).toContain('1 line with a key');
});

test('projects and instructions go back into the project list, beside those made since', async () => {
  const list = (...spaces) => JSON.stringify({ version: 3, spaces });
  const tax = { id: 't', name: 'Tax', instructions: 'Use euros.\nRound up.', colour: 1 };
  const [blog, fresh] = [
    { id: 'b', name: 'Blog' },
    { id: 'n', name: 'New' },
  ];
  const { recover, read } = await story([list(tax, blog), list(), list(fresh)], (home) =>
    path.join(home.account, 'spaces.json'),
  );
  await recover();
  expect(read()).toBe(list(tax, blog, fresh));
});

test('the guard leaves a merge in doubt to the user', async () => {
  const rule = (days) => BASE.replace('the first', `day ${days}`);
  const { file, run, open } = await story([BASE, rule(5) + MIGRATIONS, BASE, rule(9)]);
  const [{ id }] = await open();
  await run(({ history }) => history.files.setGuarded(history.files.at(file), true));
  expect(await run((engine) => claimForGuard(engine, id))).toBe('in-doubt');
});

test('a repair that would put an import inside a code block is refused', async () => {
  const unclosed = BASE + text('', '```bash', 'pnpm db:migrate --yes --to latest');
  const { recover, read } = await story([BASE, unclosed, BASE, BASE + text('', '## More', '@style.md')]);
  await expect(recover()).rejects.toThrow('its import of style.md would no longer load');
  expect(read()).toBe(BASE + text('', '## More', '@style.md'));
});

test('revert and undo keep what was written since', async () => {
  const { ids, repair, write, read } = await story([BASE, BASE + MIGRATIONS, BASE + MIGRATIONS + RELEASES]);
  const { operation } = await repair((engine) => planRevert(engine, ids[1]));
  expect(read()).toBe(BASE + RELEASES);
  await write(BASE + text(LESSONS[0]) + RELEASES);
  await repair((engine) => planUndo(engine, operation));
  expect(read()).toBe(BASE + text(LESSONS[0]) + MIGRATIONS + RELEASES);
  await expect(repair((engine) => planRevert(engine, ids[0]))).rejects.toThrow('no change to take back');
});

test('one line comes back to its old place, by its number or by its text, and only once', async () => {
  const steps = (...lines) => text('# Steps', ...lines.map((line, i) => `${i + 1}. ${line}`));
  const { ids, repair, read } = await story([steps('Ask', 'Build', 'Test', 'Push'), steps('Build', 'Push', 'Tell')]);
  await repair((engine) => planBringBackLines(engine, ids[0], [2]));
  await repair((engine) => planBringBackLine(engine, ids[0], '3. Test'));
  expect(read()).toBe(steps('Ask', 'Build', 'Test', 'Push', 'Tell'));
  expect((await repair((engine) => planBringBackLines(engine, ids[0], [2]))).operation).toBeNull();
});

test.each([
  ['and adds to it', text('', '## Support', '', 'Answer every ticket within a day.')],
  ['as it was', ''],
])('two writers overwrite each other, the first writes its text again %s, and all of it stays', async (_, more) => {
  const { open, repair, read } = await story([BASE, BASE + MIGRATIONS, BASE + RELEASES, BASE + MIGRATIONS + more]);
  const ids = (await open()).map(({ id }) => id);
  await repair((engine) => planRecoverAll(engine, ids));
  expect(read()).toBe(BASE + RELEASES + MIGRATIONS + more);
});
