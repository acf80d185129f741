/** A lock between processes that frees itself after `kill -9`: an exclusive transaction on an empty SQLite file. */
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../system/refusal.ts';
import { prepareForWriting } from './connection.ts';
import { BUSY, faultOf, NOT_A_DATABASE, resultCodeOf, StorageFault } from './faults.ts';

const RETRY_MS = 15;
const DISK_RETRY_MS = 250;
const NOTICEABLE_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 120_000;

export class LockTimeout extends Refusal {}

export class Lock {
  readonly #file: string;
  readonly #onWait: (() => void) | undefined;
  #holder: DatabaseSync | null = null;
  #retry: NodeJS.Timeout | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** `onWait` is called once for each turn that has waited about a second. */
  constructor(file: string, onWait?: () => void) {
    this.#file = file;
    this.#onWait = onWait;
  }

  /** On a disk that takes no writes there is nothing to keep apart, so the lock is granted, and taken when it can be. */
  tryTake(): boolean {
    let holder: DatabaseSync | undefined;
    try {
      prepareForWriting(this.#file);
      holder = new DatabaseSync(this.#file);
      holder.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
      this.#holder = holder;
      return true;
    } catch (error) {
      holder?.close();
      if (error instanceof StorageFault && !this.#mayWriteBeside()) {
        this.#takeLater();
        return true;
      }
      if (resultCodeOf(error) === BUSY) return false;
      if (resultCodeOf(error) !== NOT_A_DATABASE) throw faultOf(error, this.#file);
      // The file is meant to be empty, so nothing is lost by emptying it.
      fs.truncateSync(this.#file);
      return this.tryTake();
    }
  }

  release(): void {
    clearTimeout(this.#retry);
    this.#holder?.close();
    this.#holder = null;
  }

  /** Waits for its turn without blocking the thread. */
  during<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const turn = this.#queue.then(async () => {
      await this.#take();
      try {
        return await work();
      } finally {
        this.release();
      }
    });
    this.#queue = turn.catch(() => undefined);
    return turn;
  }

  #takeLater(): void {
    const retry = (): void => {
      try {
        if (!this.tryTake()) this.#takeLater();
      } catch {
        // Nobody waits for this attempt, and the next one may find the disk mended.
        this.#takeLater();
      }
    };
    clearTimeout(this.#retry);
    this.#retry = setTimeout(retry, DISK_RETRY_MS).unref();
  }

  /** A lock file that only its own mode keeps shut is a fault to report: the history beside it can be written. */
  #mayWriteBeside(): boolean {
    if (!fs.existsSync(this.#file)) return false;
    try {
      fs.accessSync(path.dirname(this.#file), fs.constants.W_OK);
      return true;
    } catch {
      return false;
    }
  }

  async #take(): Promise<void> {
    const start = performance.now();
    let hasTold = false;
    while (!this.tryTake()) {
      const waited = performance.now() - start;
      if (waited > LONGEST_WAIT_MS) throw new LockTimeout('Another Stillkept is busy. Try again when it has finished.');
      if (waited > NOTICEABLE_WAIT_MS && !hasTold) {
        hasTold = true;
        this.#onWait?.();
      }
      await sleep(RETRY_MS);
    }
  }
}
