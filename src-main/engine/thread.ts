/** The engine thread's entry: answers calls, and passes events out in batches. */

import path from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import type { Api, EngineEvent, EngineMethodName, Reply } from '../../src-shared/api/methods.ts';
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { Damage, mark } from '../history/faults.ts';
import { HISTORY_FILE } from '../history/schema.ts';
import { dataFolder } from '../system/data-folder.ts';
import { thisMachine } from '../system/machine.ts';
import { Refusal } from '../system/refusal.ts';
import { watchInThread } from '../watch/remote.ts';
import { apiOf, eventFor } from './api.ts';
import type { FromEngine, ThreadOptions, ToEngine } from './host.ts';
import { LiveEngine } from './live.ts';

const { isApp, exactText } = (workerData ?? {}) as ThreadOptions;
const post = (message: FromEngine): void => parentPort?.postMessage(message);

const events: EngineEvent[] = [];
function emit(event: EngineEvent): void {
  if (events.length === 0) queueMicrotask(() => post({ type: 'events', events: events.splice(0) }));
  events.push(eventFor(event, { exactText }));
}

const opened = Promise.withResolvers<{ live: LiveEngine; api: Api }>();
const onOpen = (live: LiveEngine): void => opened.resolve({ live, api: apiOf(live.api, { exactText }) });

async function answer(name: EngineMethodName, input: unknown): Promise<Reply> {
  const { live, api } = await opened.promise;
  try {
    const value = await api[name](input as never);
    live.publish();
    return { value };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

// A crash may come of damage that SQLite does not notice by itself.
process.on('uncaughtExceptionMonitor', () => mark(path.join(dataFolder(thisMachine()), HISTORY_FILE), 'suspect'));

const machine = { ...thisMachine(), isApp };
const started = LiveEngine.start(machine, watchInThread, emit, onOpen).catch((error: unknown) => {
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
