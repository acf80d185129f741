/** A process that opens a history file, and kills itself just before its nth call to SQLite or the disk. */
import fs from 'node:fs';
import { DatabaseSync, StatementSync } from 'node:sqlite';
import { Database } from '../history/database.ts';

const [file = '', n = ''] = process.argv.slice(2);
let callsLeft = Number(n);

function countCallsTo(owner: object, method: string): void {
  const methods = owner as Record<string, (...args: unknown[]) => unknown>;
  const original = methods[method];
  methods[method] = function (...args) {
    if (--callsLeft === 0) process.kill(process.pid, 'SIGKILL');
    return original?.apply(this, args);
  };
}

countCallsTo(DatabaseSync.prototype, 'exec');
countCallsTo(StatementSync.prototype, 'run');
countCallsTo(StatementSync.prototype, 'get');
countCallsTo(fs, 'rmSync');
new Database(file).close();
