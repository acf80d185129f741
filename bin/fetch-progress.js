// Runs a program that downloads something. The installers show no progress of their own in time, and wait minutes on a
// dead connection, so both are told from how much has arrived in their folders.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const LOOK_EVERY_MS = 500;
/** Where lines cannot be overwritten, as in a log. */
const LINE_EVERY_MS = 3000;

/**
 * Resolves to the program's output. It is ended once `folders` have not changed for `patienceMs`.
 * `options` are otherwise those of `spawn`.
 */
export function fetchWith(program, args, { folders, patienceMs, show = progressLine(), ...options }) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
    }

    let bytes = sizeOf(folders);
    let changedAt = performance.now();
    let hasStalled = false;
    const timer = setInterval(() => {
      const now = sizeOf(folders);
      if (now !== bytes) changedAt = performance.now();
      bytes = now;
      show(bytes);
      if (performance.now() - changedAt < patienceMs) return;
      hasStalled = true;
      child.kill();
      // Its own children may hold the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
    }, LOOK_EVERY_MS);

    const finish = (cause) => {
      clearInterval(timer);
      show(null);
      if (cause) reject(new Error(cause));
      else resolve(output.stdout);
    };
    child.on('error', (error) => finish(error.code === 'ENOENT' ? `${program} is not installed` : error.message));
    child.on('close', (status) => {
      if (hasStalled) finish(`nothing arrived for ${patienceMs / 1000} s`);
      else finish(status === 0 ? null : output.stderr.trim().split('\n')[0] || `${program} failed`);
    });
  });
}

/** A function that takes the bytes so far, and null at the end. */
function progressLine() {
  const { stderr } = process;
  let writtenAt = performance.now();
  return (bytes) => {
    const text =
      bytes === null ? '' : `  ${bytes < 1e5 ? 'waiting for an answer' : `${(bytes / 1e6).toFixed(1)} MB so far`}`;
    if (stderr.isTTY) {
      stderr.cursorTo(0);
      stderr.clearLine(0);
      stderr.write(text);
    } else if (text && performance.now() - writtenAt >= LINE_EVERY_MS) {
      writtenAt = performance.now();
      stderr.write(`${text}\n`);
    }
  };
}

function sizeOf(entries) {
  let bytes = 0;
  for (const entry of entries) {
    try {
      const stats = fs.lstatSync(entry);
      bytes += stats.isDirectory() ? sizeOf(fs.readdirSync(entry).map((name) => path.join(entry, name))) : stats.size;
    } catch {
      // The installer has not made it yet, or has just moved it.
    }
  }
  return bytes;
}
