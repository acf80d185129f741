/** Where Claude Code and the desktop app keep things, by operating system. */
import path from 'node:path';
import { isFolder, namesIn, statOrNull } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';
import { pathsOf, resolvePath, withCapitalDrive } from '../system/paths.ts';

export function configFolder({ platform, home, env }: Machine): string {
  return resolvePath(env.CLAUDE_CONFIG_DIR || pathsOf(platform).join(home, '.claude'), platform);
}

/** Claude Code's own state, which lists the projects that it was used in. */
export function stateFile({ platform, home, env }: Machine): string {
  return resolvePath(pathsOf(platform).join(env.CLAUDE_CONFIG_DIR || home, '.claude.json'), platform);
}

/** Several can exist at once. `list` reads a folder: Store installs on Windows live under a name that varies. */
export function desktopRoots(machine: Machine, list: (folder: string) => string[] = namesIn): string[] {
  const { platform, home, env } = machine;
  const paths = pathsOf(platform);
  const both = (folder: string): string[] => [paths.join(folder, 'Claude'), paths.join(folder, 'Claude-3p')];
  const roots = env.CLAUDE_USER_DATA_DIR ? [paths.resolve(env.CLAUDE_USER_DATA_DIR)] : [];
  if (platform === 'darwin') roots.push(...both(paths.join(home, 'Library/Application Support')));
  else if (platform !== 'win32') roots.push(...both(env.XDG_CONFIG_HOME || paths.join(home, '.config')));
  else {
    const local = env.LOCALAPPDATA || paths.join(home, 'AppData/Local');
    const families = (folder: string): string[] =>
      list(paths.join(local, folder))
        .filter((name) => /^(AnthropicPBC\.)?Claude_/.test(name))
        .map((name) => paths.join(local, folder, name));
    roots.push(
      ...both(env.APPDATA || paths.join(home, 'AppData/Roaming')),
      paths.join(local, 'Claude-3p'),
      ...families('Packages').map((family) => paths.join(family, 'LocalCache/Roaming/Claude')),
      paths.join(local, 'Claude-Data'),
      ...families('Claude-Data'),
    );
  }
  return [...new Set(roots.map(withCapitalDrive))];
}

/** Where Cowork keeps the prompts of its scheduled tasks. OneDrive may have taken Documents over. */
export function scheduledFolders({ platform, home, env }: Machine): string[] {
  const bases = platform === 'win32' && env.OneDrive ? [home, env.OneDrive] : [home];
  return bases.map((base) => resolvePath(pathsOf(platform).join(base, 'Documents/Claude/Scheduled'), platform));
}

/** OpenCode uses `.config` on every system. */
export function otherAgentsFolders({ platform, home, env }: Machine): Record<'codex' | 'gemini' | 'opencode', string> {
  const paths = pathsOf(platform);
  return {
    codex: resolvePath(env.CODEX_HOME || paths.join(home, '.codex'), platform),
    gemini: resolvePath(paths.join(home, '.gemini'), platform),
    opencode: resolvePath(paths.join(env.XDG_CONFIG_HOME || paths.join(home, '.config'), 'opencode'), platform),
  };
}

/** The only folder of a desktop root that is entered: the rest holds tokens and a virtual machine. */
export const SESSIONS_FOLDER = 'local-agent-mode-sessions';

export function desktopLogs(machine: Machine): string[] {
  const { platform, home, env } = machine;
  const paths = pathsOf(platform);
  const folders = desktopRoots(machine).map((root) => paths.join(root, 'logs'));
  if (platform === 'darwin')
    folders.push(...['Claude', 'Claude-3p'].map((name) => paths.join(home, 'Library/Logs', name)));
  if (platform === 'win32')
    folders.push(paths.join(env.LOCALAPPDATA || paths.join(home, 'AppData/Local'), 'Claude/logs'));
  return folders.map((folder) => paths.join(folder, 'main.log'));
}

/** Where the list of projects may be, for a config folder that is not this account's usual one. */
export function stateFilesOf(config: string): string[] {
  const folders = path.basename(config) === '.claude' ? [config, path.dirname(config)] : [config];
  return folders.map((folder) => path.join(folder, '.claude.json'));
}

function holds(folder: string, ...names: string[]): boolean {
  return names.some((name) => statOrNull(path.join(folder, name)));
}

/** A project has a `.claude` too, and anyone may have a folder called `projects`. */
export function isConfigFolder(folder: string): boolean {
  return (
    holds(folder, '.credentials.json', 'shell-snapshots') ||
    namesIn(path.join(folder, 'projects')).some((name) => /^(?:[A-Za-z]-)?-/.test(name))
  );
}

/** Tells Claude's two kinds of folder apart by what they hold. A pick that is one level off is put right. */
export function claudeFolderAt(picked: string): { kind: 'config' | 'desktop'; folder: string } | null {
  if (path.basename(picked) === SESSIONS_FOLDER) return { kind: 'desktop', folder: path.dirname(picked) };
  if (holds(picked, SESSIONS_FOLDER, 'claude_desktop_config.json')) return { kind: 'desktop', folder: picked };
  const folder = [path.join(picked, '.claude'), picked].find(isConfigFolder);
  if (folder) return { kind: 'config', folder };
  return holds(picked, '.claude.json') && !isFolder(path.join(picked, '.claude'))
    ? { kind: 'config', folder: picked }
    : null;
}
