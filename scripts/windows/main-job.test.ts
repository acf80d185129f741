/** The built command line, from a first scan to an undone recovery, as a user of Windows meets it. */
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { nodeCommand, packageFolder } from '../../bin/runtime.js';
import { projectKey } from '../../src-main/claude/project-key.ts';
import { text } from '../../src-main/testing/home.ts';
import { facts } from '../../src-main/testing/prose.ts';
import { newHome } from '../../src-main/testing/watching.ts';
import { end } from '../harness/processes.ts';

const CLI = path.join(packageFolder, 'out/main/cli.js');
const OUTPUT_ONLY = ['ignore', 'pipe', 'pipe'];
const PATIENCE = { timeout: 30_000 };

const withCrlf = (...lines) => text(...lines).replaceAll('\n', '\r\n');

/** Only the variables that Windows itself sets, so Stillkept must find Claude's folder and choose its own. */
function commandLineOf(profile) {
  const environment = {
    ...process.env,
    HOME: undefined,
    USERPROFILE: profile,
    APPDATA: path.join(profile, 'AppData', 'Roaming'),
    LOCALAPPDATA: path.join(profile, 'AppData', 'Local'),
  };
  const command = (words) => nodeCommand([CLI, ...words.map(String), '--json'], environment);
  return {
    ask(...words) {
      const { args, env } = command(words);
      const { status, stdout, stderr } = spawnSync(process.execPath, args, {
        env,
        stdio: OUTPUT_ONLY,
        encoding: 'utf8',
        ...PATIENCE,
      });
      expect(status, stderr).toBe(0);
      return JSON.parse(stdout);
    },
    async watch() {
      const { args, env } = command(['watch']);
      const child = spawn(process.execPath, args, { env, stdio: OUTPUT_ONLY });
      onTestFinished(() => end(child));
      const events = [];
      createInterface(child.stdout).on('line', (line) => events.push(JSON.parse(line)));
      child.stderr.on('data', (said) => events.push({ event: 'warning', said: String(said) }));
      const next = async (like) => {
        await expect.poll(() => events, PATIENCE).toContainEqual(expect.objectContaining(like));
        return events.splice(0).findLast(({ event }) => event === like.event);
      };
      await next({ event: 'ready' });
      return { next, kill: () => end(child) };
    },
  };
}

test('a rollback is caught, recovered and undone, and the history outlives a kill', { timeout: 120_000 }, async () => {
  expect(process.platform).toBe('win32');
  const home = newHome();
  const profile = path.join(home.root, 'Users', 'Two Wörds');
  const project = path.join(profile, 'My Shop');
  const index = path.join(profile, '.claude', 'projects', projectKey(project), 'memory', 'MEMORY.md');
  const older = withCrlf(facts('older', 5));
  const newer = withCrlf(facts('older', 5), facts('newer', 4));
  fs.mkdirSync(project, { recursive: true });
  home.write(index, older);
  const stillkept = commandLineOf(profile);

  const watcher = await stillkept.watch();
  home.writeAsClaude(index, newer);
  await watcher.next({ event: 'version', path: index });
  home.writeAsSyncTool(index, older);
  const incident = await watcher.next({ event: 'incident', kind: 'rollback', level: 'alert' });
  expect(incident.files).toMatchObject([{ path: index, lostLines: facts('newer', 4) }]);

  const { operation } = stillkept.ask('recover', incident.id);
  expect(home.read(index)).toBe(newer);
  expect(stillkept.ask('incidents')).toEqual([]);
  stillkept.ask('undo', operation);
  expect(home.read(index)).toBe(older);

  await watcher.kill();
  home.write(index, withCrlf(facts('older', 5), facts('meanwhile', 1)));
  await stillkept.watch();
  expect(stillkept.ask('status')).toMatchObject({ watching: true, degraded: null, files: 1, problems: [] });
  expect(stillkept.ask('incidents')).toMatchObject([{ id: incident.id, state: 'open' }]);
  expect(stillkept.ask('log', index)).toHaveLength(6);
  expect(stillkept.ask('verify')).toMatchObject({ ok: true });
  expect(fs.readdirSync(path.dirname(index))).toEqual(['MEMORY.md']);
});
