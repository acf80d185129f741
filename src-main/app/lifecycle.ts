import fs from 'node:fs';
import path from 'node:path';
import { app, dialog } from 'electron';
import { messageOf } from '../../src-shared/wording/phrases.ts';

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
  // Without a listener, Electron quits with its last window.
  app.on('window-all-closed', () => undefined);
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
