import fs from 'node:fs';
import path from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from 'playwright';
import { expect, test } from '../scripts/harness/test.ts';
import { text } from '../src-main/testing/home.ts';

const RULES = [
  '# Shop',
  '',
  '- Prices are in euros.',
  '- Run the tests before each commit.',
  '- Never deploy on Fridays.',
];
const NOTES = {
  'billing.md': text('# Billing', '', '- Invoices go out on the first working day.', '- Refunds need two approvals.'),
  'deploy.md': text('# Deploy', '', '- Staging is rebuilt every night.', '- The database is migrated by hand.'),
  'style.md': text('# Style', '', '- Maria prefers short answers.', '- Dates are written day first.'),
};

async function lookAt(page: Page, name: string) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: test.info().outputPath(`${name}-${colorScheme}.png`), animations: 'disabled' });
  }
  expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);
}

test('installed the day after, it names what was lost and brings it back', async ({ home, launch, cli }) => {
  const { folder, memory } = home.project('shop');
  const instructions = path.join(folder, 'CLAUDE.md');
  const session = home.session(folder);
  const files = [{ path: instructions, type: 'Project', content: RULES.join('\n') }];
  const timestamp = new Date(Date.now() - 86_400_000).toISOString();
  session.log({ type: 'attachment', uuid: 'loaded', timestamp, attachment: { type: 'instructions', files } });
  for (const [name, content] of Object.entries(NOTES)) session.write(path.join(memory, name), content);
  fs.rmSync(memory, { recursive: true });
  home.write(instructions, '');

  const window = await (await launch({ firstRun: true })).window();
  const lost = window.getByRole('region', { name: 'Already lost' });
  const notes = lost.getByRole('listitem').filter({ hasText: '3 memory files in shop were deleted' });
  await expect(notes).toBeVisible();
  await expect(window.getByText('Nothing is wrong')).toBeHidden();
  await lookAt(window, 'welcome');

  await notes.getByRole('button', { name: 'Bring them back' }).click();
  await window.getByRole('dialog').getByRole('button', { name: 'Bring them back' }).click();
  await expect(notes).toBeHidden();
  for (const [name, content] of Object.entries(NOTES)) expect(home.read(path.join(memory, name))).toBe(content);

  await lost.getByRole('button', { name: 'Look' }).click();
  const details = window.getByRole('region', { name: 'Details of the selection' });
  await expect(window.getByRole('group', { name: 'Already lost' })).toContainText('was emptied');
  await expect(details).toContainText('Never deploy on Fridays.');
  await expect(details.getByRole('button', { name: 'Restore the earlier version' })).toBeHidden();
  await lookAt(window, 'alerts');
  await details.getByRole('button', { name: 'Bring them back' }).click();
  await expect(details).toContainText('The text came back');
  expect(home.read(instructions)).toBe(text(RULES));

  await window.getByRole('button', { name: 'Timeline' }).click();
  await window.getByRole('button', { name: 'Yesterday: 1 change' }).click();
  await expect(window.getByText('Rebuilt, not exact')).toHaveCount(2);
  await expect(details).toContainText('what a session loaded');
  await expect(details.getByRole('button', { name: 'Restore this version' })).toBeHidden();
  await lookAt(window, 'timeline');

  await window.getByRole('button', { name: 'Settings' }).click();
  await window.getByText('Rebuild the past').click();
  await expect(window.getByRole('switch', { name: 'Rebuild the past' })).not.toBeChecked();
  await lookAt(window, 'settings');
  expect(await cli.json('incidents')).toEqual([]);
});
