/** One file can be spelt in several ways. Paths are compared as text, so each gets one spelling as it enters. */
import path from 'node:path';

export function pathsOf(platform: NodeJS.Platform): path.PlatformPath {
  return platform === 'win32' ? path.win32 : path.posix;
}

/** Like `path.resolve`, and with a capital drive letter: editors start Claude Code in `c:`, and shells in `C:`. */
export function resolvePath(file: string, platform = process.platform): string {
  return withCapitalDrive(pathsOf(platform).resolve(file));
}

/** Anything but a Windows path comes back as it is. */
export function withCapitalDrive(file: string): string {
  return file.replace(/^[a-z]:\\/, (drive) => drive.toUpperCase());
}

/** On macOS the disk may give `é` as a letter and an accent, which Claude Code joins before it uses a path as a name. */
export function composed(file: string, platform: NodeJS.Platform): string {
  return platform === 'darwin' ? file.normalize('NFC') : file;
}

export function isMarkdownName(file: string): boolean {
  return /\.(?:md|markdown)$/i.test(file);
}
