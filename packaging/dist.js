// `npm run dist [TARGET…]`: builds each package that this machine can, and says why not for the others.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'electron-builder';
import { ensureRuntime, packageFolder } from '../bin/runtime.js';
import { findOnPath } from '../scripts/setup/run.js';
import { ensureSystemPackages, TO_ARCHIVE } from '../scripts/setup/system-packages.js';
import { buildDeb } from './linux/deb.js';

const OUTPUT = path.join(packageFolder, 'dist');
const SYSTEMS = { linux: 'Linux', darwin: 'macOS', win32: 'Windows' };

function electronBuilder(options) {
  return build({ projectDir: packageFolder, publish: 'never', ...options });
}

/** Packages the Linux app as a folder in `output`, around the runtime that is already here. */
export async function buildLinuxFolder(output) {
  const electronDist = path.dirname(await ensureRuntime());
  const electronVersion = fs.readFileSync(path.join(electronDist, 'version'), 'utf8').trim().replace(/^v/, '');
  await electronBuilder({ linux: ['dir'], config: { electronDist, electronVersion, directories: { output } } });
  const folder = path.join(output, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);
  // electron-builder leaves Electron's sample app in a runtime that it did not download.
  fs.rmSync(path.join(folder, 'resources/default_app.asar'), { force: true });
  return folder;
}

let linuxFolder;
function sharedLinuxFolder() {
  return (linuxFolder ??= buildLinuxFolder(OUTPUT));
}

async function buildArchive() {
  await ensureSystemPackages(TO_ARCHIVE, { optional: true });
  // Higher levels take minutes longer, for a few per cent.
  process.env.ELECTRON_BUILDER_COMPRESSION_LEVEL ??= '3';
  // The system's archiver spares a download.
  const archiver = findOnPath('7za');
  if (archiver) process.env.ELECTRON_BUILDER_7ZIP_PATH ??= archiver;
  return electronBuilder({ linux: ['tar.gz'], prepackaged: await sharedLinuxFolder() });
}

function buildDmg() {
  if (process.env.CSC_LINK || process.env.CSC_NAME) return electronBuilder({ mac: [] });
  // Apple silicon runs nothing unsigned. An ad-hoc signature has no team, so its libraries cannot be validated.
  const entitlements = 'packaging/mac/entitlements-ad-hoc.plist';
  const mac = { identity: '-', notarize: false, entitlements, entitlementsInherit: entitlements };
  return electronBuilder({ mac: [], config: { mac } });
}

/** Each `make` resolves the files that it wrote. */
const TARGETS = {
  'tar.gz': { system: 'linux', make: buildArchive },
  deb: { system: 'linux', make: async () => buildDeb(await sharedLinuxFolder(), OUTPUT) },
  AppImage: {
    system: 'linux',
    make: async () => electronBuilder({ linux: ['AppImage'], prepackaged: await sharedLinuxFolder() }),
  },
  dmg: { system: 'darwin', make: buildDmg },
  nsis: { system: 'win32', make: () => electronBuilder({ win: [] }) },
};

function reasonFor(error) {
  const [line] = error.message.trim().split('\n');
  const isDownload = /fetch failed|download|response code/i.test(line) || error.name === 'RequestError';
  return isDownload ? `electron-builder could not download what it needs (${line})` : line;
}

async function attempt({ system, make }) {
  if (system !== process.platform) return { reason: `it needs ${SYSTEMS[system]}` };
  try {
    return { files: await make() };
  } catch (error) {
    return { reason: reasonFor(error) };
  }
}

/** Fails if a target that was asked for by name was not built, or if none was. */
export async function buildPackages(named) {
  const known = Object.keys(TARGETS);
  const unknown = named.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no target “${unknown}”. Choose from ${known.join(', ')}.`);

  const results = [];
  for (const name of named.length > 0 ? named : known) results.push({ name, ...(await attempt(TARGETS[name])) });

  console.log();
  for (const { name, files, reason } of results) {
    const outcome = files?.map((file) => path.relative(packageFolder, file)).join(', ') ?? `not built: ${reason}`;
    console.log(`${name.padEnd(10)}${outcome}`);
  }
  const built = results.filter(({ files }) => files).length;
  if (built < Math.max(named.length, 1)) throw new Error('Packaging failed.');
}
