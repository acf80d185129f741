import fs from 'node:fs';
import path from 'node:path';
import { packageFolder } from '../../bin/runtime.js';
import { run } from './run.js';

const INSTALL_FLAGS = [
  '--no-save --include=dev --no-audit --no-fund --loglevel=error',
  // No package needs a script, and our own `prepare` would come back here.
  '--ignore-scripts',
  // The npm command that runs `prepare` hands its own options down.
  '--global=false --location=project --prefix=. --dry-run=false',
];

function packagesIn(lockFile) {
  const file = path.join(packageFolder, lockFile);
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')).packages : {};
}

function isUpToDate() {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(([folder, wanted]) => {
    if (folder === '') return true;
    // Optional packages are mostly binaries for other systems.
    return folder in installed ? installed[folder].version === wanted.version : wanted.optional;
  });
}

export async function ensureDependencies() {
  if (isUpToDate()) return;
  console.error('Installing npm packages…');
  await run(`npm install ${INSTALL_FLAGS.join(' ')}`, [], { shell: true });
}
