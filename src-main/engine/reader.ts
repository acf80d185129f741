/** The engine for a caller that only reads. */
import type { Api, ReadMethodName } from '../../src-shared/api/methods.ts';
import type { Machine } from '../system/machine.ts';
import { Refusal } from '../system/refusal.ts';
import { apiOf, readsOf } from './api.ts';
import { Engine } from './engine.ts';
import { handlersOf } from './handlers.ts';
import { refusingMode } from './mode.ts';

export async function runReader<Result>(
  machine: Machine,
  job: (api: Api<ReadMethodName>) => Result | Promise<Result>,
): Promise<Result> {
  const engine = new Engine(machine, { readOnly: true });
  try {
    const mode = refusingMode(new Refusal('The history is open for reading only.'));
    return await job(readsOf(apiOf(handlersOf(engine, mode))));
  } finally {
    engine.history.close();
  }
}
