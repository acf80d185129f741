import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { text } from '../testing/home.ts';
import { newHome, scan } from '../testing/watching.ts';
import { withCommandApi, withReader } from './index.ts';

const SECRET = 'a1B2c3D4e5F6'.repeat(3);

const HOLD_LOCK = `
  const lock = new (require('node:sqlite').DatabaseSync)(process.argv[1]);
  lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  console.log('held');
  process.stdin.on('end', () => lock.close()).resume();`;

/** Another process holds the `work` lock until the returned function is called. */
async function holdWorkLock(home) {
  const child = spawn(process.execPath, ['-e', HOLD_LOCK, path.join(home.data, 'work.lock')]);
  const release = () => void child.stdin.end();
  const exited = once(child, 'exit');
  // Windows does not delete a file that is still open.
  onTestFinished(async () => {
    release();
    await exited;
  });
  await once(child.stdout, 'data');
  return release;
}

test('a reader answers while another process holds the work lock, masks keys and scans nothing', async () => {
  const home = newHome();
  home.write(home.shared, text(`- Deploy with ghp_${SECRET}.`));
  await scan(home);
  home.write(home.shared, text('- Not stored yet.'));
  await holdWorkLock(home);
  await withReader(home.machine(), async (api) => {
    expect(await api.log({})).toHaveLength(1);
    const stored = await api.text({ version: 1 });
    expect(stored.text).toContain('Deploy with');
    expect(stored.text).not.toContain(SECRET);
  });
});

test('a reader is offered only reads, and each of them works without writing', async () => {
  const home = newHome();
  const { folder, index } = home.project('shop');
  home.write(index, text('- Quote every price with VAT.'));
  home.write(home.shared, text('- Write in plain English.', '- Never round.'));
  home.task('Weekly report', text('- Write in plain English.'));
  await scan(home);
  home.write(home.shared, '');
  const [incident] = await scan(home);
  const ignore = () => undefined;
  const [hit] = await withCommandApi(home.machine(), ignore, (api) => api.searchAll({ text: 'VAT' }));
  const ids = { file: hit.file.id, project: hit.file.project.id, version: 1, to: 1, incident: incident.id };
  const input = {
    ...ids,
    filter: {},
    limit: 10,
    text: 'with VAT',
    message: 'It failed.',
    path: index,
    day: '2026-01-01',
  };
  const stored = () => fs.readFileSync(path.join(home.data, 'history.db'));
  const before = stored();

  await withReader(home.machine(), async ({ bytes, unifiedDiff, loadsIn, filesOfProject, ...others }) => {
    for (const name of ['repair', 'dismiss', 'forgetText', 'exportTo', 'changeSettings'])
      expect(others).not.toHaveProperty(name);
    for (const [name, read] of Object.entries(others)) await expect(read(input), name).resolves.toBeDefined();
    for (const read of [bytes, unifiedDiff]) await expect(read(input)).rejects.toThrow('Only the command line');
    expect(await loadsIn({ folder })).toMatchObject({ files: [{ path: index }] });
    expect(await filesOfProject({ folder })).toMatchObject([{ path: index }]);
    expect(await others.search(input)).toHaveLength(1);
  });
  expect(stored().equals(before)).toBe(true);
});

test('a command that waits for the work lock says so, and then scans', async () => {
  const home = newHome();
  await scan(home);
  home.write(home.shared, text('- New.'));
  const release = await holdWorkLock(home);
  const warnings = [];
  const warn = (message) => {
    warnings.push(message);
    release();
  };
  expect(await withCommandApi(home.machine(), warn, (api) => api.log({}))).toHaveLength(1);
  expect(warnings).toEqual([expect.stringContaining('Waiting for another Stillkept')]);
});
