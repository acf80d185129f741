// Where the Electron runtime is, and how to start it. The home folder matters only if the package's is read-only.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const EXECUTABLES = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' };

export const packageFolder = fileURLToPath(new URL('..', import.meta.url)).replace(/[\\/]$/, '');
const ownRuntimeFolder = path.join(packageFolder, '.runtime');

function cacheFolder() {
  if (process.platform === 'darwin') return path.join(os.homedir(), 'Library/Caches');
  if (process.platform === 'win32') return process.env.LOCALAPPDATA || path.join(os.homedir(), 'AppData/Local');
  return process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache');
}

function wantedVersion() {
  return JSON.parse(readFileSync(path.join(packageFolder, 'package.json'), 'utf8')).devDependencies.electron;
}

/** Named after the version, because it outlives an update of the package. */
function userRuntimeFolder() {
  return path.join(cacheFolder(), 'stillkept-runtime', wantedVersion());
}

/** The folder of the `electron` npm package, if our version is installed: a host project may have another. */
function electronPackage() {
  try {
    const manifest = createRequire(import.meta.url).resolve('electron/package.json');
    return JSON.parse(readFileSync(manifest, 'utf8')).version === wantedVersion() ? path.dirname(manifest) : undefined;
  } catch {
    return undefined;
  }
}

function executableIn(folder) {
  const executable = path.resolve(folder, EXECUTABLES[process.platform] ?? 'electron');
  return existsSync(executable) ? executable : undefined;
}

export function findRuntime() {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) {
    const executable = executableIn(override);
    if (executable) return executable;
    throw new Error(`ELECTRON_OVERRIDE_DIST_PATH names ${override}, which holds no Electron. Correct or unset it.`);
  }
  const electron = electronPackage();
  const downloaded = electron && executableIn(path.join(electron, 'dist'));
  return downloaded ?? executableIn(ownRuntimeFolder) ?? executableIn(userRuntimeFolder());
}

/** Resolves the path of the executable, fetching the runtime on first use. */
export async function ensureRuntime() {
  const present = findRuntime();
  if (present) return present;
  const { obtainRuntime } = await import('./obtain-runtime.js');
  await obtainRuntime({
    version: wantedVersion(),
    electron: electronPackage(),
    ownFolder: ownRuntimeFolder,
    userFolder: userRuntimeFolder(),
  });
  const obtained = findRuntime();
  if (!obtained)
    throw new Error(
      'The Electron runtime was fetched but is incomplete. Delete node_modules and .runtime, then try again.',
    );
  return obtained;
}

export function hasDisplay(env = process.env) {
  return process.platform !== 'linux' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/** Arguments and environment that make the runtime start an Electron app: by default, Stillkept. */
export function appCommand(environment = process.env, entry = packageFolder) {
  const env = { ...environment };
  delete env.ELECTRON_RUN_AS_NODE;
  // Chromium refuses to run its sandbox as root.
  return { args: [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), entry], env };
}

/** Arguments and environment that make the runtime behave as Node. */
export function nodeCommand(args, environment = process.env) {
  return {
    args: ['--disable-warning=ExperimentalWarning', ...args],
    env: { ...environment, ELECTRON_RUN_AS_NODE: '1' },
  };
}
