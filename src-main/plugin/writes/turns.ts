/**
 * Writers take turns on one file, across processes. Each leaves an empty ticket of its own in one folder, and has the
 * turn if it then finds no other that counts. No name is used twice, so anybody may remove a ticket that has run out.
 */
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { dataFolder } from '../../system/data-folder.ts';
import { codeOf, realPathOf, shortHash, statOrNull } from '../../system/files.ts';
import type { Machine } from '../../system/machine.ts';

export interface TurnTimes {
  /** A write takes milliseconds. A turn that lasts this long is waiting at a permission prompt. */
  readonly turnMs: number;
  /** Longer than a turn, and shorter than a hook may take. */
  readonly waitMs: number;
}

const TIMES: TurnTimes = { turnMs: 3000, waitMs: 6500 };
const LONGEST_PAUSE_MS = 12;

export class Turns {
  readonly #folder: string;
  readonly #times: TurnTimes;
  readonly #host = hostOfProcesses();
  /** A writer makes one write at a time. */
  readonly #tickets = new Map<string, string>();

  constructor(machine: Machine, times = TIMES) {
    this.#folder = path.join(dataFolder(machine), 'turns');
    this.#times = times;
  }

  /** False if the wait ran out or no ticket can be left, and the writer goes ahead without a turn. */
  async take(writer: string, file: string, signal?: AbortSignal): Promise<boolean> {
    this.release(writer);
    // Most disks ignore case and how an accent is composed. Where one does not, two files merely share their turns.
    const key = shortHash(realPathOf(file).normalize().toLowerCase());
    const end = performance.now() + this.#times.waitMs;
    try {
      fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      while (performance.now() < end && !signal?.aborted) {
        if (this.#tryTake(writer, key)) return true;
        // Two who came at once both step back, and must not come at once again.
        await sleep(1 + Math.random() * LONGEST_PAUSE_MS);
      }
    } catch {
      this.release(writer);
    }
    return false;
  }

  release(writer: string): void {
    const ticket = this.#tickets.get(writer);
    this.#tickets.delete(writer);
    if (ticket) this.#remove(ticket);
  }

  #tryTake(writer: string, key: string): boolean {
    if (this.#ticketsFor(key).length > 0) return false;
    this.release(writer);
    const ticket = [key, this.#host, process.pid, Date.now(), randomUUID()].join('.');
    fs.writeFileSync(path.join(this.#folder, ticket), '');
    this.#tickets.set(writer, ticket);
    if (this.#ticketsFor(key).every((each) => each === ticket)) return true;
    this.release(writer);
    return false;
  }

  /** Clears away, for any file, the tickets that no longer count. */
  #ticketsFor(key: string): string[] {
    const tickets: string[] = [];
    for (const ticket of fs.readdirSync(this.#folder)) {
      const [file, host, pid, time] = ticket.split('.');
      const isFresh = Math.abs(Date.now() - Number(time)) < this.#times.turnMs;
      const hasDied = host === this.#host && !isRunning(Number(pid));
      if (!isFresh || hasDied) this.#remove(ticket);
      else if (file === key) tickets.push(ticket);
    }
    return tickets;
  }

  #remove(ticket: string): void {
    try {
      fs.unlinkSync(path.join(this.#folder, ticket));
    } catch {
      // Another process was first, or Windows has it open. It runs out by itself.
    }
  }
}

/** A process id means nothing in another container or sandbox, which may share the data folder. */
function hostOfProcesses(): string {
  return shortHash(`${os.hostname()} ${statOrNull('/proc/self/ns/pid')?.ino}`);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
