import { afterEach, expect, test, vi } from 'vitest';
import { Home } from '../testing/home.ts';
import { needs } from '../testing/lacks.ts';
import { autostartEntry, launchAgent } from './login-entry.ts';
import type { Launch } from './login-entry.ts';
import { loginFor, wasStartedAtLogin } from './login.ts';

const PACKAGED: Launch = { executable: '/opt/Stillkept/stillkept', appFolder: null, noSandbox: false };
const FROM_NPM: Launch = { executable: '/lib/my apps/electron', appFolder: '/lib/R&D/stillkept', noSandbox: false };

const on = (platform: NodeJS.Platform, env = {}, home = '/home/ann') => ({ platform, home, env, now: Date.now });
const execOf = (env: object, launch: Launch) => /^Exec=(.*)$/m.exec(autostartEntry(on('linux', env), launch).text)?.[1];
const itemsSaying = (settings: object) => ({
  getLoginItemSettings: vi.fn<() => Electron.LoginItemSettings>(() => settings as Electron.LoginItemSettings),
  setLoginItemSettings: vi.fn<() => void>(),
});

let home: Home | undefined;
afterEach(() => home?.remove());

test('the autostart entry starts the app in the way that it was started', () => {
  const image = { APPDIR: '/tmp/.mount_a', APPIMAGE: '/home/ann/Stillkept.AppImage' };
  expect(execOf({}, PACKAGED)).toBe('/opt/Stillkept/stillkept --at-login');
  expect(execOf({}, { ...FROM_NPM, noSandbox: true })).toBe(
    '"/lib/my apps/electron" --no-sandbox "/lib/R&D/stillkept" --at-login',
  );
  expect(execOf(image, { ...PACKAGED, executable: '/tmp/.mount_a/stillkept' })).toBe(
    '/home/ann/Stillkept.AppImage --at-login',
  );
  // Started from the terminal of an editor that is itself an AppImage.
  expect(execOf(image, PACKAGED)).toBe('/opt/Stillkept/stillkept --at-login');
  expect(autostartEntry(on('linux', { XDG_CONFIG_HOME: '/cfg' }), PACKAGED).file).toBe(
    '/cfg/autostart/stillkept.desktop',
  );
});

test('the entry keeps STILLKEPT_HOME, whatever is in its name', () => {
  expect(execOf({ STILLKEPT_HOME: '/a "b" $c\\d 100%\n' }, PACKAGED)).toBe(
    String.raw`/usr/bin/env "STILLKEPT_HOME=/a \\"b\\" \\$c\\\\d 100%%\n" /opt/Stillkept/stillkept --at-login`,
  );
});

test('on Linux the file is the state, and a failure names it', () => {
  needs('POSIX paths');
  home = new Home();
  const machine = on('linux', {}, home.path);
  const { file, text } = autostartEntry(machine, PACKAGED);
  const login = loginFor(machine, PACKAGED, itemsSaying({}));
  expect(login.state()).toBe('off');
  login.set(true);
  expect(login.state()).toBe('on');
  expect(loginFor(machine, FROM_NPM, itemsSaying({})).state()).toBe('off');
  home.write(file, `${text}Hidden=true\n`);
  expect(login.state()).toBe('off');

  const blocked = loginFor(on('linux', { XDG_CONFIG_HOME: file }), PACKAGED, itemsSaying({}));
  expect(() => blocked.set(true)).toThrow('stillkept.desktop could not be changed');
});

test.each([
  ['enabled', 'on'],
  ['requires-approval', 'requires-approval'],
  ['not-registered', 'off'],
  ['not-found', 'off'],
])('a Mac’s login item that is %s reads as %s', (status, state) => {
  const items = itemsSaying({ status });
  const login = loginFor(on('darwin'), PACKAGED, items);
  login.set(true);
  expect(items.setLoginItemSettings).toHaveBeenCalledWith({ openAtLogin: true });
  expect(login.state()).toBe(state);
});

test('a Mac without the packaged app gets a launch agent', () => {
  expect(launchAgent(on('darwin'), FROM_NPM).text).toContain(
    '<array><string>/lib/my apps/electron</string><string>/lib/R&amp;D/stillkept</string><string>--at-login</string></array>',
  );
});

test('Windows is given a quoted path and plain arguments, and the Task Manager’s word counts', () => {
  const items = itemsSaying({ openAtLogin: true, executableWillLaunchAtLogin: false });
  const login = loginFor(
    on('win32'),
    { executable: 'C:\\Ann Lee\\e.exe', appFolder: 'C:\\my apps\\s', noSandbox: false },
    items,
  );
  login.set(true);
  const item = { path: '"C:\\Ann Lee\\e.exe"', args: ['C:\\my apps\\s', '--at-login'] };
  expect(items.setLoginItemSettings).toHaveBeenCalledWith({ ...item, openAtLogin: true, enabled: true });
  expect(login.state()).toBe('off');
  expect(items.getLoginItemSettings).toHaveBeenCalledWith(item);
});

test('a start at login is known by its argument, or on a Mac by asking', () => {
  const items = itemsSaying({ wasOpenedAtLogin: true });
  expect(wasStartedAtLogin(on('win32'), ['app', '--at-login'], items)).toBe(true);
  expect(wasStartedAtLogin(on('linux'), ['app'], items)).toBe(false);
  expect(wasStartedAtLogin(on('darwin'), ['app'], items)).toBe(true);
});
