/** The engine's end of the watching thread, which does nothing else so that no search or diff costs a version. */
import { Worker } from 'node:worker_threads';
import type { Anchor } from '../claude/layout.ts';
import type { Report } from './report-queue.ts';
import type { Watch, WatcherOptions } from './watcher.ts';

export type Request =
  | { readonly method: 'scan'; readonly anchors: readonly Anchor[] }
  | { readonly method: 'look'; readonly files: readonly string[] }
  | { readonly method: 'stored'; readonly bytes: number }
  | { readonly method: 'stop' };

export type ToWatcher = Request & { readonly ticket?: number };
export type FromWatcher = { readonly report: Report } | { readonly done: number };

/** An error in the thread is left unhandled on purpose: it ends the engine, which is then started afresh. */
export function watchInThread({ known, report }: Pick<WatcherOptions, 'known' | 'report'>): Watch {
  const worker = new Worker(new URL('./watch-thread.js', import.meta.url), {
    workerData: [...known],
    resourceLimits: { maxYoungGenerationSizeMb: 2 },
  });
  const waiting = new Map<number, () => void>();
  let nextTicket = 0;
  worker.on('message', (message: FromWatcher) => {
    if ('report' in message) return report(message.report);
    waiting.get(message.done)?.();
    waiting.delete(message.done);
  });
  const post = (message: ToWatcher): void => worker.postMessage(message);
  const ask = (request: Request): Promise<void> =>
    new Promise((resolve) => {
      waiting.set(++nextTicket, resolve);
      post({ ...request, ticket: nextTicket });
    });
  return {
    scan: (anchors) => ask({ method: 'scan', anchors }),
    look: (files) => ask({ method: 'look', files }),
    stored: (bytes) => post({ method: 'stored', bytes }),
    stop: async () => {
      await ask({ method: 'stop' });
      await worker.terminate();
    },
  };
}
