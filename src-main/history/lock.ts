/** A lock between processes that frees itself after `kill -9`: an exclusive transaction on an empty SQLite file. */
import fs from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../system/refusal.ts';
import { createPrivately } from './database.ts';
import { BUSY, faultOf, NOT_A_DATABASE, resultCodeOf } from './faults.ts';

const RETRY_MS = 15;
const LONGEST_WAIT_MS = 120_000;

export class Lock {
  readonly #file: string;
  #holder: DatabaseSync | null = null;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(file: string) {
    this.#file = file;
  }

  tryTake(): boolean {
    createPrivately(this.#file);
    let holder: DatabaseSync | undefined;
    try {
      holder = new DatabaseSync(this.#file);
      holder.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
      this.#holder = holder;
      return true;
    } catch (error) {
      holder?.close();
      if (resultCodeOf(error) === BUSY) return false;
      if (resultCodeOf(error) !== NOT_A_DATABASE) throw faultOf(error, this.#file);
      // The file is meant to be empty, so nothing is lost by emptying it.
      fs.truncateSync(this.#file);
      return this.tryTake();
    }
  }

  release(): void {
    this.#holder?.close();
    this.#holder = null;
  }

  /** Waits for its turn without blocking the thread. */
  during<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const turn = this.#queue.then(async () => {
      for (const deadline = performance.now() + LONGEST_WAIT_MS; !this.tryTake(); await sleep(RETRY_MS)) {
        if (performance.now() > deadline)
          throw new Refusal('Another Stillkept is busy. Try again when it has finished.');
      }
      try {
        return await work();
      } finally {
        this.release();
      }
    });
    this.#queue = turn.catch(() => undefined);
    return turn;
  }
}
