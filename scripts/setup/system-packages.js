// What Linux must provide, by the names of Debian's packages. macOS and Windows need nothing.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { isOnPath, run } from './run.js';

function succeeds(program, args) {
  return spawnSync(program, args, { stdio: 'ignore' }).status === 0;
}

function outputOf(program, args) {
  return spawnSync(program, args, { encoding: 'utf8' }).stdout ?? '';
}

/** Where the list of libraries cannot be read, they count as present, and the loader has the last word. */
function library(name) {
  return () => {
    const known = outputOf('/sbin/ldconfig', ['-p']);
    return known === '' || known.includes(name);
  };
}

function program(name) {
  return () => isOnPath(name);
}

/** The runtime is linked against these, even when it runs as Node. */
export const TO_LOAD = {
  'libgtk-3-0': library('libgtk-3.so.0'),
  libnss3: library('libnss3.so'),
  libasound2: library('libasound.so.2'),
  libgbm1: library('libgbm.so.1'),
};

export const TO_NOTIFY = { libnotify4: library('libnotify.so.4') };

/** A desktop of the tests' own: a screen, a session bus, a notification daemon and a tray. */
export const FOR_A_TEST_DESKTOP = {
  xvfb: program('Xvfb'),
  dbus: program('dbus-daemon'),
  dunst: program('dunst'),
  trayer: program('trayer'),
};

/** Shows a test every connection that the app opens. */
export const TO_TRACE = { strace: program('strace') };

export const TO_ARCHIVE = { 'p7zip-full': program('7za') };

/** Wine, and the linker that makes the one library which it lacks. */
export const TO_RUN_WINDOWS_PROGRAMS = {
  wine: program('wine'),
  wine64: program('wineserver'),
  'binutils-mingw-w64-x86-64': program('x86_64-w64-mingw32-ld'),
};

/** Debian 13 and Ubuntu 24.04 added a suffix to the names of some libraries. */
function currentName(name) {
  return succeeds('apt-cache', ['show', `${name}t64`]) ? `${name}t64` : name;
}

async function install(names) {
  console.error(`Installing system packages: ${names.join(', ')}…`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const options = { env, stdio: ['ignore', 'ignore', 'inherit'] };
  await run('apt-get', ['update', '-qq'], options);
  await run('apt-get', ['install', '-qq', '--yes', '--no-install-recommends', ...names.map(currentName)], options);
}

/** Installs what is missing as root on Debian. Anyone else is told the command, and stopped unless it is `optional`. */
export async function ensureSystemPackages(needs, { optional = false } = {}) {
  if (process.platform !== 'linux') return;
  const missing = Object.keys(needs).filter((name) => !needs[name]());
  if (missing.length === 0) return;
  const isDebian = fs.existsSync('/etc/debian_version');
  if (isDebian && process.getuid() === 0) {
    await install(missing);
    return;
  }
  const advice = isDebian
    ? `Some system packages are missing. Install them with:\n  sudo apt-get install ${missing.map(currentName).join(' ')}`
    : `Some system packages are missing. Install what your distribution has for Debian's ${missing.join(', ')}.`;
  if (!optional) throw new Error(advice);
  console.error(`${advice}\nGoing on without them.`);
}
