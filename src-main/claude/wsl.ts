/** Claude Code in WSL writes Linux paths, which Windows reaches through a share for each distro. */
import path from 'node:path';

const SHARE = /^\\\\wsl(?:\.localhost|\$)\\[^\\]+/i;

/** `\\wsl.localhost\Ubuntu`, for a path inside a distro. */
export function wslShareOf(file: string): string | null {
  return SHARE.exec(file)?.[0] ?? null;
}

/** The home folder that `~` means in a file inside a distro. */
export function wslHomeOf(file: string): string | null {
  const share = wslShareOf(file);
  const home = share && /^\\(?:home\\[^\\]+|root)(?=\\|$)/.exec(file.slice(share.length))?.[0];
  return home ? share + home : null;
}

export function fromLinuxPath(share: string, file: string): string {
  const [, drive, rest = '/'] = /^\/mnt\/([a-z])(\/.*)?$/s.exec(file) ?? [];
  return drive ? path.win32.resolve(`${drive.toUpperCase()}:${rest}`) : path.win32.resolve(`${share}\\`, file);
}

/** What a Windows path is called inside WSL; null for any other path. */
export function toLinuxPath(file: string): string | null {
  const share = wslShareOf(file);
  if (share) return file.slice(share.length).replaceAll('\\', '/') || '/';
  const [, drive, rest = ''] = /^([A-Za-z]):(\\.*)$/s.exec(file) ?? [];
  return drive ? `/mnt/${drive.toLowerCase()}${rest.replaceAll('\\', '/').replace(/\/$/, '')}` : null;
}
