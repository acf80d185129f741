import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { markPluginUsed } from '../../claude/plugin-records.ts';
import { needs } from '../../testing/lacks.ts';
import { newHome, Watching } from '../../testing/watching.ts';
import { withEngine } from '../one-shot.ts';
import { carryOut, planConnecting, planDisconnecting, refreshPlugin } from './connection.ts';
import { serverLaunch } from './server-launch.ts';
import { connectionState } from './state.ts';

const installedIn = (folder) => ({ executable: `${folder}/app`, serverScript: `${folder}/resources/plugin.js` });
const OLD = installedIn('/opt/my $apps');
const MOVED = installedIn('/opt/moved');

function setUp() {
  const home = newHome();
  home.project('shop');
  const surroundings = { machine: home.machine(), locations: { configFolders: [home.claude] } };
  const addFolder = (name) => {
    fs.mkdirSync(path.join(home.path, name));
    surroundings.locations.configFolders.push(path.join(home.path, name));
    return path.join(home.path, name, 'skills', 'stillkept');
  };
  return {
    home,
    surroundings,
    addFolder,
    plugin: path.join(home.claude, 'skills', 'stillkept'),
    connect: () => carryOut(planConnecting(surroundings, OLD)),
    disconnect: () => carryOut(planDisconnecting(surroundings)),
    commandIn: (plugin) => JSON.parse(home.read(path.join(plugin, '.mcp.json'))).mcpServers.history.command,
  };
}

test('a dry run names what connecting writes, connecting again changes nothing, and nothing is left after', async () => {
  const { home, plugin } = setUp();
  await withEngine(home.machine(), async (_, { api }) => {
    const { writes } = await api.dryRunConnection({ on: true });
    expect(fs.readdirSync(home.claude)).toEqual(['projects']);
    expect(await api.setConnected({ on: true })).toEqual({ path: plugin, paths: [plugin], changed: true });
    expect(writes.filter((write) => fs.existsSync(write.path))).toHaveLength(5);
    expect(JSON.parse(home.read(path.join(plugin, 'hooks/hooks.json'))).hooks).toHaveProperty('PreToolUse');
    expect(await api.setConnected({ on: true })).toMatchObject({ changed: false });
    expect(await api.setConnected({ on: false })).toMatchObject({ changed: true });
    expect(await api.setConnected({ on: false })).toMatchObject({ changed: false });
  });
  expect(fs.readdirSync(home.claude)).toEqual(['projects']);
});

test('a folder of the same name is left alone, and stops the others from being written', () => {
  const { home, plugin, addFolder, connect, disconnect } = setUp();
  const theirs = path.join(addFolder('.claude-work'), '.mcp.json');
  home.write(theirs, '{}');
  expect(connect).toThrow('was not made by Stillkept');
  disconnect();
  expect([home.read(theirs), fs.existsSync(plugin)]).toEqual(['{}', false]);
});

test('a file that the user added outlives disconnecting, and does not stop connecting again', () => {
  const { home, surroundings, plugin, connect, disconnect, commandIn } = setUp();
  connect();
  home.write(path.join(plugin, 'hooks', 'notes.md'), 'mine');
  disconnect();
  refreshPlugin(surroundings, OLD);
  expect(fs.readdirSync(plugin).toSorted()).toEqual(['.stillkept.json', 'hooks']);
  connect();
  expect([commandIn(plugin), home.read(path.join(plugin, 'hooks', 'notes.md'))]).toEqual([OLD.executable, 'mine']);
});

test('the plugin follows a moved app and a new folder, but stays away where it was deleted', () => {
  const { surroundings, plugin, addFolder, connect, commandIn } = setUp();
  refreshPlugin(surroundings, OLD);
  expect(fs.existsSync(plugin)).toBe(false);
  connect();
  const second = addFolder('.claude-work');
  refreshPlugin(surroundings, MOVED);
  expect([plugin, second].map(commandIn)).toEqual([MOVED.executable, MOVED.executable]);
  fs.rmSync(second, { recursive: true });
  refreshPlugin(surroundings, OLD);
  refreshPlugin(surroundings, OLD);
  expect([commandIn(plugin), fs.existsSync(second)]).toEqual([OLD.executable, false]);
});

test('a watcher’s start brings the plugin up to date', async () => {
  const { home, plugin, connect, commandIn } = setUp();
  connect();
  await Watching.start(home);
  expect(commandIn(plugin)).toBe(process.execPath);
});

test('disconnecting reaches a folder that is no longer watched', () => {
  const { surroundings, addFolder, connect, disconnect } = setUp();
  const second = addFolder('.claude-work');
  connect();
  surroundings.locations.configFolders.pop();
  disconnect();
  expect(fs.existsSync(second)).toBe(false);
});

test('neither a translocated app nor one with another history takes the plugin over', () => {
  const { home, surroundings, plugin, connect, commandIn } = setUp();
  const translocated = installedIn('/private/var/folders/x/T/AppTranslocation/1/d/Stillkept.app');
  expect(() => planConnecting(surroundings, translocated)).toThrow('Move it to Applications');
  connect();
  refreshPlugin(surroundings, translocated);
  const env = { ...home.env, STILLKEPT_HOME: path.join(home.root, 'other') };
  refreshPlugin({ ...surroundings, machine: { ...home.machine(), env } }, MOVED);
  expect(commandIn(plugin)).toBe(OLD.executable);
});

test('an AppImage is started by its file, and finds the server wherever it is mounted', () => {
  needs('POSIX paths');
  const home = newHome();
  const serverScript = path.join(home.root, 'a #1', 'plugin.js');
  home.write(serverScript, "console.log('started')");
  const env = { ...home.env, APPDIR: path.dirname(process.execPath), APPIMAGE: '/apps/Stillkept.AppImage' };
  const launch = serverLaunch({ ...home.machine(), env }, { executable: process.execPath, serverScript });
  expect(launch.command).toBe(env.APPIMAGE);
  expect(execFileSync(process.execPath, launch.args, { env: { ...home.env, ...launch.env } }).toString()).toBe(
    'started\n',
  );
});

test('it tells whether sessions use the plugin', () => {
  const { home, surroundings, connect } = setUp();
  const at = (minutes) => home.machine(() => Date.now() + minutes * 60_000);
  const stateAt = (minutes) => connectionState({ ...surroundings, machine: at(minutes) });
  carryOut(planConnecting({ ...surroundings, machine: at(-1) }, OLD));
  connect();
  expect(stateAt(0)).toMatchObject({ isClaudeCodeInUse: true, lastUsedAt: null, isPassedOver: false });
  expect(stateAt(10)).toMatchObject({ lastUsedAt: null, isPassedOver: true });
  markPluginUsed(at(0));
  expect(stateAt(10)).toMatchObject({ lastUsedAt: expect.any(String), isPassedOver: false });
});
