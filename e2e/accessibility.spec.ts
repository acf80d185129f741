import fs from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright';
import { examine } from '../scripts/harness/examine.ts';
import { expect, test } from '../scripts/harness/test.ts';
import { text } from '../src-main/testing/home.ts';
import { madeUpToken } from '../src-main/testing/prose.ts';
import { VIEW_LABELS } from '../src-shared/api/view-names.ts';

const OLD = ['# Team', '- The year ends in March.', '- Amounts are in euros.'];
const LESSONS = ['- Quotes show net and gross prices.', '- Reminders go out on Mondays.'];

// Each screen is examined twice.
test.slow();

async function windowOf(launch, options?) {
  const window: Page = await (await launch(options)).window();
  const click = (role, name) => window.getByRole(role, { name }).last().click();
  return {
    window,
    click,
    open: (name) => window.getByRole('navigation', { name: 'Views' }).getByRole('button', { name }).click(),
    examineAfter: async (role, name, sign) => {
      await click(role, name);
      await examine(window, sign);
    },
  };
}

test('every view of an empty machine', async ({ launch }) => {
  const { window, open } = await windowOf(launch);
  for (const label of Object.values(VIEW_LABELS)) {
    await open(label);
    await examine(window, label);
  }
});

test('the timeline, a version, Review, the search and their dialogs', async ({ home, launch }) => {
  const { index } = home.project('shop');
  home.write(home.project('blog').index, text(OLD));
  home.write(index, text(OLD));
  const { window, click, open, examineAfter } = await windowOf(launch);
  await expect(window.getByRole('tree')).toBeVisible();
  home.write(index, text(OLD, LESSONS).replace('March', 'April'));

  await click('treeitem', '+3');
  await examineAfter('button', 'Details', 'SHA-256');
  await examineAfter('tab', 'Compare', 'April');

  await examineAfter('button', 'Options for this file', 'Forget this file');
  await examineAfter('button', 'Forget this file', 'Cancel');
  await click('button', 'Cancel');
  await examineAfter('button', 'Kind', 'All kinds');
  await click('menuitem', 'All kinds');
  await open('Review');
  await examine(window, 'Reminders go out');
  await open('Timeline');
  await click('button', 'Search all history');
  await window.getByRole('combobox').fill('the');
  await examine(window, 'Still there');
});

test('alerts, their repair and Cowork’s tasks', async ({ home, launch, cli }) => {
  home.write(home.shared, text(OLD));
  const oldTask = home.task('Morning report', text(OLD), { scheduledTaskId: 'daily' });
  const { window, click, open, examineAfter } = await windowOf(launch);
  await expect(window.getByRole('tree')).toBeVisible();
  home.write(home.shared, text(OLD, LESSONS));
  await expect.poll(() => cli.json('log', home.shared)).toHaveLength(2);
  oldTask.writeBack();

  await click('treeitem', 'Rolled back');
  await examine(window, 'What was lost');
  await open('Alerts');
  await examineAfter('button', 'Who did it', 'Morning report');
  await examineAfter('button', 'Bring them back', 'The text came back');
  await examineAfter('button', 'Update it', 'This will change');
  await click('button', 'Cancel');
  await examineAfter('option', 'holds old memory', 'Show Cowork tasks');

  home.task('Supplier review', text(OLD, LESSONS, '- Suppliers are paid on Fridays.'));
  await examineAfter('button', 'Show Cowork tasks', 'Missing from the shared memory');
});

test('notes, what loads and the check-up', async ({ home, launch }) => {
  const shop = home.project('shop');
  home.write(
    shop.index,
    text(
      '- [Tax](tax.md)',
      Array.from({ length: 203 }, (_, i) => `- Entry ${i}.`),
    ),
  );
  home.write(path.join(shop.memory, 'tax.md'), text('---', 'type: feedback', '---', OLD));
  const moved = home.project('blog');
  home.write(moved.index, text(OLD));
  fs.renameSync(moved.folder, `${moved.folder}-v2`);
  const { click, open, examineAfter } = await windowOf(launch);

  await open('Memory');
  await examineAfter('option', 'shop', 'Tax');
  await examineAfter('tab', 'What loads here', 'Claude stops reading here');
  await examineAfter('link', 'MEMORY.md', 'Entry 199.');
  await click('link', 'Tax');
  await examineAfter('button', 'Share with both', 'Tick what to add');
  await open('Check-up');
  await examineAfter('option', 'Memory was left behind', 'Copy it here…');
  await examineAfter('option', 'too long to load', 'Not loaded');
});

test('the first run, Settings, a key and a closed desktop app', async ({ home, launch, claudeDesktop }) => {
  const { index } = home.project('shop');
  home.write(index, text(OLD));
  home.write(home.shared, text(OLD, LESSONS));
  home.task('Morning report', text(OLD), { scheduledTaskId: 'daily' });
  await claudeDesktop.open();
  const { window, click, open, examineAfter } = await windowOf(launch, { firstRun: true });
  await examine(window, 'Worth a look');
  await click('button', 'Open Stillkept');

  await open('Settings');
  await examineAfter('button', 'Choose which', 'Alerts that notify');
  await click('button', /^Pause$/);
  await examineAfter('menuitem', 'hour', 'Resume');
  await examineAfter('button', 'Forget a text', 'Cancel');
  await click('button', 'Cancel');

  home.write(index, text(OLD, `- Deploy with ${madeUpToken()}`));
  await claudeDesktop.close();
  await open('Alerts');
  await examineAfter('option', 'desktop app is closed', 'Only if a task is due');
  await examineAfter('option', 'A key or token', 'Remove and forget');
  await examineAfter('button', 'Remove and forget', 'Cancel');
});
