import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** Chromium writes a drive's letter in upper case, however the app's own path spells it. */
export function isFileBelow(folder: string, url: string, platform: NodeJS.Platform): boolean {
  const windows = platform === 'win32';
  const paths = windows ? path.win32 : path.posix;
  try {
    const relative = paths.relative(folder, fileURLToPath(url, { windows }));
    return !paths.isAbsolute(relative) && relative.split(paths.sep)[0] !== '..';
  } catch {
    return false;
  }
}
