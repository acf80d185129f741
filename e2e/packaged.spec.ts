import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium } from 'playwright';
import { ensureRuntime, packageFolder } from '../bin/runtime.js';
import { buildLinuxFolder } from '../packaging/dist.js';
import { execute, InstalledCommand, Rollback } from '../scripts/harness/installed.ts';
import { callPlugin } from '../scripts/harness/plugin-client.ts';
import { end, waitUntil } from '../scripts/harness/processes.ts';
import { expect, test } from '../scripts/harness/test.ts';

test.skip(process.platform !== 'linux', 'The packaged app is driven on a Linux desktop of our own.');

let outside: string;
test.beforeAll(() => void (outside = fs.mkdtempSync(path.join(os.tmpdir(), 'stillkept installed '))));
test.afterAll(() => fs.rmSync(outside, { recursive: true, force: true }));

test.describe('the packaged app', () => {
  const inApp = (name: string) => path.join(outside, 'Stillkept', name);
  const link = () => path.join(outside, 'command');

  test.beforeAll(async () => {
    test.setTimeout(300_000);
    fs.renameSync(await buildLinuxFolder(path.join(outside, 'dist')), inApp(''));
    fs.symlinkSync(inApp('stillkept'), link());
  });

  test('catches a rollback and restores it through the window', async ({ home, env, virtualScreen }) => {
    test.skip(!virtualScreen, 'It needs a notification daemon.');
    const rollback = new Rollback(home);
    // The fuses shut Node's inspector, which Playwright's launcher needs. Chromium's own reaches the window.
    const switches = ['--no-sandbox', '--remote-debugging-port=0'];
    const app = spawn(inApp('stillkept-app'), switches, { env, cwd: home.path, stdio: ['ignore', 'ignore', 'pipe'] });
    try {
      let log = '';
      app.stderr.on('data', (chunk) => (log += chunk));
      const endpoint = () => /ws:\S+(?=\n)/.exec(log)?.[0] ?? '';
      await waitUntil('the app can be driven', () => endpoint() !== '');
      await rollback.happen(new InstalledCommand(link(), home, env));

      const [window] = (await chromium.connectOverCDP(endpoint())).contexts()[0].pages();
      expect(window.url()).toContain('/Stillkept/resources/app.asar/');
      await rollback.restoreIn(window, virtualScreen!);
    } finally {
      await end(app);
    }
  });

  test('is started by its command, which restores a rollback', async ({ home, env, virtualScreen }) => {
    test.skip(!virtualScreen, 'It needs a notification daemon.');
    await new InstalledCommand(link(), home, env).expectTheAppToRestore(virtualScreen!);
  });

  test('watches in a terminal', ({ home, env }) => new InstalledCommand(link(), home, env).expectWatchToRestore());

  test('installs a plugin whose server answers from inside the archive', async ({ home, env }) => {
    const { folder, index } = home.project('shop');
    home.write(index, '- Invoices are rounded half-even.\n');
    const { path: plugin } = await new InstalledCommand(link(), home, env).json('connect', 'claude-code');
    expect(home.read(path.join(plugin, '.mcp.json'))).toContain(inApp('resources/app.asar'));
    expect(await callPlugin(plugin, home, folder, 'search', { query: 'invoices' })).toContain('half-even');
  });

  test('has its fuses set', async () => {
    const wire = await getCurrentFuseWire(inApp('stillkept-app'));
    const isOn = (fuse: FuseV1Options) => String.fromCodePoint(wire[fuse]) === '1';
    expect(isOn(FuseV1Options.RunAsNode)).toBe(true);
    expect(isOn(FuseV1Options.OnlyLoadAppFromAsar)).toBe(true);
    expect(isOn(FuseV1Options.EnableEmbeddedAsarIntegrityValidation)).toBe(true);
    expect(isOn(FuseV1Options.EnableNodeOptionsEnvironmentVariable)).toBe(false);
    expect(isOn(FuseV1Options.EnableNodeCliInspectArguments)).toBe(false);
  });

  test('holds the bundles, their licences and the pictures, and nothing else', () => {
    expect(fs.readdirSync(inApp('resources'))).toEqual(['app.asar']);
    const entries = listPackage(inApp('resources/app.asar'), { isPack: false });
    const files = entries.filter((entry) => !entries.some((other) => other.startsWith(`${entry}/`)));
    const needed =
      /^\/(package\.json|LICENSE|assets\/(icon|tray\/.+)\.(png|ico)|out\/.+(\.(c?js|css|html|png)|\/LICENCES\.md))$/;
    expect(files.filter((file) => !needed.test(file))).toEqual([]);
    expect(files).toEqual(expect.arrayContaining(['/out/main/LICENCES.md', '/out/renderer/LICENCES.md']));
  });
});

test.describe('npm’s tarball, installed without a network', () => {
  test.beforeAll(async () => {
    const pack = ['pack', '--ignore-scripts', '--pack-destination', outside];
    const tarball = (await execute('npm', pack, { cwd: packageFolder })).stdout.trim().split('\n').at(-1);
    const install = ['install', '--global', '--prefix', path.join(outside, 'npm'), '--offline'];
    await execute('npm', [...install, `./${tarball}`], { cwd: outside });
  });

  test('starts the app, and restores a rollback', async ({ home, env, virtualScreen }) => {
    test.skip(!virtualScreen, 'It needs a notification daemon.');
    const withRuntime = { ...env, ELECTRON_OVERRIDE_DIST_PATH: path.dirname(await ensureRuntime()) };
    const command = new InstalledCommand(path.join(outside, 'npm/bin/stillkept'), home, withRuntime);
    await command.expectTheAppToRestore(virtualScreen!);
  });
});
