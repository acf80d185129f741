/** Git is started by its full path. By its bare name, Windows would run a `git.exe` in the project's own folder. */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { isFolder, realPathOf } from './files.ts';
import { pathsOf } from './paths.ts';

/** An app's `PATH` lacks them. */
const HOMEBREW_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin'];
/** Without the developer tools, it only opens a dialog that offers to install them. */
const APPLES_STUB = '/usr/bin/git';
const XCODE_SELECT_LIMIT_MS = 3000;

export interface Programs {
  /** Where the file leads, if it can be run. */
  readonly programAt: (file: string) => string | null;
  readonly hasDeveloperTools: () => boolean;
}

const INSTALLED: Programs = {
  programAt(file) {
    try {
      fs.accessSync(file, fs.constants.X_OK);
      return isFolder(file) ? null : realPathOf(file);
    } catch {
      return null;
    }
  },
  hasDeveloperTools() {
    const { status, stdout } = spawnSync('/usr/bin/xcode-select', ['-p'], {
      encoding: 'utf8',
      timeout: XCODE_SELECT_LIMIT_MS,
    });
    return status === 0 && isFolder(stdout.trim());
  },
};

/** The entries of a `PATH` that mean the same in every working folder. */
export function absoluteEntries(searchPath: string, platform: NodeJS.Platform): string[] {
  if (platform !== 'win32') return searchPath.split(':').filter((entry) => entry.startsWith('/'));
  const entries = searchPath.replaceAll('"', '').split(';');
  return entries.filter((entry) => /^(?:[A-Za-z]:[\\/]|[\\/]{2})/.test(entry));
}

export function findGit(searchPath: string, platform: NodeJS.Platform, programs = INSTALLED): string | null {
  const isMac = platform === 'darwin';
  let hasStub = false;
  for (const folder of [...absoluteEntries(searchPath, platform), ...(isMac ? HOMEBREW_FOLDERS : [])]) {
    const file = pathsOf(platform).join(folder, platform === 'win32' ? 'git.exe' : 'git');
    const program = programs.programAt(file);
    if (isMac && program === APPLES_STUB) hasStub = true;
    else if (program) return file;
  }
  return hasStub && programs.hasDeveloperTools() ? APPLES_STUB : null;
}
