import path from 'node:path';
import { expect, test } from '../scripts/harness/test.ts';

const KEY = `sk-ant-api03-${'aB3dE6gH9k'.repeat(9)}`;
const SETTINGS = { hooks: { Stop: [{ command: 'make check' }] }, permissions: { allow: ['Read'] } };

test('settings.json is kept in one click and recovered, and another file is kept and let go', async ({
  home,
  launch,
}) => {
  const settings = path.join(home.claude, 'settings.json');
  const script = path.join(home.path, 'bin', 'backup.sh');
  home.write(settings, JSON.stringify({ ...SETTINGS, env: { API_KEY: KEY } }, null, 2));
  home.write(script, 'rsync -a work/ vault/\n');
  const app = await launch();
  const window = await app.window();
  await window.getByRole('button', { name: 'Settings', exact: true }).click();
  const section = window.getByRole('region', { name: 'Other files' });
  await expect(section).toContainText('can hold keys');

  await app.electron.evaluate((electron, file) => {
    Object.assign(electron.dialog, { showOpenDialog: () => Promise.resolve({ canceled: false, filePaths: [file] }) });
  }, script);
  await section.getByRole('button', { name: 'Keep another file…' }).click();
  await expect(section.getByRole('listitem')).toContainText('backup.sh');
  await section.getByRole('button', { name: /^Keep .*settings\.json/ }).click();
  await expect(section.getByRole('listitem')).toHaveCount(2);
  await section.getByRole('button', { name: /^Stop keeping.*backup\.sh/ }).click();
  await expect(section.getByRole('listitem')).toHaveCount(1);

  await window.getByRole('button', { name: /^Timeline/ }).click();
  await expect(window.getByRole('main')).toContainText('settings.json');
  home.write(settings, '{"model":"other"}');
  await window.getByRole('button', { name: /^Alerts/ }).click();
  await expect(window.getByRole('main')).toContainText('make check');
  await expect(window.locator('body')).not.toContainText(KEY);
  await window.getByRole('button', { name: 'Bring them back' }).first().click();
  await expect.poll(() => JSON.parse(home.read(settings))).toEqual({ ...SETTINGS, env: {}, model: 'other' });
});
