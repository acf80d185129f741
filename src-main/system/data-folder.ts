import path from 'node:path';
import type { Machine } from './machine.ts';
import { resolvePath } from './paths.ts';

export const SETTINGS_FILE = 'settings.json';

/** Where history, settings and logs live. */
export function dataFolder({ platform, home, env }: Machine): string {
  if (env.STILLKEPT_HOME) return resolvePath(env.STILLKEPT_HOME);
  if (platform === 'darwin') return path.posix.join(home, 'Library/Application Support/Stillkept');
  if (platform === 'win32') return path.win32.join(env.LOCALAPPDATA || `${home}\\AppData\\Local`, 'Stillkept');
  return path.posix.join(env.XDG_DATA_HOME || `${home}/.local/share`, 'stillkept');
}
