/** A process under measurement, which reports in lines of JSON. */
import { spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { appCommand, findRuntime, nodeCommand, packageFolder } from '../../bin/runtime.js';
import { end } from '../harness/processes.ts';
import type { Env } from '../harness/processes.ts';

const PATIENCE_MS = 180_000;
const BASELINES = path.join(import.meta.dirname, 'baselines');

export interface Said {
  readonly event: string;
  /** When the line arrived, by `performance.now()`. */
  readonly heardAt: number;
  readonly [field: string]: unknown;
}

export class Program {
  static readonly #running = new Set<Program>();
  readonly said: Said[] = [];
  readonly exited: Promise<unknown>;
  /** From the spawn to its `ready` line. */
  readyMs = NaN;
  readonly #child: ChildProcess;
  readonly #lines = new EventEmitter();
  readonly #startedAt = performance.now();

  static command(env: Env, ...args: string[]): Program {
    return new Program(nodeCommand([path.join(packageFolder, 'out/main/cli.js'), ...args, '--json'], env));
  }

  static watch(env: Env): Promise<Program> {
    return Program.command(env, 'watch').#ready();
  }

  static script(name: string, env: Env, ...args: string[]): Program {
    return new Program(nodeCommand([path.resolve(import.meta.dirname, name), ...args], env));
  }

  static baseline(name: string, env: Env, ...args: string[]): Promise<Program> {
    return Program.script(path.join(BASELINES, name), env, ...args).#ready();
  }

  /** Stillkept or the bare app, with the same stopwatch in either. It resolves when the first window has closed. */
  static async app(which: 'stillkept' | 'bare', environment: Env): Promise<Program> {
    const { args, env } = appCommand(environment, which === 'bare' ? path.join(BASELINES, 'tray-app.js') : undefined);
    const app = new Program({ args: ['-r', path.join(import.meta.dirname, 'stopwatch.cjs'), ...args], env }, 'ignore');
    await app.next('closed');
    return app;
  }

  static async stopAll(): Promise<void> {
    await Promise.all(Array.from(Program.#running, (program) => program.stop()));
  }

  private constructor({ args, env }: { args: string[]; env: Env }, errors: 'inherit' | 'ignore' = 'inherit') {
    const child = (this.#child = spawn(findRuntime(), args, { env, stdio: ['ignore', 'pipe', errors] }));
    Program.#running.add(this);
    this.exited = once(child, 'exit').then(() => Program.#running.delete(this));
    createInterface(child.stdout).on('line', (line) => {
      if (!line.startsWith('{')) return;
      const said = { ...JSON.parse(line), heardAt: performance.now() };
      this.said.push(said);
      this.#lines.emit('said', said);
    });
  }

  get pid(): number {
    return this.#child.pid ?? NaN;
  }

  /** The next such event with these fields. */
  next(event: string, fields: Record<string, unknown> = {}): Promise<Said> {
    const wanted = Object.entries({ event, ...fields });
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(new Error(`Gave up waiting for “${event}” with ${JSON.stringify(fields)}.`));
      const timer = setTimeout(giveUp, PATIENCE_MS).unref();
      const hear = (said: Said): void => {
        if (!wanted.every(([name, value]) => said[name] === value)) return;
        clearTimeout(timer);
        this.#lines.off('said', hear);
        resolve(said);
      };
      this.#lines.on('said', hear);
    });
  }

  stop(): Promise<void> {
    return end(this.#child);
  }

  async #ready(): Promise<Program> {
    this.readyMs = (await this.next('ready')).heardAt - this.#startedAt;
    return this;
  }
}
