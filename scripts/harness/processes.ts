import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

export type Env = Record<string, string | undefined>;

export function isRunning(child: ChildProcess) {
  return child.exitCode === null && child.signalCode === null;
}

export async function end(child: ChildProcess) {
  if (!isRunning(child)) return;
  child.kill();
  await once(child, 'exit');
}

/** Resolves whether `holds` came true in time. For code outside a test, which has `expect.poll`. */
export async function comesTrue(holds: () => boolean | Promise<boolean>, withinMs = 20_000) {
  for (const deadline = Date.now() + withinMs; Date.now() < deadline; await sleep(100)) {
    if (await holds()) return true;
  }
  return false;
}

export async function waitUntil(what: string, holds: () => boolean | Promise<boolean>) {
  if (!(await comesTrue(holds))) throw new Error(`Gave up waiting until ${what}.`);
}
