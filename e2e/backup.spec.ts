import fs from 'node:fs';
import path from 'node:path';
import { examine } from '../scripts/harness/examine.ts';
import { expect, test } from '../scripts/harness/test.ts';

test('a backup is chosen in Settings, misses its drive, is updated and is stopped', async ({ home, launch }) => {
  const { index } = home.project('shop');
  const drive = path.join(home.root, 'drive');
  home.write(index, '- Deploy on Tuesdays\n');
  const app = await launch();
  const window = await app.window();
  await window.getByText('Watching 1 file').waitFor();
  await window.getByRole('button', { name: 'Settings', exact: true }).click();
  const section = window.getByRole('region', { name: 'Backup', exact: true });
  await expect(section).toContainText('any keys in it, unencrypted');

  await app.electron.evaluate((electron, folder) => {
    Object.assign(electron.dialog, { showOpenDialog: () => Promise.resolve({ canceled: false, filePaths: [folder] }) });
  }, drive);
  await section.getByRole('button', { name: 'Choose a folder…' }).click();
  await expect(section).toContainText('Last backup');
  await expect(section).toContainText('1 version');

  fs.renameSync(drive, `${drive}-away`);
  await section.getByRole('button', { name: 'Back up now' }).click();
  await expect(section).toContainText('Connect its drive');
  await examine(window, 'Connect its drive');
  expect(fs.existsSync(drive)).toBe(false);

  fs.renameSync(`${drive}-away`, drive);
  home.write(path.join(path.dirname(index), 'deploy.md'), 'Never on a Friday.\n');
  await window.getByText('Watching 2 files').waitFor();
  await section.getByRole('button', { name: 'Back up now' }).click();
  await expect(section).toContainText('2 versions');
  await expect(section).not.toContainText('Connect its drive');

  await section.getByRole('button', { name: 'Stop backing up' }).click();
  await expect(section.getByRole('button', { name: 'Choose a folder…' })).toBeVisible();
  expect(fs.readdirSync(drive)).toEqual(['stillkept-backup']);
});
