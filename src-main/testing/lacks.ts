/** The only reasons for which a unit test is skipped: what this system lacks, each by name. */
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { TestRunner } from 'vitest';

const isWindows = process.platform === 'win32';
const isWine = isWindows && 'WINEPREFIX' in process.env;

/** Windows asks for a privilege, and Wine reports a success without making one. */
function canMakeLinks(): boolean {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stillkept-test-'));
  try {
    fs.symlinkSync('target', path.join(folder, 'link'));
    return fs.lstatSync(path.join(folder, 'link')).isSymbolicLink();
  } catch {
    return false;
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

const HAS = {
  git: !isWine,
  /** On Windows it comes from PowerShell, which in Wine does nothing. */
  'process list': !isWine,
  'symbolic links': !isWindows || canMakeLinks(),
  'named pipes in folders': !isWindows,
  'POSIX paths': !isWindows,
  'file modes': !isWindows,
  'user whom modes bind': Boolean(process.getuid?.()),
  /** In Wine it hears nothing below its folder while any other watch is open, even with plain `fs.watch`. */
  'second recursive watch on a folder': !isWine,
  'rename above a watch': !isWindows,
  'file names that are not Unicode': process.platform === 'linux',
  tmpfs: process.platform === 'linux',
};

export type Ability = keyof typeof HAS;

export function has(ability: Ability): boolean {
  return HAS[ability];
}

/** Skips the rest of the running test if the system lacks this. */
export function needs(ability: Ability): void {
  if (!has(ability)) TestRunner.getCurrentTest()?.context.skip(`no ${ability}`);
}
