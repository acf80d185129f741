/** Lets the work on one file fail by itself: the user is told, and everything else goes on. */

import type { Problem } from '../../src-shared/domain/model.ts';
import { Damage, StorageFault } from '../history/faults.ts';
import type { History } from '../history/history.ts';
import { causeOf } from '../system/files.ts';

/** A fault that strikes every file must not bury the other problems. */
const MOST_SHOWN = 20;

export interface ProblemReporter {
  readonly history: History;
  readonly pastProblems: readonly Problem[];
  reportProblems(problems: readonly Problem[]): void;
}

/** A fault of the history itself is thrown on, since it is not the file's and the work can be done again later. */
export function throwIfHistoryFailed(error: unknown): void {
  if (error instanceof StorageFault || error instanceof Damage) throw error;
}

/** `task` follows "Stillkept could not". */
export function reportFailure(reporter: ProblemReporter, path: string, task: string, error: unknown): void {
  throwIfHistoryFailed(error);
  const message = `Stillkept could not ${task}: ${causeOf(error)}`;
  const shown = reporter.pastProblems;
  const isKnown = shown.some((problem) => problem.path === path && problem.message === message);
  if (!isKnown && shown.length < MOST_SHOWN) reporter.reportProblems([{ path, message }]);
}

/** Does the work for all items in one transaction, which is quick. If that fails, each gets one of its own. */
export function writeEach<Item, Result>(
  history: History,
  items: readonly Item[],
  work: (item: Item) => Result[],
  onFailure: (item: Item, error: unknown) => void,
): Result[] {
  if (items.length === 0) return [];
  try {
    return history.transaction(() => items.flatMap((item) => work(item)));
  } catch (error) {
    throwIfHistoryFailed(error);
  }
  return items.flatMap((item) => {
    try {
      return history.transaction(() => work(item));
    } catch (error) {
      onFailure(item, error);
      return [];
    }
  });
}
