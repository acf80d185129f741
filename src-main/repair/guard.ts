/** Recovers a guarded file's rollbacks and stale overwrites without asking, and knows when to stop. */
import type { Id, IncidentDetails } from '../../src-shared/domain/model.ts';
import type { Loss } from '../history/incidents.ts';
import { gitIsBusy } from '../incidents/git.ts';
import { Refusal } from '../system/refusal.ts';
import type { OperationContext, RepairContext } from './context.ts';
import type { Plan } from './plan.ts';
import { planRecovery } from './planners/recover.ts';

/** A writer that undoes this many repairs within the span is not going to give up. */
const MOST_REPAIRS = 3;
const SPAN_MS = 10 * 60_000;

function guardedLosses({ history }: RepairContext, incident: Id): Loss[] {
  return history.incidents
    .losses(incident)
    .filter(
      ({ kind, fileId }) => (kind === 'rollback' || kind === 'stale-overwrite') && history.files.get(fileId).guarded,
    );
}

/** What the guard will do about an incident, noted on it; undefined if it is none of its business. */
export function claimForGuard(context: OperationContext, incident: Id): IncidentDetails['guard'] {
  const { incidents } = context.history;
  const { level, state, details } = incidents.get(incident);
  // The user who has undone a repair does not want it made again.
  const isDue = level === 'alert' && state === 'open' && details.undoneBy === undefined;
  const losses = isDue ? guardedLosses(context, incident) : [];
  if (losses.length === 0) return undefined;
  const guard = reasonToStayOut(context, losses) ?? 'healing';
  incidents.annotate(incident, { guard });
  return guard;
}

function reasonToStayOut(context: RepairContext, losses: readonly Loss[]): IncidentDetails['guard'] {
  const { files, operations } = context.history;
  const realPaths = losses.map((loss) => files.get(loss.fileId).realPath);
  if (realPaths.some(gitIsBusy)) return 'git-busy';
  if (realPaths.some((file) => operations.countRecent('guard', file, SPAN_MS) >= MOST_REPAIRS))
    return 'writer-persists';
  try {
    return isInDoubt(planRecovery(context, losses)) ? 'in-doubt' : undefined;
  } catch (error) {
    if (error instanceof Refusal) return 'failed';
    throw error;
  }
}

function isInDoubt({ doubts = [] }: Plan): boolean {
  return doubts.length > 0;
}

export function planGuard(context: RepairContext, incident: Id): Plan {
  const { incidents } = context.history;
  // The user may have answered it while the guard waited for its turn.
  const losses = incidents.get(incident).state === 'open' ? guardedLosses(context, incident) : [];
  const coversAll = losses.length === incidents.losses(incident).length;
  const plan = planRecovery(context, losses);
  if (isInDoubt(plan)) throw new Refusal('The file changed again, and no longer merges cleanly.');
  return { ...plan, kind: 'guard', incidents: coversAll ? [incident] : [] };
}
