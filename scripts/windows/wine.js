// A Windows of the tests' own: Wine, Windows' Node and what Vitest needs there, all kept in one cache folder.
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { packageFolder } from '../../bin/runtime.js';
import { isOnPath, run } from '../setup/run.js';
import { ensureSystemPackages, TO_RUN_WINDOWS_PROGRAMS } from '../setup/system-packages.js';

/** Node 24 crashes at its start under Debian 12's Wine. */
const NODE_VERSION = '22.22.2';

export const cacheFolder = path.join(packageFolder, 'node_modules/.cache/windows');
const prefix = path.join(cacheFolder, 'prefix');
const nodeFolder = path.join(cacheFolder, `node-${NODE_VERSION}`);
const requireAsVite = createRequire(path.join(packageFolder, 'node_modules/vite/package.json'));
const bundlerVersion = requireAsVite('rolldown/package.json').version;
const bundlerFolder = path.join(cacheFolder, `rolldown-${bundlerVersion}`);
const QUIET = { stdio: ['ignore', 'ignore', 'inherit'] };

/** Wine shows the whole file system as drive Z. */
export function windowsPath(file) {
  return `Z:${file}`;
}

/** Nothing of the user's environment is passed on, so nothing leads to their files or their screen. */
const environment = {
  PATH: process.env.PATH,
  HOME: cacheFolder,
  LC_ALL: 'C.UTF-8',
  NO_COLOR: '1',
  WINEPREFIX: prefix,
  WINEDEBUG: '-all',
  // No offer to download .NET or a browser, and no entries in the desktop's menu.
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
  NODE_PATH: windowsPath(path.join(bundlerFolder, 'node_modules')),
  NODE_OPTIONS: `--require "${windowsPath(path.join(packageFolder, 'scripts/windows/node-22.cjs'))}"`,
};

/** A step that was cut short has left no mark, and is done again. */
async function ensureFolder(folder, what, fill) {
  const mark = path.join(folder, '.complete');
  if (fs.existsSync(mark)) return;
  console.error(`Setting up ${what}…`);
  fs.rmSync(folder, { recursive: true, force: true });
  await fill();
  fs.writeFileSync(mark, '');
}

async function fetchNode() {
  if (!isOnPath('micromamba')) {
    throw new Error("Windows' Node comes from conda-forge, through micromamba. Install micromamba, then try again.");
  }
  const env = { ...process.env, HOME: cacheFolder, CONDA_PKGS_DIRS: path.join(cacheFolder, 'conda-packages') };
  const source = ['--platform', 'win-64', '--channel', 'conda-forge', '--no-deps', `nodejs=${NODE_VERSION}`];
  await run('micromamba', ['create', '--yes', '--prefix', nodeFolder, ...source], { ...QUIET, env });
}

async function fetchBundler() {
  const binding = `@rolldown/binding-win32-x64-msvc@${bundlerVersion}`;
  // Without --force, npm refuses a package that is made for another system.
  const flags = ['--force', '--no-save', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  await run('npm', ['install', binding, '--prefix', bundlerFolder, ...flags], QUIET);
}

async function createWindows() {
  const options = { stdio: 'ignore', env: environment };
  await run('wine', ['wineboot', '--init'], options);
  await run('wine', ['winecfg', '-v', 'win10'], options);
  await run('wineserver', ['--wait'], options);
  const library = path.join(prefix, 'drive_c/windows/system32/bcryptprimitives.dll');
  if (fs.existsSync(library)) return;
  const definition = 'scripts/windows/bcryptprimitives.def';
  await run('x86_64-w64-mingw32-ld', ['--shared', '--entry=0', '-o', library, definition]);
}

export async function ensureWine() {
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    throw new Error('This needs Wine on Linux for x64. On Windows itself, run "npm test".');
  }
  fs.mkdirSync(cacheFolder, { recursive: true });
  await ensureFolder(nodeFolder, "Windows' Node", fetchNode);
  await ensureFolder(bundlerFolder, "Vitest's bundler for Windows", fetchBundler);
  await ensureSystemPackages(TO_RUN_WINDOWS_PROGRAMS);
  await ensureFolder(prefix, 'Wine', createWindows);
}

/** Ends every program in this Windows, and none in any other. */
export function shutDownWine() {
  spawnSync('wineserver', ['--kill'], { stdio: 'ignore', env: environment });
}

/** Its output goes to a file, since under Wine it cannot open a Linux pipe. */
export function startWindowsNode(args, { logFile, env }) {
  const log = fs.openSync(logFile, 'w');
  const options = { cwd: packageFolder, env: { ...environment, ...env }, stdio: ['ignore', log, log] };
  const child = spawn('wine', [path.join(nodeFolder, 'node.exe'), ...args], options);
  fs.closeSync(log);
  return child;
}
