import type { Handlers } from '../../../src-shared/api/methods.ts';
import type { PastMethodName } from '../../../src-shared/api/past-methods.ts';
import type { Engine } from '../engine.ts';
import type { Mode } from '../mode.ts';
import { Backfill } from './backfill.ts';

export function pastHandlersOf(engine: Engine, mode: Mode, backfill = new Backfill(engine)): Handlers<PastMethodName> {
  return {
    backfillProgress: () => backfill.progress,
    backfill: () => backfill.run({ isWatching: mode.watching, withGrown: true }),
    stopBackfill: () => backfill.stop(),
  };
}
