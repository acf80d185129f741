/** How Claude Code starts the plugin's server: this copy's runtime as Node, with no shell in between. */
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { dataFolder } from '../../system/data-folder.ts';
import { appImageOf } from '../../system/machine.ts';
import type { Machine } from '../../system/machine.ts';

const RUNTIME_FLAGS = [
  '--disable-warning=ExperimentalWarning',
  // Every session has a server. Left to itself, V8 lets a busy one grow to about four times the memory.
  '--max-semi-space-size=1',
  '--optimize-for-size',
  '--no-opt',
  '--no-maglev',
  '--no-sparkplug',
  '--single-threaded',
];

/** Where this copy of Stillkept runs from. */
export interface Installation {
  readonly executable: string;
  readonly serverScript: string;
}

export interface ServerLaunch {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
}

export function thisInstallation(): Installation {
  const folder = path.dirname(fileURLToPath(import.meta.url));
  return { executable: process.execPath, serverScript: path.join(folder, 'plugin.js') };
}

/** macOS runs a downloaded app that was never moved from a path that is gone once the app quits. */
export function isTranslocated({ executable }: Installation): boolean {
  return executable.includes('/AppTranslocation/');
}

export function serverLaunch(machine: Machine, { executable, serverScript }: Installation): ServerLaunch {
  const env = { ELECTRON_RUN_AS_NODE: '1', STILLKEPT_HOME: literal(dataFolder(machine)) };
  const image = appImageOf(machine, executable);
  if (!image) return { command: literal(executable), args: [...RUNTIME_FLAGS, literal(serverScript)], env };

  // An AppImage is mounted somewhere new at each start, so the script is found from the executable.
  const relative = JSON.stringify(path.posix.relative(executable, serverScript));
  const start = `import(url.pathToFileURL(path.join(process.execPath, ${relative})))`;
  // Its launcher may put --no-sandbox first, which Node refuses, unless that is among the arguments already.
  return { command: literal(image), args: [...RUNTIME_FLAGS, '--eval', start, '--', '--no-sandbox'], env };
}

/** Claude Code expands `${NAME}` and has no escape for it, so that `$` is given as the default of an unset variable. */
function literal(text: string): string {
  return text.replaceAll('${', () => '${STILLKEPT_UNSET:-$}{');
}
