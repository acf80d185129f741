/** The command that starts this copy of Stillkept at login, and the files that tell a system so, as plain text. */
import path from 'node:path';
import { appImageOf } from '../system/machine.ts';
import type { Machine } from '../system/machine.ts';

export const AT_LOGIN = '--at-login';

/** A login session lacks what a shell exports, and without these the app would keep another history. */
const KEPT_VARIABLES = ['STILLKEPT_HOME', 'STILLKEPT_DESKTOP_EXE', 'CLAUDE_CONFIG_DIR', 'CLAUDE_USER_DATA_DIR'];

/** How this process was started. */
export interface Launch {
  readonly executable: string;
  /** What a bare Electron was given to run, from npm or a checkout. Null in a packaged app. */
  readonly appFolder: string | null;
  readonly noSandbox: boolean;
}

export interface LoginEntry {
  readonly file: string;
  readonly text: string;
  /** Whether a file's text starts this copy, and has not been switched off in the system's own settings. */
  isActive(text: string): boolean;
}

export function loginCommand(machine: Machine, { executable, appFolder, noSandbox }: Launch): [string, ...string[]] {
  // An AppImage runs from a mount that is new each time.
  const image = appImageOf(machine, executable);
  return [image ?? executable, ...(noSandbox ? ['--no-sandbox'] : []), ...(appFolder ? [appFolder] : []), AT_LOGIN];
}

function withVariables({ env }: Machine): string[] {
  const kept = KEPT_VARIABLES.flatMap((name) => (env[name] ? `${name}=${path.posix.resolve(env[name])}` : []));
  return kept.length > 0 ? ['/usr/bin/env', ...kept] : [];
}

/** The Desktop Entry Specification quotes an argument, and then escapes the whole value once more. */
function execArgument(argument: string): string {
  const quoted = /^[\w/.=-]+$/.test(argument) ? argument : `"${argument.replace(/["`$\\]/g, '\\$&')}"`;
  return quoted.replaceAll('\\', '\\\\').replaceAll('%', '%%').replaceAll('\n', '\\n').replaceAll('\r', '\\r');
}

export function autostartEntry(machine: Machine, launch: Launch): LoginEntry {
  const command = loginCommand(machine, launch).map(execArgument).join(' ');
  const exec = [...withVariables(machine).map(execArgument), command].join(' ');
  return {
    file: path.posix.join(machine.env.XDG_CONFIG_HOME || `${machine.home}/.config`, 'autostart/stillkept.desktop'),
    text: `[Desktop Entry]
Type=Application
Name=Stillkept
Comment=Keeps every version of Claude's memory files
Icon=stillkept
Exec=${exec}
Terminal=false
`,
    isActive: (text) => text.includes(command) && !/^(?:Hidden=true|X-GNOME-Autostart-enabled=false)/m.test(text),
  };
}

function plistStrings(values: readonly string[]): string {
  return values.map((value) => `<string>${value.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</string>`).join('');
}

/** For a Mac without the packaged app: its login item would be the bare Electron, with nothing to run. */
export function launchAgent(machine: Machine, launch: Launch): LoginEntry {
  const command = plistStrings(loginCommand(machine, launch));
  return {
    file: path.posix.join(machine.home, 'Library/LaunchAgents/app.stillkept.plist'),
    text: `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key><string>app.stillkept</string>
  <key>ProgramArguments</key><array>${plistStrings(withVariables(machine))}${command}</array>
  <key>RunAtLoad</key><true/>
</dict>
</plist>
`,
    isActive: (text) => text.includes(command),
  };
}
