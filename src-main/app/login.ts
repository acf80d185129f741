/** Start at login. The system holds the only record of it, so the switch always shows what will happen. */
import fs from 'node:fs';
import path from 'node:path';
import type { App } from 'electron';
import type { LoginState } from '../../src-shared/api/first-run.ts';
import { causeOf, readText } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';
import { AT_LOGIN, autostartEntry, launchAgent, loginCommand } from './login-entry.ts';
import type { Launch, LoginEntry } from './login-entry.ts';

type LoginItems = Pick<App, 'getLoginItemSettings' | 'setLoginItemSettings'>;

export interface Login {
  state(): LoginState;
  set(on: boolean): void;
}

export function loginFor(machine: Machine, launch: Launch, items: LoginItems): Login {
  if (machine.platform === 'win32') return inRegistry(loginCommand(machine, launch), items);
  if (machine.platform !== 'darwin') return inFile(autostartEntry(machine, launch));
  return launch.appFolder ? inFile(launchAgent(machine, launch)) : asLoginItem(items);
}

/** A Mac's login item takes no arguments. */
export function wasStartedAtLogin({ platform }: Machine, argv: readonly string[], items: LoginItems): boolean {
  return argv.includes(AT_LOGIN) || (platform === 'darwin' && items.getLoginItemSettings().wasOpenedAtLogin);
}

function asLoginItem(items: LoginItems): Login {
  return {
    state: () => {
      const { status } = items.getLoginItemSettings();
      if (status === 'requires-approval') return status;
      return status === 'enabled' ? 'on' : 'off';
    },
    set: (openAtLogin) => items.setLoginItemSettings({ openAtLogin }),
  };
}

function inRegistry([executable, ...args]: [string, ...string[]], items: LoginItems): Login {
  // Electron quotes each argument itself, but cuts an unquoted path at its first space when it looks the entry up.
  const item = { path: `"${executable}"`, args };
  return {
    state: () => {
      // The second is false once the user has switched it off in the Task Manager.
      const { openAtLogin, executableWillLaunchAtLogin } = items.getLoginItemSettings(item);
      return openAtLogin && executableWillLaunchAtLogin ? 'on' : 'off';
    },
    set: (openAtLogin) => items.setLoginItemSettings({ ...item, openAtLogin, enabled: openAtLogin }),
  };
}

function inFile(entry: LoginEntry): Login {
  const { file, text } = entry;
  return {
    state: () => (entry.isActive(readText(file) ?? '') ? 'on' : 'off'),
    set: (on) => {
      try {
        if (!on) return fs.rmSync(file, { force: true });
        fs.mkdirSync(path.dirname(file), { recursive: true });
        fs.writeFileSync(file, text);
      } catch (error) {
        throw new Error(`${file} could not be changed, because ${causeOf(error)}.`, { cause: error });
      }
    },
  };
}
