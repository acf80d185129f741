/** What an operation means for incidents: a repair resolves them, its undo opens them again, a redo resolves them. */
import { isStanding } from '../../../src-shared/domain/model.ts';
import type { Id, Incident } from '../../../src-shared/domain/model.ts';
import { without } from '../../../src-shared/text/lines.ts';
import type { History } from '../../history/history.ts';
import type { Operation } from '../../history/operations.ts';
import type { OperationContext } from '../context.ts';

/** An operation's row has room for one incident. Where there are more, this topic lists them all. */
const TOPIC = 'incidents-of-operation';

/** Call it in the transaction that begins the operation, so that they are known after a crash. */
export function noteIncidents({ memos }: History, operation: Id, incidents: readonly Id[]): void {
  if (incidents.length > 1) memos.write(TOPIC, String(operation), incidents);
}

function incidentsOf({ memos }: History, { id, incident }: Operation): Id[] {
  if (incident === null) return [];
  return (memos.read(TOPIC, String(id)) as Id[] | undefined) ?? [incident];
}

/** All that can come back is back, even where a line had to stay out. Without an operation, it already was. */
export function resolveIncidents(
  { history, machine }: OperationContext,
  ids: readonly Id[],
  kind: string,
  operation: Id | null,
): void {
  const repair = operation === null ? {} : { repairedBy: operation };
  const guard = kind === 'guard' ? ({ guard: 'healed' } as const) : {};
  for (const id of ids) {
    const { state, details } = history.incidents.get(id);
    if (state !== 'resolved' || (operation ?? details.repairedBy) !== details.repairedBy) {
      history.incidents.close(id, 'resolved', machine.now(), { ...repair, ...guard });
    }
  }
}

/** Works from the journal alone. An operation that had to leave a file alone resolves nothing. */
export function settleIncidents(context: OperationContext, id: Id, { isWhole }: { readonly isWhole: boolean }): void {
  const { history } = context;
  const { original, isReversed } = history.operations.originOf(id);
  if (isReversed) {
    for (const incident of repairedBy(history, original)) history.incidents.reopen(incident, id);
  } else if (isWhole) {
    resolveIncidents(context, incidentsOf(history, original), history.operations.get(id).kind, id);
  }
}

/** Those that it was made for, and those that it resolved by the way, as a restore or a few picked lines do. */
function repairedBy(history: History, operation: Operation): Set<Id> {
  const { operations, incidents, docs } = history;
  const steps = new Map(operations.steps(operation.id).map((step) => [step.path, step]));
  const chain = operations.chainOf(operation.id);
  const resolved = ({ details }: Incident): boolean =>
    details.repairedBy !== undefined && chain.includes(details.repairedBy);
  const helped = ({ id, kind, at }: Incident): boolean =>
    !isStanding(kind) &&
    Date.parse(at) <= operation.at &&
    incidents.losses(id).some(({ fileId, lost }) => {
      const { path, store } = history.files.get(fileId);
      const step = steps.get(path);
      if (!step) return false;
      const missing = without(lost, docs.of(store, step.before));
      return without(missing, docs.of(store, step.after)).length < missing.length;
    });
  const others = incidents
    .openOrResolvedSince(operation.at)
    .filter((incident) => resolved(incident) || helped(incident));
  return new Set([...incidentsOf(history, operation), ...others.map((incident) => incident.id)]);
}
