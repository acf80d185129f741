import type { Handlers } from '../../../src-shared/api/methods.ts';
import type { PastMethodName } from '../../../src-shared/api/past-methods.ts';
import type { Engine } from '../engine.ts';

export function pastHandlersOf({ settings }: Engine): Handlers<PastMethodName> {
  const nothing = { versions: 0, files: 0, incidents: 0 };
  return {
    backfillProgress: () => ({ ...nothing, state: settings.current.rebuildPast ? 'idle' : 'off', done: 0, total: 0 }),
    backfill: () => nothing,
    stopBackfill: () => undefined,
  };
}
