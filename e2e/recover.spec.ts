import fs from 'node:fs';
import path from 'node:path';
import type { App } from '../scripts/harness/app.ts';
import { expect, test } from '../scripts/harness/test.ts';
import { text } from '../src-main/testing/home.ts';

const OLD = ['# Shop', '- The year ends in March.', '- Amounts are in euros.'];
const LESSONS = ['- Quotes show net and gross prices.', '- Deploy on Tuesdays only, after the backup.'];
const RIVAL = '- The staging database is rebuilt every night.';
const LATER = '- Reminders go out by email.';
const NOTES = ['billing', 'deploys', 'returns', 'shipping'];

async function openAlert(app: App) {
  await expect.poll(() => app.trayState()).toBe('attention');
  const window = await app.window();
  await window.getByRole('button', { name: 'Alerts' }).click();
  return { window, details: window.getByRole('region', { name: 'Details of the selection' }) };
}

/** Two lessons are learnt, a session that never read them writes, and then more is written. */
async function overwrite({ home, launch, cli }) {
  const { index } = home.project('shop');
  home.write(index, text(OLD));
  const app: App = await launch();
  const texts = [text(OLD, LESSONS), text(OLD, RIVAL), text(OLD, RIVAL, LATER)];
  for (const [step, content] of texts.entries()) {
    home.writeAsClaude(index, content);
    await expect.poll(() => cli.json('log', index)).toHaveLength(step + 2);
  }
  return { app, lines: () => home.read(index).trim().split('\n').toSorted(), ...(await openAlert(app)) };
}

test('a stale overwrite is recovered with later text kept, and that is undone', async ({ home, launch, cli }) => {
  const { app, window, details, lines } = await overwrite({ home, launch, cli });
  await expect(details.getByRole('heading', { name: 'overwritten from an older copy' })).toBeVisible();

  await details.getByRole('button', { name: 'Restore the earlier version…' }).click();
  await expect(window.getByRole('dialog').getByRole('figure', { name: 'would be discarded' })).toContainText(
    'Reminders',
  );
  await window.getByRole('button', { name: 'Cancel' }).click();

  await details.getByRole('button', { name: 'Bring them back' }).click();
  await expect.poll(lines).toEqual([...OLD, ...LESSONS, RIVAL, LATER].toSorted());
  await expect.poll(() => app.trayState()).toBe('watching');

  await window.getByRole('status').getByRole('button', { name: 'Undo' }).click();
  await expect.poll(lines).toEqual([...OLD, RIVAL, LATER].toSorted());
  await expect(details.getByRole('checkbox')).toHaveCount(LESSONS.length);
  await expect.poll(() => app.trayState()).toBe('attention');
});

test('only the ticked line comes back', async ({ home, launch, cli }) => {
  const { details, lines } = await overwrite({ home, launch, cli });
  await details.getByRole('checkbox', { name: 'Deploy on Tuesdays' }).press('Space');
  await details.getByRole('button', { name: 'Bring back 1 line' }).click();
  await expect.poll(lines).toEqual([...OLD, LESSONS[1], RIVAL, LATER].toSorted());
  await expect(details.getByRole('figure', { name: 'back in the file' })).toContainText('Deploy on Tuesdays');
  await expect(details.getByRole('figure', { name: 'Still missing' }).getByRole('listitem')).toHaveCount(1);
  await expect(details).toContainText('1 of 2 lines');
  await expect(details.getByRole('checkbox', { name: 'Quotes show' })).not.toBeChecked();
});

test('a deleted folder of notes comes back after one look at the list', async ({ home, launch }) => {
  const { memory } = home.project('shop');
  home.write(`${home.claude}/CLAUDE.md`, text('- Keep commits small.'));
  for (const name of NOTES) home.write(path.join(memory, `${name}.md`), text(`- All about ${name}.`));
  const app = await launch();
  fs.rmSync(memory, { recursive: true });

  const { window, details } = await openAlert(app);
  await expect(details.getByRole('listbox', { name: 'Affected files' }).getByRole('option')).toHaveCount(NOTES.length);
  await details.getByRole('button', { name: 'Bring them back' }).click();
  const dialog = window.getByRole('dialog');
  for (const name of NOTES) await expect(dialog).toContainText(`${name}.md will be created`);
  await dialog.getByRole('button', { name: 'Bring them back' }).click();

  await expect(window.getByRole('status')).toContainText('Updated 4 files');
  for (const name of NOTES) expect(home.read(path.join(memory, `${name}.md`))).toBe(text(`- All about ${name}.`));
});

test('a folder goes back to the moment of a version, and newer files stay', async ({ home, launch, cli }) => {
  const { memory, index } = home.project('shop');
  const [note, newer] = [path.join(memory, 'billing.md'), path.join(memory, 'returns.md')];
  home.write(note, text('- Invoices are numbered by year.'));
  const app = await launch();
  const window = await app.window();
  home.write(index, text(OLD));
  await app.chooseInTray('shop · MEMORY.md');
  const details = window.getByRole('region', { name: 'Details of the selection' });
  await expect(details).toContainText('The year ends in March.');

  home.write(note, text('- Invoices are numbered by year.', LATER));
  home.write(newer, text('- Returns are free.'));
  await expect.poll(() => cli.json('log', note)).toHaveLength(2);
  await details.getByRole('button', { name: 'Options for this file' }).click();
  await details.getByRole('button', { name: 'Put this folder back…' }).click();
  const dialog = window.getByRole('dialog');
  await expect(dialog).toContainText('billing.md will change');
  expect(home.read(note)).toContain(LATER);

  await dialog.getByRole('button', { name: 'Put the folder back' }).click();
  await expect.poll(() => home.read(note)).toBe(text('- Invoices are numbered by year.'));
  expect(home.read(newer)).toBe(text('- Returns are free.'));
});

test('Cowork’s project list comes back with a warning before and after', async ({ home, launch, claudeDesktop }) => {
  const file = path.join(home.account, 'spaces.json');
  const spaces = NOTES.map((name) => ({ id: name, name, instructions: `All about ${name}.` }));
  home.write(file, JSON.stringify({ spaces }));
  await claudeDesktop.open();
  const app = await launch();
  home.write(file, JSON.stringify({ spaces: [] }));

  const { window, details } = await openAlert(app);
  await details.getByRole('button', { name: 'Bring them back' }).click();
  await expect(window.getByRole('dialog')).toContainText('should be closed first');
  await window.getByRole('dialog').getByRole('button', { name: 'Bring them back' }).click();
  await expect(window.getByRole('status')).toContainText('should be closed first');
  expect(JSON.parse(home.read(file))).toEqual({ spaces });
});
