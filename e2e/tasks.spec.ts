import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { App } from '../scripts/harness/app.ts';
import { expect, test } from '../scripts/harness/test.ts';
import type { Home, TestTask } from '../src-main/testing/home.ts';
import { madeUpToken } from '../src-main/testing/prose.ts';

const OLD = '# Team\n\n- The year ends in March.\n- Amounts are in euros.\n';
const LESSON = 'Quotes show net and gross prices.';
const NOW = `${OLD}- ${LESSON}\n`;
const STRANDED = ['Suppliers are paid on Fridays.', 'Drafts go to the blue folder.'] as const;

async function openTasks(app: App) {
  const window = await app.window();
  await window.getByRole('navigation', { name: 'Views' }).getByRole('button', { name: 'Cowork tasks' }).click();
  return {
    window,
    rows: window.getByRole('listbox', { name: 'Tasks, grouped' }).getByRole('option'),
    details: window.getByRole('region', { name: 'Details of the selection' }),
    undo: window.getByRole('status').getByRole('button', { name: 'Undo' }),
  };
}

function scheduledTask(home: Home, title: string, content: string) {
  const scheduledTasks = [{ id: 'daily', displayName: title, cronExpression: '0 7 * * *', enabled: true }];
  home.write(path.join(home.account, 'scheduled-tasks.json'), JSON.stringify({ scheduledTasks }));
  return home.task(title, content, { scheduledTaskId: 'daily' });
}

test('on first launch, tasks are grouped by text, with what a scheduled one would undo', async ({ home, launch }) => {
  home.write(home.shared, NOW);
  home.task('Price list', NOW);
  home.task('Travel costs', OLD);
  scheduledTask(home, 'Morning report', OLD);
  const { window, rows, details } = await openTasks(await launch({ switches: ['--force-device-scale-factor=1.5'] }));
  // At this scale and width, the list is not a whole number of pixels wide.
  await window.setViewportSize({ width: 1180, height: 700 });

  await expect(rows).toHaveText([
    /3 tasks, 2 out of date/,
    /Price list.*Up to date/,
    /Morning report.*and 1 other.*Scheduled · Would undo 1 line/,
  ]);
  await expect(details.getByRole('list', { name: 'will run unattended' })).toHaveText(/^Morning report.*Next run/);
  const scrollbarHeight = (): Promise<number> =>
    window.getByRole('listbox').evaluate((list: HTMLElement) => list.offsetHeight - list.clientTop - list.clientHeight);
  expect(await scrollbarHeight()).toBeLessThan(2);

  await details.getByRole('button', { name: 'Morning report and 1 other' }).click();
  await expect(details.getByRole('figure', { name: 'A run would undo' })).toContainText(LESSON);
  await expect(details.getByRole('list', { name: '2 tasks with this text' })).toHaveText(
    /Morning report.*Travel costs/,
  );

  await rows.last().click();
  await window.keyboard.press('ArrowUp');
  await expect(details.getByRole('heading', { name: 'Price list' })).toBeVisible();
});

test('stranded text is added to the shared file line by line, and that is undone', async ({ home, launch }) => {
  home.write(home.shared, NOW);
  const all = `${NOW}- ${STRANDED[0]}\n- ${STRANDED[1]}\n`;
  home.task('Supplier review', all);
  const { details, undo } = await openTasks(await launch());

  await expect(details.getByRole('button', { name: 'Bring back 2 lines' })).toBeVisible();
  const add = details.getByRole('button', { name: 'Bring back 1 line' });
  const second = `${NOW}- ${STRANDED[1]}\n`;
  await details.getByRole('option', { name: STRANDED[0] }).click();
  await add.click();
  await expect.poll(() => home.read(home.shared)).toBe(second);

  await expect(details).toContainText('Tick the lines to bring back.');
  await details.getByRole('option', { name: STRANDED[0] }).click();
  await add.click();
  await expect.poll(() => home.read(home.shared)).toBe(all);
  await expect(details).toContainText('Every task is up to date');

  await undo.click();
  await expect.poll(() => home.read(home.shared)).toBe(second);
});

test('old tasks are updated after a preview, the notice goes, and that is undone', async ({ home, launch, cli }) => {
  home.write(home.shared, NOW);
  const tasks = [scheduledTask(home, 'Morning report', OLD), home.task('Travel costs', OLD)];
  const copies = () => tasks.map(({ copy }) => home.read(copy));
  const notices = async () => (await cli.json('status')).staleTasks;
  const { window, details, undo } = await openTasks(await launch());
  await window.getByRole('navigation', { name: 'Views' }).getByRole('button', { name: 'Alerts' }).click();
  await window.getByRole('option', { name: '2 Cowork tasks hold old memory' }).click();
  await expect(details).toContainText(LESSON);
  await details.getByRole('button', { name: 'Show Cowork tasks' }).click();
  await expect(details.getByRole('heading', { name: '2 tasks are out of date' })).toBeVisible();
  expect(await notices()).toHaveLength(1);

  await details.getByRole('button', { name: 'Update old tasks…' }).click();
  const dialog = window.getByRole('dialog');
  await expect(dialog).toContainText('Global Instructions and cloud tasks are not changed');
  expect(copies()).toEqual([OLD, OLD]);

  await dialog.getByRole('button', { name: 'Update old tasks' }).click();
  await expect.poll(copies).toEqual([NOW, NOW]);
  await expect(details.getByRole('heading', { name: 'Every task is up to date' })).toBeVisible();
  expect(await notices()).toEqual([]);

  await undo.click();
  await expect.poll(copies).toEqual([OLD, OLD]);
  await expect(details.getByRole('heading', { name: '2 tasks are out of date' })).toBeVisible();
  expect(home.read(home.shared)).toBe(NOW);
});

/** Before Stillkept was installed, a scheduled task from March put its text over the shared memory. */
function rolledBack(home: Home) {
  const taught = `${OLD}- ${STRANDED[0]}\n- ${STRANDED[1]}\n`;
  const aged = (task: TestTask, days: number) => {
    const then = new Date(Date.now() - days * 86_400_000);
    fs.utimesSync(task.copy, then, then);
    return task;
  };
  const tasks = [
    aged(scheduledTask(home, 'Morning report', OLD), 60),
    aged(home.task('Supplier review', taught), 5),
    aged(home.task('Price list', taught), 4),
    aged(home.task('Travel costs', '# Team\n\n- The year ends in March.\n'), 90),
  ];
  home.write(home.shared, OLD);
  return { taught, texts: () => [home.shared, ...tasks.map(({ copy }) => copy)].map((file) => home.read(file)) };
}

test('installed after a rollback, bringing back the newer lines leads everywhere', async ({ home, launch }) => {
  const { taught } = rolledBack(home);
  const title = '2 lines are missing from Cowork’s shared memory';
  const app = await launch({ firstRun: true });
  const window = await app.window();
  const details = window.getByRole('region', { name: 'Details of the selection' });
  const concerns = window.getByRole('region', { name: 'Worth a look' }).getByRole('button');
  await expect(concerns).toContainText([title]);
  await expect.poll(() => app.trayMenu()).toContain(title);

  await concerns.first().click();
  await expect(details.getByRole('heading', { name: title })).toBeVisible();
  await expect(details.getByRole('option')).toHaveText([...STRANDED]);
  await expect(details.locator('[data-look=primary]')).toHaveText(['Bring back 2 lines']);
  await expect(window.getByRole('option', { name: 'Overview' })).toContainText('2 probably newer, 1 out of date');

  await window.getByRole('navigation', { name: 'Views' }).getByRole('button', { name: 'Alerts' }).click();
  await expect(details.getByRole('heading', { name: title })).toBeVisible();
  await expect(details.locator('[data-look=primary]')).toHaveText(['Bring back 2 lines']);
  await details.getByRole('button', { name: 'Bring back 2 lines' }).click();
  await expect.poll(() => home.read(home.shared)).toBe(taught);
  await expect(details.getByRole('heading', { name: '2 Cowork tasks hold old memory' })).toBeVisible();
  await expect.poll(() => app.trayMenu()).toContain('2 Cowork tasks hold old memory');
});

test('updating old tasks first offers to keep newer lines, and one Undo takes it all back', async ({
  home,
  launch,
}) => {
  const { taught, texts } = rolledBack(home);
  const before = texts();
  const app = await launch();
  const { window, details, undo } = await openTasks(app);
  const dialog = window.getByRole('dialog');

  await details.getByRole('button', { name: 'Update old tasks…' }).click();
  await expect(dialog.getByRole('heading')).toHaveText('Keep 2 lines that the shared memory lacks?');
  await expect(dialog.getByRole('listitem')).toContainText([...STRANDED]);
  await dialog.getByRole('button', { name: 'Discard them…' }).click();
  await expect(dialog).toContainText('2 lines that the shared memory lacks will be left only in');
  await expect(dialog.getByRole('heading').first()).toContainText('discard 2');
  await expect(dialog.getByRole('button', { name: 'Discard and update' })).toBeVisible();
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  await details.getByRole('button', { name: 'Update old tasks…' }).click();
  await dialog.getByRole('button', { name: 'Keep them…' }).click();
  await expect(dialog).toContainText('cloud tasks are not changed');
  expect(texts()).toEqual(before);
  await dialog.getByRole('button', { name: 'Update old tasks' }).click();
  await expect.poll(texts).toEqual(before.map(() => taught));

  await undo.click();
  await expect.poll(texts).toEqual(before);
  await expect(details.getByRole('button', { name: 'Bring back 2 lines' })).toBeVisible();
});

test('each account offers its own text for Settings', async ({ home, launch }) => {
  home.write(home.shared, NOW);
  home.task('Price list', NOW);
  home.write(path.join(home.account, '..', randomUUID(), 'memory', 'CLAUDE.md'), OLD);
  const app = await launch();
  const { rows, details } = await openTasks(app);

  for (const [row, text] of Object.entries({ '1 task': NOW, '0 tasks': OLD })) {
    await rows.filter({ hasText: row }).click();
    await expect(details).toContainText('Global Instructions may differ');
    await details.getByRole('button', { name: 'Copy for Settings' }).click();
    await expect.poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText())).toBe(text);
  }
});

test('“Copy for Settings” gives the real text after a forget, and says that it left out a key', async ({
  home,
  launch,
}) => {
  const real = `${NOW}- The door code is 4471-Zebra\n`;
  home.write(home.shared, `${real}- Deploy with ${madeUpToken()}\n`);
  home.task('Price list', NOW);
  const app = await launch();
  const window = await app.window();
  const dialog = window.getByRole('dialog');
  await window.getByRole('button', { name: 'Settings', exact: true }).click();
  await window.getByRole('button', { name: 'Forget a text' }).click();
  await dialog.getByRole('textbox').fill('447');
  await expect(dialog).toContainText('too short');
  await expect(dialog.getByRole('button', { name: 'Forget for good' })).toBeDisabled();
  await dialog.getByRole('textbox').fill('4471-zebra ');
  await expect(dialog).toContainText('This changes 1 version of 1 file.');
  await dialog.getByRole('button', { name: 'Forget for good' }).click();
  await dialog.getByRole('button', { name: 'Done' }).click();

  const { details } = await openTasks(app);
  await details.getByRole('button', { name: 'Copy for Settings' }).click();
  await expect(window.getByText('Left out 1 line with a key or token.').first()).toBeVisible();
  expect(await app.electron.evaluate(({ clipboard }) => clipboard.readText())).toBe(real);
});

test('one task is found among a thousand', async ({ home, launch }) => {
  home.write(home.shared, NOW);
  for (let i = 0; i < 1000; i++) home.task(`Invoice ${i}: ${'a very long title '.repeat(8)}`, OLD);
  const { rows, details } = await openTasks(await launch());

  await rows.filter({ hasText: 'and 999 others' }).click();
  await details.getByRole('searchbox', { name: 'Find a task' }).fill('invoice 777');
  await expect(details.getByRole('list', { name: 'with this text' }).getByRole('listitem')).toHaveText([/Invoice 777/]);
  expect(await details.evaluate((pane) => pane.scrollWidth - pane.clientWidth)).toBe(0);
});

test('having no Cowork tasks reads as normal', async ({ launch }) => {
  const { window } = await openTasks(await launch());
  await expect(window.getByRole('heading', { name: 'No Cowork tasks here' })).toBeVisible();
  await expect(window.getByText('That is normal')).toBeVisible();
});
