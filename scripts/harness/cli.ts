import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { packageFolder } from '../../bin/runtime.js';
import type { Env } from './processes.ts';

const BIN = path.join(packageFolder, 'bin/stillkept.js');

/** The `stillkept` command, started as a user starts it. */
export class Cli {
  readonly #env: Env;

  constructor(env: Env) {
    this.#env = env;
  }

  start(...args: string[]) {
    return spawn(process.execPath, [BIN, ...args], { env: this.#env, stdio: ['ignore', 'pipe', 'pipe'] });
  }

  async run(...args: string[]) {
    const child = this.start(...args);
    const [[code], stdout, stderr] = await Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
    return { code, stdout, stderr };
  }

  /** With this text on standard input. Throws if the command fails. */
  pipe(input: string, ...args: string[]): void {
    execFileSync(process.execPath, [BIN, ...args], { env: this.#env, input, stdio: 'pipe' });
  }

  async json(...args: string[]) {
    const { code, stdout, stderr } = await this.run(...args, '--json');
    if (code !== 0) throw new Error(`stillkept ${args.join(' ')} failed: ${stderr}`);
    return JSON.parse(stdout);
  }
}
