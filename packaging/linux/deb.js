// Builds the deb with Debian's own tool. electron-builder's would need a download, a home page and an e-mail address.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { packageFolder } from '../../bin/runtime.js';
import { isOnPath } from '../../scripts/setup/run.js';
import { TO_LOAD, TO_NOTIFY } from '../../scripts/setup/system-packages.js';

const APP = 'opt/Stillkept';
const FILES = {
  'usr/share/applications/stillkept.desktop': 'packaging/linux/stillkept.desktop',
  'usr/share/icons/hicolor/512x512/apps/stillkept.png': 'assets/icon.png',
  'usr/share/doc/stillkept/copyright': 'LICENSE',
};

function outputOf(program, ...args) {
  return execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe' }).trim();
}

function layOut(root, appFolder) {
  fs.cpSync(appFolder, path.join(root, APP), { recursive: true, verbatimSymlinks: true });
  for (const [to, from] of Object.entries(FILES)) fs.cpSync(path.join(packageFolder, from), path.join(root, to));
  fs.mkdirSync(path.join(root, 'usr/bin'));
  fs.symlinkSync(`/${APP}/stillkept`, path.join(root, 'usr/bin/stillkept'));
  fs.mkdirSync(path.join(root, 'DEBIAN'));
  outputOf('chmod', '-R', 'u=rwX,go=rX', root);
  // Chromium's sandbox falls back on this helper where user namespaces are restricted, as on Ubuntu 24.04.
  fs.chmodSync(path.join(root, APP, 'chrome-sandbox'), 0o4755);
}

export function buildDeb(appFolder, output) {
  if (!isOnPath('dpkg-deb')) throw new Error('dpkg-deb is not installed');
  const { name, version, author, description } = JSON.parse(
    fs.readFileSync(path.join(packageFolder, 'package.json'), 'utf8'),
  );
  const architecture = outputOf('dpkg', '--print-architecture');
  const root = fs.mkdtempSync(path.join(output, 'deb-'));
  try {
    layOut(root, appFolder);
    const control = {
      Package: name,
      Version: version.replaceAll('-', '~'),
      Architecture: architecture,
      Maintainer: author,
      Section: 'utils',
      Priority: 'optional',
      'Installed-Size': Number.parseInt(outputOf('du', '-sk', root), 10),
      // A library that gained the t64 suffix still provides its old name.
      Depends: Object.keys({ ...TO_LOAD, ...TO_NOTIFY }).join(', '),
      Recommends: 'xdg-utils',
      Description: description,
    };
    const lines = Object.entries(control).map(([field, value]) => `${field}: ${value}\n`);
    fs.writeFileSync(path.join(root, 'DEBIAN/control'), lines.join(''));
    const file = path.join(output, `${name}-${version}-linux-${architecture}.deb`);
    outputOf('dpkg-deb', '--root-owner-group', '-Zxz', '-z1', '--build', root, file);
    return [file];
  } finally {
    fs.rmSync(root, { recursive: true, force: true });
  }
}
