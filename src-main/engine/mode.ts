import type { Outcome } from '../../src-shared/api/views.ts';
import type { Plan } from '../repair/plan.ts';

/** What differs between the watching engine and a one-shot command. */
export interface Mode {
  readonly watching: boolean;
  /** Plans and applies under the `work` lock, and resolves once the history shows the result. */
  operate(plan: () => Plan, token?: string): Promise<Outcome>;
  /** Runs under the `work` lock. */
  exclusively<Result>(work: () => Result): Promise<Result>;
}
