import { spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { end } from './processes.ts';

/** Stands in for the Claude desktop app: a copy of the system's shell, which waits for input until it is ended. */
export class ClaudeDesktop {
  readonly executable: string;
  #child: ChildProcess | undefined;

  constructor(folder: string) {
    this.executable = path.join(folder, process.platform === 'win32' ? 'claude-desktop.exe' : 'claude-desktop');
  }

  async open() {
    if (!fs.existsSync(this.executable)) {
      fs.mkdirSync(path.dirname(this.executable), { recursive: true });
      fs.copyFileSync(process.env.ComSpec ?? '/bin/sh', this.executable);
    }
    this.#child = spawn(this.executable, { stdio: ['pipe', 'ignore', 'ignore'] });
    await once(this.#child, 'spawn');
  }

  async close() {
    if (this.#child) await end(this.#child);
  }
}
