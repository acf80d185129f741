/** A process that does one job on the home in its environment, and kills itself just before its nth call to the disk. */
import fs from 'node:fs';
import path from 'node:path';
import { Engine, locksOf } from '../engine/engine.ts';
import { withEngine } from '../engine/one-shot.ts';
import { planUndo } from '../repair/planners/undo.ts';
import { inspectTarget } from '../repair/target.ts';
import { apply, finishInterrupted } from '../repair/writing/apply.ts';
import { thisMachine } from '../system/machine.ts';
import { intercepting, systemError } from './calls.ts';
import type { Call } from './calls.ts';
import { manyFilePlan } from './many-files.ts';

const [job = '', memory = '', n = ''] = process.argv.slice(2);
let callsLeft = Number(n);

function countDown(): void {
  if (--callsLeft === 0) process.kill(process.pid, 'SIGKILL');
}

/** The last file cannot be renamed into place, and the count starts there. */
let hasFailed = false;
function failLast({ name, args }: Call): void {
  if (hasFailed) return countDown();
  hasFailed = name === 'rename' && String(args[1]).endsWith('note.md');
  if (hasFailed) throw systemError('EIO');
}

function work(engine: Engine): unknown {
  if (job === 'finish') return intercepting(countDown, () => finishInterrupted(engine));
  const plan = job === 'undo' ? planUndo(engine, 1) : manyFilePlan(engine, memory);
  return intercepting(job === 'fail' ? failLast : countDown, () => apply(engine, plan));
}

/** Not doomed: adds its number as a line, as one of many that race. */
function append(engine: Engine): ReturnType<typeof manyFilePlan> {
  const target = inspectTarget(engine, path.join(memory, 'a.md'));
  const bytes = Buffer.concat([target.bytes ?? Buffer.alloc(0), Buffer.from(`- racer ${n}\n`)]);
  return { kind: 'restore', writes: [{ target, bytes }] };
}

const machine = thisMachine();
try {
  if (job === 'append') await withEngine(machine, (engine, session) => session.operate(() => append(engine)));
  else await locksOf(machine).work.during(() => work(new Engine(machine)));
} catch (error) {
  fs.writeSync(1, String(error));
}
