/** The engine thread's entry: checks each call against the method table, and passes events out in batches. */

import path from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { prettifyError } from 'zod/mini';
import { engineMethods } from '../../src-shared/api/methods.ts';
import type { EngineEvent, EngineMethodName, Reply } from '../../src-shared/api/methods.ts';
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { Damage, mark } from '../history/faults.ts';
import { HISTORY_FILE } from '../history/history.ts';
import { dataFolder } from '../system/data-folder.ts';
import { thisMachine } from '../system/machine.ts';
import { Refusal } from '../system/refusal.ts';
import { watchInThread } from '../watch/remote.ts';
import type { FromEngine, ToEngine } from './host.ts';
import { LiveEngine } from './live.ts';
import { masked } from './masked.ts';

const post = (message: FromEngine): void => parentPort?.postMessage(message);

const events: EngineEvent[] = [];
function emit(event: EngineEvent): void {
  if (events.push(event) === 1) queueMicrotask(() => post({ type: 'events', events: events.splice(0) }));
}

const opened = Promise.withResolvers<LiveEngine>();

async function answer(name: EngineMethodName, input: unknown): Promise<Reply> {
  const parsed = engineMethods[name].input.safeParse(input);
  if (!parsed.success) return { error: `Wrong input for ${name}: ${prettifyError(parsed.error)}` };
  const live = await opened.promise;
  try {
    const value = await live.api[name](parsed.data as never);
    live.publish();
    return { value: masked(value) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

// A crash may come of damage that SQLite does not notice by itself.
process.on('uncaughtExceptionMonitor', () => mark(path.join(dataFolder(thisMachine()), HISTORY_FILE), 'suspect'));

const machine = { ...thisMachine(), ...(workerData as { isApp?: boolean }) };
const started = LiveEngine.start(machine, watchInThread, emit, opened.resolve).catch((error: unknown) => {
  if (!(error instanceof Refusal) || error instanceof Damage) throw error;
  post({ type: 'refused', cause: error.message });
  return process.exit();
});

async function serve(message: ToEngine): Promise<void> {
  if (message.type === 'call') {
    post({ type: 'reply', ticket: message.ticket, reply: await answer(message.name, message.input) });
  } else if (message.type === 'power') (await started).power(message.event);
  else {
    await (await started).stop();
    process.exit();
  }
}

parentPort?.on('message', (message: ToEngine) => void serve(message));
