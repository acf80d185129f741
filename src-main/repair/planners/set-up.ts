/** Adds what other computers last held to the files here. */
import type { Move } from '../../../src-shared/domain/backup.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import type { RepairContext } from '../context.ts';
import type { Plan } from '../plan.ts';

export interface SetUpChoice {
  readonly code?: readonly Id[];
  readonly projects?: readonly string[];
}

export function planSetUp(_context: RepairContext, _choice: SetUpChoice): Plan {
  return { kind: 'set-up', writes: [], notes: ['No history has been imported.'] };
}

export function moveOffers(_context: RepairContext): Pick<Move, 'code' | 'arrived'> {
  return { code: [], arrived: [] };
}
