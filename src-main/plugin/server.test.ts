import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { LOOKUP_TOOLS, LOOKUP_TOOLS_IN_CLAUDE } from '../../src-shared/plugin/names.ts';
import { withCommandApi } from '../engine/index.ts';
import { logFile } from '../system/log.ts';
import { text } from '../testing/home.ts';
import { PLUGIN_ENTRY, pluginClient } from '../testing/plugin-client.ts';
import { newHome, scan } from '../testing/watching.ts';

test('it knows no server/discover, and ends when its input closes', async () => {
  const server = spawn(process.execPath, [PLUGIN_ENTRY], { env: { ...newHome().env, ELECTRON_RUN_AS_NODE: '1' } });
  server.stdin.write(`not JSON\n${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'server/discover', params: {} })}\n`);
  const [reply] = await once(server.stdout, 'data');
  expect(JSON.parse(reply)).toMatchObject({ id: 1, error: { code: -32601 } });
  server.stdin.end();
  expect(await once(server, 'exit')).toEqual([0, null]);
});

test('only the look-ups are listed and need no prompt, and a huge call does not end the server', async () => {
  const home = newHome();
  const { client, hook } = await pluginClient(home, home.project('shop').folder);
  expect(await hook('PreToolUse', 'Write', { file_path: 'data.csv', content: 'x'.repeat(12e6) })).toEqual({});
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(LOOKUP_TOOLS);
  for (const tool of LOOKUP_TOOLS_IN_CLAUDE)
    expect(await hook('PreToolUse', tool)).toMatchObject({ hookSpecificOutput: { permissionDecision: 'allow' } });
  expect(await hook('PreToolUse', 'mcp__plugin_stillkept_history__hook')).toEqual({});
  expect(await hook('AnEventOfTomorrow', 'Write')).toEqual({});
});

test('with a missing, locked, newer or damaged history a write goes ahead, and a look-up says what is wrong', async () => {
  const home = newHome();
  const { folder, index } = home.project('shop');
  const file = path.join(home.data, 'history.db');
  const { call, hook } = await pluginClient(home, folder);
  async function writeAndSearch() {
    const write = { file_path: path.join(path.dirname(index), 'new.md'), content: '- New.\n' };
    expect(await hook('PreToolUse', 'Write', write)).toEqual({});
    expect(await hook('PostToolUse', 'Write', write)).toEqual({});
    expect(await hook('UserPromptSubmit', '')).toEqual({});
    return call('search', { query: 'VAT' });
  }
  home.write(index, text('- Quote prices with VAT.'));
  expect(await writeAndSearch()).toEqual({ isError: false, text: expect.stringContaining('No stored line') });
  expect(fs.existsSync(file)).toBe(false);

  await scan(home);
  const other = new DatabaseSync(file);
  other.exec('BEGIN EXCLUSIVE');
  expect((await writeAndSearch()).text).toContain('Quote prices');
  other.exec('PRAGMA user_version = 99; COMMIT');
  other.close();
  expect(await writeAndSearch()).toEqual({ isError: true, text: expect.stringContaining('newer Stillkept') });
  home.write(file, 'not a database');
  expect(await writeAndSearch()).toEqual({ isError: true, text: expect.stringContaining('damaged') });
});

test('a server that has searched does not keep a text from being forgotten', async () => {
  const home = newHome();
  const { folder, index } = home.project('shop');
  home.write(index, text('- The door code is tangerine.', '- Use pnpm.'));
  await scan(home);
  home.write(index, text('- Use pnpm.'));
  const { ask } = await pluginClient(home, folder);
  expect(await ask('search', { query: 'door' })).toContain('tangerine');
  await withCommandApi(
    home.machine(),
    () => undefined,
    (api) => api.forgetText({ text: 'tangerine' }),
  );
  expect(await ask('version_text', { version: 1 })).toMatch(/^Version 1(?![^]*tangerine)/);
  expect(fs.readFileSync(path.join(home.data, 'history.db')).includes('tangerine')).toBe(false);
});

test('a handler that throws or hangs lets the write through, and a runtime that has gone is named', async () => {
  const home = newHome();
  const { call, hook } = await pluginClient(home, null, [
    path.join(import.meta.dirname, '../testing/faulty-plugin.ts'),
  ]);
  const heard = { hookSpecificOutput: { hookEventName: 'PreToolUse', additionalContext: 'Heard.' } };
  expect(await hook('PreToolUse', 'Write')).toEqual(heard);
  expect(await hook('PreToolUse', 'Edit')).toEqual({});
  expect(home.read(logFile(home.machine()))).toMatch(/hook crashed[^]*took too long/);
  expect(home.read(logFile(home.machine()))).not.toContain('secret');

  await hook('PreToolUse', 'Bash');
  expect(await call('open_incidents')).toEqual({ isError: true, text: expect.stringContaining('ENOENT') });
  expect(await hook('PreToolUse', 'Write')).toEqual(heard);
});

test('“stillkept mcp” gives a client with no project the user’s own files, and takes no hooks', async () => {
  const home = newHome();
  home.write(home.project('shop').index, text('- Prices include VAT.'));
  home.write(path.join(home.claude, 'CLAUDE.md'), text('- Prices in euros.'));
  await scan(home);
  const { ask, hook } = await pluginClient(home, null, [path.join(import.meta.dirname, '../cli/main.ts'), 'mcp']);
  expect((await ask('search', { query: 'prices' })).match(/^> .*/gm)).toEqual(['> - Prices in euros.']);
  await expect(hook('Stop', '')).rejects.toThrow('There is no tool');
});

test('a client that closes its input after asking still gets its answer', () => {
  const request = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'open_incidents' } };
  const output = execFileSync(process.execPath, [PLUGIN_ENTRY], {
    env: { ...newHome().env, ELECTRON_RUN_AS_NODE: '1' },
    input: `${JSON.stringify(request)}\n`,
  });
  expect(output.toString()).toContain('no open incident');
});
