import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, test } from '../scripts/harness/test.ts';

const MARKUP = ['<script>window.ran = true</script>', '<img src="x" onerror="window.ran = true">'];

test('HTML and script in a memory file or a title stay text', async ({ home, launch }) => {
  const old = '- Amounts are in euros.\n';
  home.write(home.shared, old);
  const task = home.task('<a href="x">P&L</a>\u001b[31m', old);
  const app = await launch();
  const window = await app.window();
  const details = window.getByRole('region', { name: 'Details of the selection' });
  async function expectMarkupAsText(place) {
    for (const line of MARKUP) await expect(place).toContainText(line);
    await expect(window.locator('body').locator('script, img, a')).toHaveCount(0);
  }

  home.write(home.shared, `${old}${MARKUP.join('\n')}\n`);
  await window.getByRole('treeitem').filter({ hasText: '<script>' }).click();
  for (const tab of ['Changes', 'Full text', 'Compare']) {
    await details.getByRole('tab', { name: tab }).click();
    await expectMarkupAsText(details.getByRole('tabpanel', { name: tab }));
  }

  task.writeBack();
  await expect
    .poll(() => app.notifications())
    .toMatchObject([{ body: expect.stringContaining('‹a href="x"›P&L‹/a› [31m') }]);
  await app.clickNotification();
  await expect(details).toContainText('<a href="x">P&L</a>');
  await expectMarkupAsText(details);
  expect(await window.evaluate('window.ran')).toBeUndefined();
});

test('the window has no Node, no network and no way out', async ({ launch }) => {
  let requests = 0;
  const server = http.createServer((_request, response) => response.end(String(++requests))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  try {
    const app = await launch();
    const window = await app.window();
    await expect(window.getByRole('button', { name: 'Timeline' })).toBeVisible();
    const page = window.url();

    expect(await window.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined']);
    expect(await window.evaluate('Notification.requestPermission()')).toBe('denied');
    expect(await window.evaluate(`window.open('${url}')`)).toBeNull();
    await window.evaluate(`location.href = '${url}'`);
    await expect(window.evaluate(`fetch('${url}')`)).rejects.toThrow('Failed to fetch');
    // The page's own policy stops that one; this reaches the session's.
    await expect(app.electron.evaluate(({ net }, address) => net.fetch(address), url)).rejects.toThrow('BLOCKED');

    expect(window.url()).toBe(page);
    expect(requests).toBe(0);
  } finally {
    server.close();
  }
});

test('the bridge refuses an unknown method and a path in place of an id', async ({ launch }) => {
  const window = await (await launch()).window();
  await expect(window.getByRole('button', { name: 'Timeline' })).toBeVisible();
  expect(await window.evaluate(`stillkept.call('constructor', {})`)).toEqual({
    error: 'Stillkept has no such method.',
  });
  expect(await window.evaluate(`stillkept.call('reveal', { file: 'CLAUDE.md' })`)).toEqual({
    error: '“reveal” was given an invalid file.',
  });
});
