import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src-shared/domain/settings.ts';
import { Engine } from '../engine/engine.ts';
import { newHome, scan } from '../testing/watching.ts';
import { DesktopMonitor } from './desktop-monitor.ts';

const MINUTE = 60_000;

/** A monitor at 18:00 on a clock that the test moves. */
async function setUp({ running = true, settings = {} } = {}) {
  const home = newHome();
  const world = { running, time: new Date().setHours(18, 0, 0, 0) };
  const task = home.task('Payroll', 'copy', { lastActivityAt: world.time - 86_400_000 });
  home.write(
    path.join(home.account, 'scheduled-tasks.json'),
    JSON.stringify({ scheduledTasks: [{ id: 'a', displayName: 'Briefing', cronExpression: '0 6 * * *' }] }),
  );
  const logFile = path.join(home.desktop, 'logs/main.log');
  home.write(logFile, 'not a log line\n');
  await scan(home);
  const { history, machine, sessions } = new Engine(home.machine(() => world.time));
  onTestFinished(() => history.close());
  const presence = { check: async () => (world.running ? 'running' : 'closed') };
  const desktopMonitor = new DesktopMonitor({
    history,
    machine,
    sessions,
    presence,
    settings: () => ({ ...DEFAULT_SETTINGS, ...settings }),
    steadyNow: () => world.time,
  });
  await desktopMonitor.check();
  const log = (line) => fs.appendFileSync(logFile, `${new Date(world.time).toLocaleString('sv')} [info] ${line}\n`);
  const after = async (ms) => {
    await desktopMonitor.check();
    world.time += ms;
    await desktopMonitor.check();
    return history.incidents.allOpen();
  };
  return { home, world, desktopMonitor, task, log, logFile, after };
}

test('a closed app alerts after 5 s, names the task that will be missed, and clears when it is back', async () => {
  const { world, after } = await setUp();
  world.running = false;
  expect(await after(4000)).toEqual([]);
  expect(await after(1000)).toMatchObject([
    { kind: 'desktop-closed', details: { missedTasks: [{ name: 'Briefing' }] } },
  ]);
  world.running = true;
  expect(await after(0)).toEqual([]);
});

test('quitting to update gets longer', async () => {
  const { world, log, after } = await setUp();
  log('beforeQuitForUpdate handler fired');
  world.running = false;
  expect(await after(2 * MINUTE)).toEqual([]);
  expect(await after(2 * MINUTE)).toHaveLength(1);
});

test('no alert at shutdown, after the quiet hour, or with no task due', async () => {
  const setUps = await Promise.all([
    setUp(),
    setUp({ settings: { desktopQuietFromHour: 17 } }),
    setUp({ settings: { desktopOnlyIfTaskDue: true } }),
  ]);
  setUps[0].desktopMonitor.rest(true);
  fs.rmSync(path.join(setUps[2].home.account, 'scheduled-tasks.json'));
  for (const { world, after } of setUps) {
    world.running = false;
    expect(await after(MINUTE)).toEqual([]);
  }
});

test('an app that has not started alerts after five minutes, once a day', async () => {
  const { world, desktopMonitor, after } = await setUp({ running: false });
  expect(await after(4 * MINUTE)).toEqual([]);
  expect(await after(MINUTE)).toMatchObject([{ kind: 'desktop-not-started' }]);
  world.running = true;
  await after(0);
  desktopMonitor.rest(true);
  world.running = false;
  await after(MINUTE);
  desktopMonitor.rest(false);
  expect(await after(10 * MINUTE)).toEqual([]);
});

test('an approval that waits a minute alerts, until it is answered in a log that has rotated', async () => {
  const { task, log, logFile, after } = await setUp();
  log(`Emitted tool permission request r1 for Bash in session ${task.id}`);
  expect(await after(MINUTE - 1000)).toEqual([]);
  expect(await after(1000)).toMatchObject([{ kind: 'approval-waiting', suspects: [{ title: 'Payroll' }] }]);
  fs.renameSync(logFile, `${logFile}.1`);
  log('Received permission response for r1: allow (tool: Bash)');
  expect(await after(0)).toEqual([]);
});

test('a bridge that is down for a minute leaves a notice; a short drop and a rotation do not', async () => {
  const { log, after } = await setUp();
  for (const downFor of [5000, 2 * MINUTE]) {
    log('[remote-tools-device] rotating (routine)');
    expect(await after(5 * MINUTE)).toEqual([]);
    log('[remote-tools-device] reconnect #1 in 1000ms');
    await after(downFor);
    log('[remote-tools-device] authenticated');
  }
  expect(await after(0)).toMatchObject([
    { kind: 'bridge-down', level: 'notice', details: { until: expect.any(String) } },
  ]);
});

test('the grace period is the user’s to lengthen', async () => {
  const { world, after } = await setUp({ settings: { desktopGraceSeconds: 60 } });
  world.running = false;
  expect(await after(MINUTE - 1000)).toEqual([]);
  expect(await after(1000)).toMatchObject([{ kind: 'desktop-closed' }]);
});

test.each(['darwin', 'win32', 'linux'])('on %s only a Cowork user’s processes are listed', async (platform) => {
  const home = newHome();
  await scan(home);
  const { history, sessions } = new Engine(home.machine());
  onTestFinished(() => history.close());
  const presence = { check: vi.fn(async () => 'running') };
  const machine = { ...home.machine(), platform, env: {} };
  const settings = () => DEFAULT_SETTINGS;
  const monitor = new DesktopMonitor({ history, machine, sessions, presence, settings, steadyNow: () => 0 });
  expect([await monitor.check(), monitor.nextCheckInMs]).toEqual(['unknown', null]);
  expect(presence.check).not.toHaveBeenCalled();

  home.write(home.shared, '- One.\n');
  await scan(home);
  expect(await monitor.checkIfQuick()).toBe(platform === 'linux' ? 'running' : 'unknown');
  expect([await monitor.check(), monitor.nextCheckInMs]).toEqual(['running', expect.any(Number)]);
});
