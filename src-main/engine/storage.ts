/** The size cap, as the engine applies and reports it. */

import type { Problem, Storage } from '../../src-shared/domain/model.ts';
import { MEGABYTE, sizeInWords } from '../../src-shared/domain/storage.ts';
import type { Engine } from './engine.ts';

function capOf({ settings }: Engine): number {
  return settings.current.storageCapMb * MEGABYTE;
}

/** False if there was nothing to do. */
export function thin(engine: Engine, budgetMs?: number): boolean {
  // A broken file may hold a higher cap than the one that stands in for it.
  if (engine.settings.problems.length > 0) return false;
  return engine.history.thinning.advance(capOf(engine), engine.machine.now(), budgetMs);
}

export function storageOf(engine: Engine): Storage {
  const { thinning, forgetting } = engine.history;
  const capBytes = capOf(engine);
  const overCap = thinning.cannotMeet(capBytes);
  return { path: thinning.file, usedBytes: thinning.usedBytes, capBytes, overCap, forgettings: forgetting.count };
}

export function storageProblems({ path, usedBytes, capBytes, overCap }: Storage): Problem[] {
  const message =
    `The history takes ${sizeInWords(usedBytes)}, more than its limit of ${sizeInWords(capBytes)}, and what is left ` +
    'must stay. New versions are kept, but older ones go at once. Raise the limit, or forget a large file.';
  return overCap ? [{ path, message }] : [];
}
