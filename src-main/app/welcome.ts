/** The main process's side of the first run, of Settings > General and of the small window. */
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { app } from 'electron';
import type { Caller, EngineMethodName, Handlers, WelcomeMethodName } from '../../src-shared/api/methods.ts';
import type { SettingsFile } from '../engine/index.ts';
import type { Machine } from '../system/machine.ts';
import { loginFor, wasStartedAtLogin } from './login.ts';
import type { Notifications } from './notifications.ts';
import type { Services } from './services.ts';
import type { SmallWindow } from './small-window.ts';

/** At login the panel may come up after the app. */
const TRAY_LOOKS = 3;
const TRAY_PAUSE_MS = 2000;

interface Parts {
  readonly machine: Machine;
  readonly call: Caller<EngineMethodName>;
  /** Read without the engine, which may be busy or waiting for its turn. */
  readonly settings: SettingsFile;
  readonly notifications: Notifications;
  readonly smallWindow: SmallWindow;
  readonly isScanning: () => boolean;
}

/**
 * Windows, and macOS for a packaged app, keep login items with the user's account and not in the home folder.
 * A run on another home folder, as in a test or the demo, has no business with those.
 */
function ownsLoginItems({ platform, home }: Machine): boolean {
  const areInAccount = platform === 'win32' || (platform === 'darwin' && app.isPackaged);
  return !areInAccount || path.relative(os.userInfo().homedir, home) === '';
}

export function welcomeHandlers(parts: Parts): Handlers<WelcomeMethodName> {
  const { machine, call, settings, notifications, smallWindow, isScanning } = parts;
  // A broken settings file does not mean that this is the first run.
  let isDue = !settings.current.firstRunDone && settings.problems.length === 0;
  const launch = {
    executable: process.execPath,
    appFolder: app.isPackaged ? null : app.getAppPath(),
    noSandbox: process.argv.includes('--no-sandbox'),
  };
  const login = loginFor(machine, launch, app);
  let isLoginProposed = isDue && ownsLoginItems(machine);

  function startAtLogin(on: boolean): void {
    isLoginProposed = false;
    if (!ownsLoginItems(machine))
      throw new Error('Stillkept is running on another home folder than yours, so it leaves your login items alone.');
    login.set(on);
    if (on && login.state() === 'off')
      throw new Error('The system did not take Stillkept as a login item. Add it in the system’s own settings.');
  }

  return {
    firstRun: () => ({
      isDue,
      explainsFolders: machine.platform === 'darwin' && !settings.current.folderPromptExplained,
      isScanning: isScanning(),
    }),
    // Through the engine, so that it starts to read those folders before it answers anything else.
    continueToFolders: async () => {
      await call('changeSettings', { change: { folderPromptExplained: true } });
    },
    finishFirstRun: () => {
      isDue = false;
      settings.change({ firstRunDone: true });
      if (isLoginProposed) startAtLogin(true);
    },
    reach: async () => ({
      ...(await notifications.services()),
      platform: machine.platform,
      login: login.state(),
      isLoginProposed,
    }),
    startAtLogin: ({ on }) => startAtLogin(on),
    testNotification: () => notifications.test(),
    smallAlerts: () => smallWindow.alerts,
    answerSmallAlert: ({ key, choice }) => smallWindow.answer(key, choice),
  };
}

/** Started at login, the app stays out of the way, unless nothing else would show that it runs. */
export async function opensWindow(machine: Machine, findServices: () => Promise<Services>): Promise<boolean> {
  if (!wasStartedAtLogin(machine, process.argv, app)) return true;
  for (let look = 1; (await findServices()).tray === 'missing'; look++) {
    if (look === TRAY_LOOKS) return true;
    await sleep(TRAY_PAUSE_MS);
  }
  return false;
}
