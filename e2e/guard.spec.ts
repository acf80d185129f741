import { expect, test } from '../scripts/harness/test.ts';

const OLD = '# Team\n\n- The year ends in March.\n';
const TAUGHT = `${OLD}- Quotes show net and gross prices.\n`;

test('a guard that is switched on in the window puts a rollback right, and says so', async ({
  home,
  launch,
  claudeDesktop,
}) => {
  home.write(home.shared, OLD);
  const task = home.task('Morning report', OLD);
  await claudeDesktop.open();
  const app = await launch();
  const window = await app.window();
  const details = window.getByRole('region', { name: 'Details of the selection' });
  const guard = details.getByRole('switch', { name: 'Guard this file' });

  home.write(home.shared, TAUGHT);
  await window.getByRole('treeitem').filter({ hasText: 'Quotes show' }).click();
  await expect(guard).toBeHidden();
  await window.getByRole('button', { name: 'Options for this file' }).click();
  await expect(guard).not.toBeChecked();
  await details.getByText('Guard this file').click();
  await expect(guard).toBeChecked();

  task.writeBack();
  await expect.poll(() => home.read(home.shared)).toBe(TAUGHT);
  await window.getByRole('button', { name: 'Alerts' }).click();
  await window.getByRole('option', { name: 'went back to older text' }).click();
  await expect(details).toContainText('The guard put it back.');
  await expect(details).toContainText('1 old task still holds');
  await guard.press('Space');
  await expect(guard).not.toBeChecked();

  await window.getByRole('option', { name: 'holds old memory' }).click();
  await expect(details).toContainText('Morning report');
});
