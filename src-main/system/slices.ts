import { setImmediate as breathe } from 'node:timers/promises';

/** Long work that yields wherever it may be paused. */
export type Work<Result> = Generator<void, Result>;

/** Lets the thread's other business through first, and again every `sliceMs`. */
export async function inSlices<Result>(work: Work<Result>, sliceMs: number): Promise<Result> {
  for (;;) {
    await breathe();
    const end = performance.now() + sliceMs;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < end);
  }
}

export function atOnce<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** The same work, given up at its first pause after `isOver` has become true. */
export function* until(isOver: () => boolean, work: Work<void>): Work<void> {
  while (!isOver() && !work.next().done) yield;
}

export function* flatMapInSteps<Item, Result>(
  items: readonly Item[],
  resultsOf: (item: Item) => Result | readonly Result[],
): Work<Result[]> {
  const results: Result[][] = [];
  for (const item of items) {
    results.push([item].flatMap(resultsOf));
    yield;
  }
  return results.flat();
}
