import { pathToFileURL } from 'node:url';

/**
 * Names a file to SQLite, with a parameter. SQLite refuses a URI that has a host, so the server of a Windows share
 * goes into the path: https://sqlite.org/uri.html
 */
export function sqliteUri(file: string, parameter: string, platform = process.platform): string {
  const { host, pathname } = pathToFileURL(file, { windows: platform === 'win32' });
  return `file://${host && `//${host}`}${pathname}?${parameter}`;
}
