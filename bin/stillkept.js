#!/usr/bin/env node
// Starts the tray app, or with arguments the command line. Both run on Electron, whose Node has SQLite built in.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import path from 'node:path';
import { appCommand, ensureRuntime, hasDisplay, nodeCommand, packageFolder } from './runtime.js';

const CLI = path.join(packageFolder, 'out/main/cli.js');

function chooseCommand(args) {
  if (args.length === 0 && hasDisplay()) return { ...appCommand(), stdio: 'inherit' };
  if (args.length === 0) console.error('There is no display, so Stillkept watches in this terminal. Ctrl+C stops it.');
  // The channel carries nothing: its closing tells the command that this process was killed.
  const stdio = ['inherit', 'inherit', 'inherit', 'ipc'];
  return { ...nodeCommand([CLI, ...(args.length > 0 ? args : ['watch'])]), stdio };
}

/** @returns {never} */
function fail(error) {
  console.error(error.message);
  process.exit(1);
}

if (!existsSync(CLI)) fail(new Error(`Stillkept is not built yet. Run "npm run build" in ${packageFolder}.`));

const runtime = await ensureRuntime().catch(fail);
const { args, env, stdio } = chooseCommand(process.argv.slice(2));
const child = spawn(runtime, args, { env, stdio });

for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) {
  // On Windows the console tells the child itself, and kill() would end it before it could finish.
  process.on(signal, () => process.platform === 'win32' || child.kill(signal));
}
child.on('error', (error) => fail(new Error(`The Electron runtime at ${runtime} did not start: ${error.message}`)));
child.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
