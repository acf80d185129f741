import fs from 'node:fs';
import path from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { callPlugin } from '../scripts/harness/plugin-client.ts';
import { expect, test } from '../scripts/harness/test.ts';
import { markPluginUsed } from '../src-main/claude/plugin-records.ts';

async function expectAccessible(page, name) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: test.info().outputPath(`${name}-${colorScheme}.png`), animations: 'disabled' });
  }
  expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);
}

test('Claude Code is connected from the welcome screen, and disconnected in Settings', async ({ home, launch }) => {
  const { folder, index } = home.project('shop');
  home.write(index, '- Invoices are rounded half-even.\n');
  const plugin = path.join(home.claude, 'skills', 'stillkept');
  const window = await (await launch()).window();
  const settings = window.getByRole('button', { name: 'Settings', exact: true });
  const connected = window.getByRole('switch', { name: 'Connect to Claude Code' });
  const toggle = () => window.getByText('Connect to Claude Code').click();

  await settings.click();
  await window.getByRole('button', { name: 'Show it again' }).click();
  await expect(window.getByRole('region', { name: 'Stopping a loss' })).toContainText(
    `Writes only ${plugin.replace(home.path, '~')}`,
  );
  await expect(connected).not.toBeChecked();
  expect(fs.existsSync(plugin)).toBe(false);
  await expectAccessible(window, 'welcome');
  await toggle();
  await expect(window.getByText('No session has used it yet')).toBeVisible();
  expect(await callPlugin(plugin, home, folder, 'search', { query: 'invoices' })).toContain('half-even');

  markPluginUsed(home.machine());
  await window.getByRole('button', { name: 'Open Stillkept' }).click();
  await settings.click();
  await expect(window.getByText('A session last used it on')).toBeVisible();
  await window.getByText('Let Claude look up other projects too').click();
  await expect.poll(() => JSON.parse(home.read(path.join(home.data, 'settings.json'))).lookUpAllProjects).toBe(true);
  await expectAccessible(window, 'settings');

  await toggle();
  await expect(connected).not.toBeChecked();
  expect(fs.readdirSync(home.claude)).toEqual(['projects']);

  home.write(path.join(plugin, 'SKILL.md'), '# Mine\n');
  await toggle();
  await expect(window.getByText('was not made by Stillkept')).toBeVisible();
  await expect(connected).not.toBeChecked();
});
