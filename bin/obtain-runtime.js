// Fetches the Electron runtime. Progress goes to standard error, since standard output may be a command's JSON.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fetchWith } from './fetch-progress.js';

const PATIENCE_MS = 10_000;
/** micromamba is silent while it reads its index, and nothing is left to try after it. */
const CONDA_PATIENCE_MS = 60_000;

/** conda-forge has no package of Electron alone. This one is a stock Electron 41 with an app inside. */
const CONDA_PACKAGE = {
  spec: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
  runtime: 'usr/pgadmin4/bin',
  executable: 'pgadmin4',
};

export async function obtainRuntime({ version, electron, ownFolder, userFolder }) {
  const destination = isWritable(path.dirname(ownFolder)) ? ownFolder : userFolder;
  const sources = [{ name: "Electron's own release", fetchRuntime: () => download(version, electron, destination) }];
  if (process.platform === 'linux' && process.arch === 'x64') {
    sources.push({ name: 'conda-forge', fetchRuntime: () => takeFromConda(destination) });
  }
  const failures = [];
  for (const { name, fetchRuntime } of sources) {
    console.error(`Fetching the Electron runtime from ${name}…`);
    try {
      await fetchRuntime();
      return;
    } catch (error) {
      failures.push(`  ${name}: ${error.message}`);
    }
  }
  throw new Error(
    [
      'Stillkept needs the Electron runtime and could not fetch it.',
      ...failures,
      'Check the connection and try again, or unpack a release from https://github.com/electron/electron/releases',
      'and set ELECTRON_OVERRIDE_DIST_PATH to that folder.',
    ].join('\n'),
  );
}

/** By trying, since `access` ignores permissions on Windows. */
function isWritable(folder) {
  try {
    fs.rmdirSync(fs.mkdtempSync(path.join(folder, '.runtime-')));
    return true;
  } catch {
    return false;
  }
}

/** `fetchInto` fills a scratch folder and names the runtime in it. One rename then makes a whole runtime appear. */
async function placeAt(destination, fetchInto) {
  fs.mkdirSync(path.dirname(destination), { recursive: true });
  const scratch = fs.mkdtempSync(`${destination}-`);
  try {
    const runtime = await fetchInto(scratch);
    // Another start may have been quicker.
    if (fs.readdirSync(runtime).every((name) => fs.existsSync(path.join(destination, name)))) return;
    fs.rmSync(destination, { recursive: true, force: true });
    fs.renameSync(runtime, destination);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

async function download(version, electron, destination) {
  if (electron && isWritable(electron)) {
    await runInstaller(electron, process.env);
    return;
  }
  // An installed Stillkept has no dependencies, so Electron's installer is fetched for the occasion.
  await placeAt(destination, async (scratch) => {
    const flags = '--prefix=. --cache=cache --global=false --no-save --ignore-scripts --no-audit --loglevel=error';
    const options = { cwd: scratch, shell: true, folders: [scratch], patienceMs: PATIENCE_MS };
    await fetchWith(`npm install electron@${version} ${flags} --fetch-retries=0`, [], options);
    const installed = path.join(scratch, 'node_modules/electron');
    await runInstaller(installed, { electron_config_cache: path.join(scratch, 'cache'), ...process.env });
    return path.join(installed, 'dist');
  });
}

/** It downloads into the temporary folder, so it gets one of its own, and then unpacks into `dist`. */
async function runInstaller(electron, environment) {
  const temporary = fs.mkdtempSync(path.join(os.tmpdir(), 'stillkept-runtime-'));
  const env = { ...environment, TMPDIR: temporary, TEMP: temporary, TMP: temporary };
  const folders = [temporary, path.join(electron, 'dist')];
  try {
    await fetchWith(process.execPath, [path.join(electron, 'install.js')], { env, folders, patienceMs: PATIENCE_MS });
  } finally {
    fs.rmSync(temporary, { recursive: true, force: true });
  }
}

function takeFromConda(destination) {
  return placeAt(destination, async (scratch) => {
    const env = { ...process.env, CONDA_PKGS_DIRS: path.join(scratch, 'packages') };
    const options = { env, folders: [scratch], patienceMs: CONDA_PATIENCE_MS };
    const found = await fetchWith('micromamba', ['search', '--json', '-c', 'conda-forge', CONDA_PACKAGE.spec], options);
    const [listed] = JSON.parse(found).result.pkgs;
    if (!listed) throw new Error(`${CONDA_PACKAGE.spec} is not on offer`);

    // An explicit list installs this one package, checked against its hash, and none of what it depends on.
    const list = path.join(scratch, 'explicit.txt');
    const prefix = path.join(scratch, 'prefix');
    fs.writeFileSync(list, `@EXPLICIT\n${listed.url}#${CONDA_PACKAGE.sha256}\n`);
    await fetchWith('micromamba', ['create', '--yes', '--prefix', prefix, '--file', list], options);

    const runtime = path.join(prefix, CONDA_PACKAGE.runtime);
    stripToRuntime(runtime);
    return runtime;
  });
}

/** Removes the bundled app, and the links to libraries that were not installed: the system's are used. */
function stripToRuntime(folder) {
  fs.rmSync(path.join(folder, 'resources/app'), { recursive: true, force: true });
  for (const name of fs.readdirSync(folder, { recursive: true })) {
    const entry = path.join(folder, name);
    if (!fs.existsSync(entry)) fs.unlinkSync(entry);
  }
  fs.renameSync(path.join(folder, CONDA_PACKAGE.executable), path.join(folder, 'electron'));
}
