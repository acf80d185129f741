/** How handlers write: this is all that differs between the watching engine, a command and a reader. */
import type { Outcome } from '../../src-shared/api/views.ts';
import type { Plan } from '../repair/plan.ts';
import type { Engine } from './engine.ts';

export interface Mode {
  readonly watching: boolean;
  /** Plans and applies under the `work` lock, and resolves once the history shows the result. */
  operate(plan: () => Plan, token?: string): Promise<Outcome>;
  /** Has whatever is new on disk stored, unless another process is watching and will do so by itself. */
  catchUp(): Promise<unknown>;
  /** Runs under the `work` lock. */
  exclusively<Result>(work: () => Result): Promise<Result>;
}

interface ModeParts {
  readonly watching: boolean;
  readonly exclusively: Mode['exclusively'];
  /** Has the written files stored, by whoever scans. */
  readonly storeResult: (outcome: Outcome) => Promise<unknown>;
}

export function writingMode(engine: Engine, { watching, exclusively, storeResult }: ModeParts): Mode {
  async function operate(plan: () => Plan, token?: string): Promise<Outcome> {
    const outcome = await exclusively(() => engine.operate(plan, token));
    await storeResult(outcome);
    return outcome;
  }
  return { watching, exclusively, operate, catchUp: () => storeResult({ operation: null, paths: [], notes: [] }) };
}

export function refusingMode(refusal: Error, watching = false): Mode {
  const refuse = (): Promise<never> => Promise.reject(refusal);
  return { watching, exclusively: refuse, operate: refuse, catchUp: refuse };
}
