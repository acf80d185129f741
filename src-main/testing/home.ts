/** A throw-away home folder, with builders that write what Claude Code and Cowork write. */

import { execFileSync } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { projectKey } from '../claude/project-key.ts';
import type { Machine } from '../system/machine.ts';
import { TestSession } from './session.ts';

export function text(...lines: (string | readonly string[])[]): string {
  return lines.flat().join('\n') + '\n';
}

export interface TestProject {
  readonly folder: string;
  readonly memory: string;
  readonly index: string;
  readonly transcript: string;
}

export interface TestTask {
  readonly id: string;
  readonly copy: string;
  /** The task runs, and puts its copy over the shared file. */
  writeBack(): void;
}

export class Home {
  /** Only `native` spells out a short Windows name such as `RUNNER~1`. */
  readonly root = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'stillkept-test-')));
  readonly path = path.join(this.root, 'home');
  readonly data = path.join(this.root, 'data');
  readonly claude = path.join(this.path, '.claude');
  readonly desktop = path.join(this.path, 'Claude');
  readonly account = path.join(this.desktop, 'local-agent-mode-sessions', randomUUID(), randomUUID());
  readonly shared = path.join(this.account, 'memory', 'CLAUDE.md');
  /** Every variable that leads to Claude's folders, on any system, leads in here. */
  readonly env: Record<string, string> = {
    HOME: this.path,
    USERPROFILE: this.path,
    APPDATA: path.join(this.path, 'AppData', 'Roaming'),
    LOCALAPPDATA: path.join(this.path, 'AppData', 'Local'),
    CLAUDE_USER_DATA_DIR: this.desktop,
    STILLKEPT_HOME: this.data,
    STILLKEPT_DESKTOP_EXE: path.join(this.root, 'claude-desktop'),
  };

  constructor() {
    fs.mkdirSync(this.path);
  }

  machine(now: () => number = Date.now): Machine {
    return { platform: process.platform, home: this.path, env: this.env, now };
  }

  write(file: string, content: string | Uint8Array): void {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }

  /** Through a temporary file, as Claude Code does. */
  writeAsClaude(file: string, content: string | Uint8Array): void {
    const temporary = `${file}.tmp.${process.pid}.${randomBytes(6).toString('hex')}`;
    this.write(temporary, content);
    fs.renameSync(temporary, file);
  }

  /** With the original's old mtime, as a sync tool does. */
  writeAsSyncTool(file: string, content: string | Uint8Array): void {
    const lastWeek = new Date(Date.now() - 7 * 86_400_000);
    const temporary = `${file}.part`;
    this.write(temporary, content);
    fs.utimesSync(temporary, lastWeek, lastWeek);
    fs.renameSync(temporary, file);
  }

  read(file: string): string {
    return fs.readFileSync(file, 'utf8');
  }

  project(name: string): TestProject {
    const folder = path.join(this.path, 'code', name);
    const state = path.join(this.claude, 'projects', projectKey(folder));
    const sessionId = randomUUID();
    const transcript = path.join(state, `${sessionId}.jsonl`);
    fs.mkdirSync(folder, { recursive: true });
    this.write(transcript, text(JSON.stringify({ type: 'user', sessionId, cwd: folder })));
    return { folder, transcript, memory: path.join(state, 'memory'), index: path.join(state, 'memory', 'MEMORY.md') };
  }

  session(folder: string): TestSession {
    const id = randomUUID();
    const transcript = path.join(this.claude, 'projects', projectKey(folder), `${id}.jsonl`);
    return new TestSession(id, transcript, folder, (file, content) => this.writeAsClaude(file, content));
  }

  task(title: string, content: string, fields: Record<string, unknown> = {}): TestTask {
    const id = `local_${randomUUID()}`;
    const copy = path.join(this.account, id, '.claude', 'CLAUDE.md');
    const createdAt = Date.now() - 10 * 86_400_000;
    const record = { sessionId: id, title, createdAt, lastActivityAt: createdAt, ...fields };
    const save = (change: object): void =>
      this.write(path.join(this.account, `${id}.json`), JSON.stringify({ ...record, ...change }));
    save({});
    this.write(copy, content);
    const writeBack = (): void => {
      save({ lastActivityAt: Date.now() });
      this.write(this.shared, fs.readFileSync(copy));
    };
    return { id, copy, writeBack };
  }

  git(folder: string, ...args: string[]): string {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
    // Git for Windows is installed with settings that change line ends.
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', ...this.env };
    return execFileSync('git', [...identity, ...args], { cwd: folder, env, stdio: 'pipe' }).toString();
  }

  remove(): void {
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }
}
