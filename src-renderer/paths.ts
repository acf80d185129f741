let home: string | undefined;

export function setHome(folder: string): void {
  home = folder;
}

/** With "~" for the home folder. */
export function shortPath(path: string): string {
  return home && path.startsWith(home) && /^[\\/]/.test(path.slice(home.length)) ? `~${path.slice(home.length)}` : path;
}

export function nameOf(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

/** Claude Code names a project's memory folder after the project's whole path, which tells a reader nothing new. */
export function withoutProjectKey(path: string): string {
  return path.replace(/(?<=[\\/]projects[\\/])(?:[A-Za-z]-)?-[^\\/]*(?=[\\/]memory[\\/])/, '…');
}
