import { expect, test, vi } from 'vitest';
import { isDesktopExecutable } from '../claude/desktop-app.ts';
import { processFinder } from './processes.ts';

const finder = (platform, run) =>
  processFinder({ platform, env: {} }, (file) => isDesktopExecutable(file, platform, null), run);

test('on macOS the app is told from the command-line tool that it bundles', async () => {
  const listing = [
    '  11 /Users/me/Library/Application Support/Claude/claude-code/2.0.0/claude.app/Contents/MacOS/claude',
    '  12 /Applications/Claude.app/Contents/Helpers/chrome-native-host',
    '  13 /Applications/My Apps/Claude.app/Contents/MacOS/Claude',
  ];
  const ps = (lines) => async (_command, args) => (args.includes('-p') ? 'Claude' : lines.join('\n'));
  expect(await finder('darwin', ps(listing)).find()).toBe(13);
  expect(await finder('darwin', ps(listing.slice(0, 2))).find()).toBeNull();
});

test('on Windows a helper that outlived the app does not count', async () => {
  const app = 'C:\\Program Files\\WindowsApps\\Claude_1.2_x64\\app\\Claude.exe';
  const listing = [
    { ProcessId: 4, ExecutablePath: null, CommandLine: null },
    { ProcessId: 21, ExecutablePath: app, CommandLine: `"${app}" --type=gpu-process` },
    { ProcessId: 22, ExecutablePath: 'C:\\Users\\me\\.local\\bin\\claude.exe', CommandLine: 'claude' },
    { ProcessId: 23, ExecutablePath: app, CommandLine: `"${app}"` },
  ];
  expect(await finder('win32', async () => JSON.stringify(listing)).find()).toBe(23);
  expect(await finder('win32', async () => JSON.stringify(listing.slice(0, 3))).find()).toBeNull();
});

test('on Linux the app’s own helpers are not the app', () => {
  const names = ['claude-desktop', 'cowork-linux-helper', 'chrome-native-host', 'resources/claude'];
  expect(names.filter((name) => isDesktopExecutable(`/usr/lib/claude-desktop/${name}`, 'linux', null))).toEqual([
    'claude-desktop',
  ]);
});

test.each([
  ['C:\\Program Files\\WindowsApps\\AnthropicPBC.Claude_1.2_x64__abc\\app\\Claude.exe', true],
  ['C:\\Program Files\\WindowsApps\\Other.Claude_1.2_x64__abc\\app\\Claude.exe', false],
])('on Windows %s is the app: %s', (file, isApp) => {
  expect(isDesktopExecutable(file, 'win32', null)).toBe(isApp);
});

test.each([
  ['darwin', {}, '/bin/ps'],
  ['win32', { SYSTEMROOT: 'D:\\Win' }, 'D:\\Win\\System32\\WindowsPowerShell\\v1.0\\powershell.exe'],
  ['win32', { SystemRoot: '.' }, 'C:\\Windows\\System32\\WindowsPowerShell\\v1.0\\powershell.exe'],
])('on %s with %o the lister is %s', async (platform, env, program) => {
  const run = vi.fn(async () => '[]');
  await processFinder({ platform, env }, () => false, run).find();
  expect(run.mock.calls.map(([command]) => command)).toEqual([program]);
});
