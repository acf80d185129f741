/** The built engine in a thread of this process, asked as the window asks it. */
import { EventEmitter, once } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { packageFolder } from '../../bin/runtime.js';
import type { FromEngine } from '../../src-main/engine/host.ts';
import type { Home } from '../../src-main/testing/home.ts';
import type { Caller, EngineMethodName } from '../../src-shared/api/methods.ts';

export interface BuiltEngine {
  readonly call: Caller<EngineMethodName>;
  /** Makes it scan, as it does on waking. */
  readonly scan: () => void;
}

export async function withBuiltEngine<Result>(
  home: Home,
  work: (engine: BuiltEngine) => Promise<Result>,
): Promise<Result> {
  // A thread has no home folder of its own.
  Object.assign(process.env, home.env);
  const resourceLimits = { maxYoungGenerationSizeMb: 4 };
  const worker = new Worker(path.join(packageFolder, 'out/main/engine-thread.js'), { resourceLimits });
  const heard = new EventEmitter();
  worker.on('error', (error) => heard.emit('error', error));
  worker.on('message', (message: FromEngine) => {
    if (message.type === 'reply') heard.emit(`reply ${message.ticket}`, message.reply);
    else if (message.type === 'events') for (const { event } of message.events) heard.emit(event);
    else heard.emit('error', new Error(message.cause));
  });
  let tickets = 0;
  const call: BuiltEngine['call'] = async (name, input) => {
    worker.postMessage({ type: 'call', ticket: ++tickets, name, input });
    const [reply] = await once(heard, `reply ${tickets}`);
    if ('error' in reply) throw new Error(reply.error);
    return reply.value;
  };
  await once(heard, 'ready');
  try {
    return await work({ call, scan: () => worker.postMessage({ type: 'power', event: 'resume' }) });
  } finally {
    worker.postMessage({ type: 'stop' });
    await once(worker, 'exit');
  }
}
