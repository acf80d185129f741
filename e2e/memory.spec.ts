import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '../scripts/harness/test.ts';
import { text } from '../src-main/testing/home.ts';

async function openMemory(app, project?) {
  const window = await app.window();
  await window.getByRole('navigation').getByRole('button', { name: 'Memory' }).click();
  if (project) await window.getByRole('main').getByRole('option', { name: project }).click();
  return { window, page: window.getByRole('article') };
}

test('the map counts each store, and follows the desktop app', async ({ home, launch, claudeDesktop }) => {
  const shop = home.project('shop');
  home.write(path.join(home.account, 'spaces/one/memory/MEMORY.md'), '- Amounts are in euros.\n');
  for (const name of ['tests.md', 'style.md']) home.write(path.join(shop.folder, '.claude/rules', name), `- ${name}\n`);
  await claudeDesktop.open();
  const { page } = await openMemory(await launch());
  const store = (name) => page.getByRole('listitem', { name, exact: true });

  await expect(store('User memory')).toContainText('Out of Stillkept’s sight');
  await expect(store('Rules')).toContainText('Per project2 files');
  await expect(store('Project memory')).toContainText(/Needs the desktop app.*1 file.*Reachable now/);
  await claudeDesktop.close();
  await expect(store('Project memory')).toContainText('Not reachable now');
  await expect(store('Claude Code memory')).toContainText('Reachable now');
  await claudeDesktop.open();
  await expect(store('Project memory')).toContainText('Reachable now');
});

test('a note is rendered with its links, and its HTML stays text', async ({ home, launch }) => {
  const shop = home.project('shop');
  const note = path.join(shop.memory, 'tax rules.md');
  const html = '<img src="x" onerror="document.title = 1"><script>document.title = 2</script>';
  home.write(shop.index, '- [Tax](tax%20rules.md) — how prices are shown\n');
  home.write(path.join(shop.memory, 'p.md'), text('---', 'name: price-list', '---', 'Prices end in 9.'));
  home.write(
    note,
    text(
      ['---', 'description: VAT: when and how', 'metadata:', '  type: feedback', '---'],
      ['Prices **include** VAT. See [[Price list]] and [[nothing]].', '', html, ''],
      ['![chart](https://example.invalid/a.png) [site](https://example.invalid) [run](javascript:void(0))', ''],
      'המחירים כוללים מע״מ.',
    ),
  );
  const app = await launch();
  const { window, page } = await openMemory(app, 'shop');
  await page.getByRole('option', { name: 'MEMORY.md' }).click();
  await page.getByRole('link', { name: 'Tax', exact: true }).click();

  await expect(page.locator('header')).toContainText(/feedback.*Tax.*VAT: when and how/);
  const body = page.getByRole('region', { name: 'Text of the note' });
  await expect(body.locator('strong')).toHaveText('include');
  await expect(body).toContainText(html);
  await expect(body.locator('img, script, [href]')).toHaveCount(0);
  await expect(body.getByRole('link')).toHaveText(['Price list']);
  await expect(body.getByText('המחירים')).toHaveCSS('direction', 'rtl');
  await body.getByText('site').click();
  await page.getByRole('button', { name: 'Open in editor' }).click();
  await expect.poll(() => app.opened()).toEqual([note]);

  await body.getByRole('link').press('Enter');
  await expect(body).toHaveText('Prices end in 9.');
  await expect(page.getByRole('region', { name: 'What links here' }).getByRole('link')).toHaveText(['Tax']);
  await page.getByRole('button', { name: 'History' }).click();
  await expect(window.getByRole('heading', { name: 'shop · p.md' })).toBeVisible();
});

test('the cut is drawn in MEMORY.md, and a worktree shows what loads in it', async ({ home, launch }) => {
  const shop = home.project('shop');
  const entries = (length) => text(Array.from({ length }, (_, i) => `- Entry ${i + 1}.`));
  home.write(path.join(shop.folder, 'CLAUDE.md'), '- Use pnpm.\n');
  home.git(shop.folder, 'init');
  home.git(shop.folder, 'add', '.');
  home.git(shop.folder, 'commit', '-m', 'Start');
  home.git(shop.folder, 'worktree', 'add', home.project('checkout-fix').folder);
  home.write(path.join(shop.folder, 'AGENTS.md'), '- Use npm.\n');
  home.write(path.join(shop.folder, '.claude/rules/sql.md'), text('---', 'paths: "*.sql"', '---', '- Name columns.'));
  home.write(shop.index, entries(150));
  const { window, page } = await openMemory(await launch(), 'shop');
  const part = (name) => page.getByRole('region', { name });

  await page.getByRole('tab', { name: 'What loads here' }).click();
  await expect(part('Loads at the start').getByRole('link')).toHaveText(['CLAUDE.md', 'MEMORY.md']);
  await expect(part('Loads at the start')).toContainText('Room for 50 more lines');
  await expect(part('Loads later')).toContainText(/sql\.md.*\*\.sql/);
  await expect(part('Does not load')).toContainText(/AGENTS\.md.*only where there is no CLAUDE\.md/);

  home.writeAsClaude(shop.index, `---\nname: index\n---\n${entries(202)}`);
  await expect(part('Loads at the start')).toContainText('2 lines past the limit');
  await page.getByRole('link', { name: 'MEMORY.md' }).click();
  await expect(part('Text of the note')).toContainText(/Entry 200\.\s*Claude stops reading here.*Entry 201\./s);
  await expect(part('Past the cut').getByRole('listitem')).toHaveText(['Entry 201.', 'Entry 202.']);

  await window.getByRole('main').getByRole('option', { name: 'shop' }).click();
  await expect(part('Does not load')).toBeVisible();
  await window.getByRole('option', { name: 'checkout-fix' }).click();
  await expect(part('Loads at the start').getByRole('link')).toHaveText(['CLAUDE.md', 'MEMORY.md']);
  await expect(part('Does not load')).toBeHidden();
});

test('any other folder can be checked', async ({ home, launch }) => {
  const folder = path.join(home.path, 'drafts');
  home.write(path.join(folder, 'AGENTS.md'), '- Write plainly.\n');
  const app = await launch();
  await app.electron.evaluate(({ dialog }, chosen) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
  }, folder);
  const { window, page } = await openMemory(app);
  await window.getByRole('button', { name: 'Check a folder' }).click();
  await expect(page.getByRole('region', { name: 'Loads at the start' })).toContainText(/AGENTS\.md.*1 line/);
});

test('lines of a Cowork note are shared with both, copied and taken back', async ({ home, launch }) => {
  const folder = path.join(home.path, 'Documents', 'Accounts');
  const target = path.join(folder, 'CLAUDE.md');
  const spaces = [{ id: 'one', name: 'Year end', folders: [{ path: folder }] }];
  home.write(path.join(folder, 'AGENTS.md'), '- Never round.\n');
  home.write(path.join(home.account, 'spaces.json'), JSON.stringify({ spaces }));
  home.write(
    path.join(home.account, 'spaces/one/memory/money.md'),
    text('---', 'type: project', '---', '- Amounts are in euros.', '- Lunch is at noon.', '- The year ends in March.'),
  );
  const app = await launch();
  const { window, page } = await openMemory(app, 'Year end');
  await page.getByRole('option', { name: 'Money' }).click();
  await page.getByRole('button', { name: 'Share with both' }).click();
  await page.getByRole('option', { name: 'Lunch' }).click();
  const shared = '- Amounts are in euros.\n- The year ends in March.';

  await page.getByRole('button', { name: 'Copy for a prompt' }).click();
  await expect.poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText())).toBe(shared);

  await expect(page.getByRole('button', { name: 'Project: Accounts' })).toBeVisible();
  await page.getByRole('button', { name: 'Add to CLAUDE.md' }).click();
  await expect(window.getByRole('dialog')).toContainText(/stops reading .*AGENTS\.md/);
  expect(fs.existsSync(target)).toBe(false);
  await window.getByRole('dialog').getByRole('button', { name: 'Add to CLAUDE.md' }).click();
  await expect(window.getByRole('button', { name: 'Undo' })).toBeVisible();
  expect(home.read(target)).toBe(`${shared}\n`);

  await window.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => fs.existsSync(target)).toBe(false);
});

test('Cowork’s project list reads as text in every view', async ({ home, launch, cli }) => {
  const file = path.join(home.account, 'spaces.json');
  const save = (instructions) => {
    const spaces = [
      { id: 'one', name: 'Year end', instructions },
      { id: 'two', name: 'Hiring', instructions: 'Answer within a week.' },
    ];
    home.write(file, JSON.stringify({ spaces }));
  };
  save('Amounts are in euros.\nNever round.');
  home.write(path.join(home.account, 'spaces/one/memory/money.md'), '- The year ends in March.\n');
  const app = await launch();
  const { window, page } = await openMemory(app, 'Year end');
  const expectText = async (place, shown) => {
    await expect(place).toContainText(shown);
    await expect(place).not.toContainText(/"instructions"|\\n/);
  };
  await expectText(page.getByRole('region', { name: 'Instructions' }), /Amounts are in euros\.\s+Never round/);

  save('Amounts are in euros.\nRound to whole cents.');
  await expect.poll(() => cli.json('log', file)).toHaveLength(2);
  await window.getByRole('option', { name: 'For all projects' }).click();
  await page.getByRole('option', { name: 'Cowork project list' }).click();
  await expectText(page, /Year end.*whole cents.*Hiring.*within a week/s);

  await page.getByRole('button', { name: 'History' }).click();
  await expectText(window.getByRole('tabpanel'), /Year end.*Never round.*whole cents/s);
  await window.getByRole('tab', { name: 'Full text' }).click();
  await expectText(window.getByRole('tabpanel'), /Year end.*whole cents.*Hiring/s);

  await window.getByRole('treeitem').last().click();
  await window.getByRole('button', { name: /^Restore/ }).click();
  await expectText(window.getByRole('dialog'), 'Never round.');
  await window.getByRole('button', { name: 'Cancel' }).click();

  await window.getByRole('button', { name: 'Search' }).click();
  await window.getByRole('combobox', { name: 'Search all history' }).fill('Never round');
  await expectText(window.getByRole('dialog').getByRole('row'), 'Never round.');
});
