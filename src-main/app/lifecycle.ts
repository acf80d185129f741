import fs from 'node:fs';
import path from 'node:path';
import { app, dialog } from 'electron';
import { messageOf } from '../../src-shared/wording/phrases.ts';

/** Windows shows notifications only under the id of the app's shortcut: `appId` in electron-builder.yml. */
const APP_ID = 'app.stillkept';

/** Fixed, so that Windows can deliver a click on a notification from an earlier run. */
const TOAST_ACTIVATOR = '{A9D52A29-7CBF-4598-86D7-53F0E02768EF}';

/** Makes this the one app on `dataFolder`. If it cannot be, it quits and this returns false. */
export function claimInstance(dataFolder: string): boolean {
  // Electron keeps its single-instance lock in this folder, so each history has an app of its own.
  const userData = path.join(dataFolder, 'electron');
  try {
    fs.mkdirSync(userData, { recursive: true, mode: 0o700 });
  } catch (error) {
    const advice = 'Make that folder writable, or set STILLKEPT_HOME to another.';
    dialog.showErrorBox('Stillkept cannot create its data folder', `${messageOf(error)}\n${advice}`);
    app.exit(1);
    return false;
  }
  app.setPath('userData', userData);
  if (!app.requestSingleInstanceLock()) {
    console.error('Stillkept is already running, and shows its window.');
    app.exit(0);
    return false;
  }
  if (process.platform === 'win32') {
    app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);
    if (app.isPackaged) app.setToastActivatorCLSID(TOAST_ACTIVATOR);
  }
  // Without a listener, Electron quits with its last window.
  app.on('window-all-closed', () => app.dock?.hide());
  return true;
}

export function finishBeforeQuitting(finish: () => Promise<void>): void {
  let finishing: Promise<void> | undefined;
  // Ctrl+C arrives twice, from the terminal and from the launcher, and Electron's own handler dies of the second.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => app.quit());
  app.on('will-quit', (event) => {
    event.preventDefault();
    finishing ??= finish().finally(() => app.exit(0));
  });
}
