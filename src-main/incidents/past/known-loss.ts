/** A loss that was judged when Stillkept started knows nothing of the lines that were added while it was off. */

import type { Id } from '../../../src-shared/domain/model.ts';
import { docFrom, without } from '../../../src-shared/text/lines.ts';
import type { Line } from '../../../src-shared/text/lines.ts';
import type { History } from '../../history/history.ts';
import type { Loss } from '../../history/incidents.ts';
import type { VersionRecord } from '../../history/versions.ts';
import type { LossVerdict } from '../../verdicts/verdict.ts';

/** A trim raises nothing in the past. */
const KINDS = ['rollback', 'stale-overwrite', 'wiped', 'deleted'] as const;

interface KnownLoss {
  readonly incident: Id;
  readonly isOpen: boolean;
  readonly loss: Loss;
  readonly verdict: Pick<LossVerdict, 'kind' | 'rule'>;
}

/** The loss that a version caused, if it was measured against a watched version and has not been dismissed. */
export function knownLossBy({ incidents, versions }: History, after: VersionRecord): KnownLoss | null {
  const cause = incidents.causedBy(after.id);
  const loss = cause && incidents.lossBy(cause.id, after.id);
  const kind = KINDS.find((each) => each === loss?.kind);
  if (!cause || !loss || !kind || cause.state === 'dismissed') return null;
  if (versions.get(loss.before).source !== 'watched') return null;
  return { incident: cause.id, isOpen: cause.state === 'open', loss, verdict: { kind, rule: cause.rule } };
}

/** Adds lines to the open incident of the same change. False if a repair from `before` would bring back less. */
export function addToKnownLoss(
  history: History,
  { before, after, lost }: { before: VersionRecord; after: VersionRecord; lost: readonly Line[] },
): boolean {
  const known = knownLossBy(history, after);
  if (!known?.isOpen || before.loadedOnly) return false;
  const { loss, incident } = known;
  const held = history.docs.of(history.files.get(loss.fileId).store, before.sha256);
  const holdsAll = loss.lost.length === loss.lostCount && without(loss.lost, held).length === 0;
  if (!holdsAll) return false;
  const { keys } = docFrom([...loss.lost, ...lost]);
  const allLost = held.lines.filter(({ key }) => keys.has(key));
  history.incidents.reviseLoss(incident, { after: after.id, before: before.id, lost: allLost });
  return true;
}
