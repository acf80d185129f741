/** Steps in before each call that reaches the disk, so that a test can fail it, or die there. */
import fs from 'node:fs';
import { DatabaseSync } from 'node:sqlite';

const CHANGING = ['mkdir', 'writeFile', 'fchown', 'fchmod', 'fsync', 'utimes', 'rename', 'unlink', 'rm', 'rmdir'];

export interface Call {
  /** As `fs` has it, without `Sync`; `create` for opening a new file, and `commit` for the database. */
  readonly name: string;
  readonly args: readonly unknown[];
}

type Method = (this: unknown, ...args: unknown[]) => unknown;

/** Runs `work`, which must be synchronous. What `before` itself does is not counted. */
export function intercepting<Result>(before: (call: Call) => void, work: () => Result): Result {
  const stop = intercept(before);
  try {
    return work();
  } finally {
    stop();
  }
}

/** Until the function that it returns is called. */
export function intercept(before: (call: Call) => void): () => void {
  const restorers: (() => void)[] = [];
  let isInside = false;
  const wrap = (owner: object, method: string, nameOf: (args: unknown[]) => string | null): void => {
    const methods = owner as Record<string, Method>;
    const original = methods[method] as Method;
    restorers.push(() => (methods[method] = original));
    methods[method] = function (...args) {
      const name = nameOf(args);
      if (isInside || !name) return original.apply(this, args);
      isInside = true;
      try {
        before({ name, args });
        return original.apply(this, args);
      } finally {
        isInside = false;
      }
    };
  };
  for (const name of CHANGING) wrap(fs, `${name}Sync`, () => name);
  wrap(fs, 'openSync', ([, flags]) => (flags === 'wx' ? 'create' : null));
  wrap(DatabaseSync.prototype, 'exec', ([sql]) => (sql === 'COMMIT' ? 'commit' : null));
  return () => {
    for (const restore of restorers) restore();
  };
}

export function systemError(code: string): Error {
  return Object.assign(new Error(code), { code });
}
