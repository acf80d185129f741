import path from 'node:path';
import { app } from 'electron';
import type { TrayState } from './tray-picture.ts';

// Icons are read from assets/ and not bundled: macOS knows a template image by its name, which a bundler would hash.
function inApp(...parts: string[]): string {
  return path.join(app.getAppPath(), ...parts);
}

export const APP_ICON = inApp('assets', 'icon.png');
export const PRELOAD_SCRIPT = inApp('out', 'preload', 'index.cjs');
export const PAGE_FOLDER = inApp('out', 'renderer');

export function trayIcon(state: TrayState): string {
  if (process.platform === 'darwin') return inApp('assets', 'tray', `${state}Template.png`);
  return inApp('assets', 'tray', `${state}.${process.platform === 'win32' ? 'ico' : 'png'}`);
}
