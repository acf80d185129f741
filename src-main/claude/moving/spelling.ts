/** How one system spells and compares paths, whichever system this runs on. */
import type path from 'node:path';
import { pathsOf, withCapitalDrive } from '../../system/paths.ts';

const LONGEST_PATH = 4096;
const LONGEST_NAME = 255;
const BARRED_ON_WINDOWS = /[<>:"|?*\\]|[. ]$|^(?:con|prn|aux|nul|(?:com|lpt)[\d¹²³]) *(?:\.|$)|^[^.]{1,6}~\d+(?:\.|$)/i;

export class Spelling {
  readonly platform: NodeJS.Platform;
  readonly paths: path.PlatformPath;

  constructor(platform: string) {
    this.platform = platform === 'win32' || platform === 'darwin' ? platform : 'linux';
    this.paths = pathsOf(this.platform);
  }

  /** Null for a plain, full path. Otherwise a clause that follows "because". */
  flawOf(file: string): string | null {
    if (file.length > LONGEST_PATH) return 'its path is too long';
    if (/\p{Cc}/u.test(file) || !file.isWellFormed()) return 'its path holds characters that are not text';
    if (/^[\\/]{2}/.test(file)) return 'it lies on a network share';
    if (!(this.platform === 'win32' ? /^[a-z]:[\\/]/i : /^\//).test(file)) return 'its path is not a full one';
    return this.namesOf(file).some((name) => name === '.' || name === '..') ? 'its path has “.” or “..” in it' : null;
  }

  /** A plain, full path that is not the top of a disk. */
  isProper(folder: string): boolean {
    return !this.flawOf(folder) && this.namesOf(folder).length > 1;
  }

  /** The first is the drive, or empty. */
  namesOf(file: string): string[] {
    return file.split(this.platform === 'win32' ? /[\\/]/ : '/').filter((name, i) => name || i === 0);
  }

  pathOf(names: readonly string[]): string {
    const { sep } = this.paths;
    return withCapitalDrive(names.length === 1 ? names[0] + sep : names.join(sep));
  }

  /** Equal for two spellings of one path. */
  idOf(file: string): string {
    const joined = this.namesOf(file).join('/');
    if (this.platform === 'linux') return joined;
    return (this.platform === 'darwin' ? joined.normalize('NFC') : joined).toLowerCase();
  }

  isSame(a: string, b: string): boolean {
    return this.idOf(a) === this.idOf(b);
  }

  /** The names that lead from `folder` to `file`; null if it lies elsewhere. */
  below(folder: string, file: string): string[] | null {
    if (!`${this.idOf(file)}/`.startsWith(`${this.idOf(folder)}/`)) return null;
    return this.namesOf(file).slice(this.namesOf(folder).length);
  }

  /** The path itself and the folders above it, nearest first. */
  upFrom(file: string): string[] {
    const names = this.namesOf(file);
    return names.map((_, i) => this.pathOf(names.slice(0, names.length - i)));
  }

  allowsName(name: string): boolean {
    if (this.platform === 'win32') return name.length <= LONGEST_NAME && !BARRED_ON_WINDOWS.test(name);
    return (this.platform === 'darwin' ? name.length : Buffer.byteLength(name)) <= LONGEST_NAME;
  }

  /** Null if one of the names, which come from another system, is not possible on this one. */
  join(folder: string, names: readonly string[]): string | null {
    return names.every((name) => this.allowsName(name)) ? this.paths.join(folder, ...names) : null;
  }
}
