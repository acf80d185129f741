import { execFileSync, spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { end } from './processes.ts';

/** The demo and the benchmark run on Electron, which does not start outside its own folder. */
function standaloneNode() {
  if (!process.versions.electron) return process.execPath;
  return execFileSync('node', ['--print', 'process.execPath'], { encoding: 'utf8' }).trim();
}

/** Stands in for the Claude desktop app: a copy of Node, which waits for input. macOS would kill a copy of its shell. */
export class ClaudeDesktop {
  readonly executable: string;
  #child: ChildProcess | undefined;

  constructor(folder: string) {
    this.executable = path.join(folder, process.platform === 'win32' ? 'claude-desktop.exe' : 'claude-desktop');
  }

  async open() {
    if (!fs.existsSync(this.executable)) {
      fs.mkdirSync(path.dirname(this.executable), { recursive: true });
      fs.copyFileSync(standaloneNode(), this.executable, fs.constants.COPYFILE_FICLONE);
    }
    this.#child = spawn(this.executable, { stdio: ['pipe', 'ignore', 'ignore'] });
    await once(this.#child, 'spawn');
  }

  async close() {
    if (this.#child) await end(this.#child);
  }
}
