import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { packageFolder } from '../../bin/runtime.js';

/** A program ended with an error, and has already said why. */
export class ProgramFailed extends Error {
  constructor(program, exitCode) {
    super(`${program} ended with status ${exitCode}.`);
    this.exitCode = exitCode;
  }
}

export const SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'];

/** Runs a program in the package folder to its end. A signal is passed on, so that the program can tidy up. */
export async function run(program, args, options = {}) {
  const child = spawn(program, args, { cwd: packageFolder, stdio: 'inherit', ...options });
  const passOn = (signal) => process.platform === 'win32' || child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, passOn);
  try {
    const exitCode = await new Promise((resolve, reject) => child.on('error', reject).on('exit', resolve));
    if (exitCode !== 0) throw new ProgramFailed(program, exitCode ?? 1);
  } finally {
    for (const signal of SIGNALS) process.off(signal, passOn);
  }
}

/** The script behind an installed package's command. Unlike `node_modules/.bin`, it needs no shell on Windows. */
export function toolScript(packageName, command = packageName) {
  const folder = path.join(packageFolder, 'node_modules', packageName);
  const { bin } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  return path.join(folder, typeof bin === 'string' ? bin : bin[command]);
}

export function findOnPath(program) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return folders.map((folder) => path.resolve(folder, program)).find((file) => fs.existsSync(file));
}

export function isOnPath(program) {
  return findOnPath(program) !== undefined;
}
