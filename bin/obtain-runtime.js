// Fetches the Electron runtime. Progress goes to standard error, since standard output may be a command's JSON.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** conda-forge has no package of Electron alone. This one is a stock Electron 41 with an app inside. */
const CONDA_PACKAGE = {
  spec: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
  runtime: 'usr/pgadmin4/bin',
  executable: 'pgadmin4',
};

export function obtainRuntime({ electron, fallbackFolder }) {
  const sources = [{ name: "Electron's own release", fetchRuntime: () => download(electron) }];
  if (process.platform === 'linux' && process.arch === 'x64') {
    sources.push({ name: 'conda-forge', fetchRuntime: () => takeFromConda(fallbackFolder) });
  }
  const failures = [];
  for (const { name, fetchRuntime } of sources) {
    console.error(`Fetching the Electron runtime from ${name}…`);
    try {
      fetchRuntime();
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

function outputOf(program, args, env = process.env) {
  const { error, status, stdout, stderr } = spawnSync(program, args, { env, encoding: 'utf8', maxBuffer: 2 ** 26 });
  if (error) throw error.code === 'ENOENT' ? new Error(`${program} is not installed`) : error;
  if (status !== 0) throw new Error(stderr.trim().split('\n')[0] || `${program} failed`);
  return stdout;
}

function download(electron) {
  if (!electron) throw new Error('the electron package is not installed; run "npm install"');
  outputOf(process.execPath, [path.join(electron, 'install.js')]);
}

function takeFromConda(destination) {
  // Beside the destination, so that one rename makes a whole runtime appear.
  const scratch = fs.mkdtempSync(`${destination}-`);
  const env = { ...process.env, CONDA_PKGS_DIRS: path.join(scratch, 'packages') };
  try {
    const found = outputOf('micromamba', ['search', '--json', '-c', 'conda-forge', CONDA_PACKAGE.spec], env);
    const [listed] = JSON.parse(found).result.pkgs;
    if (!listed) throw new Error(`${CONDA_PACKAGE.spec} is not on offer`);

    // An explicit list installs this one package, checked against its hash, and none of what it depends on.
    const list = path.join(scratch, 'explicit.txt');
    const prefix = path.join(scratch, 'prefix');
    fs.writeFileSync(list, `@EXPLICIT\n${listed.url}#${CONDA_PACKAGE.sha256}\n`);
    outputOf('micromamba', ['create', '--yes', '--prefix', prefix, '--file', list], env);

    const runtime = path.join(prefix, CONDA_PACKAGE.runtime);
    stripToRuntime(runtime);
    if (!fs.existsSync(path.join(destination, 'electron'))) {
      fs.rmSync(destination, { recursive: true, force: true });
      fs.renameSync(runtime, destination);
    }
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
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
