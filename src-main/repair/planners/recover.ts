/** Plans that reverse what incidents did and keep everything written since. */
import { isStanding } from '../../../src-shared/domain/model.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import type { Line } from '../../../src-shared/text/lines.ts';
import { docOf } from '../../claude/memory-text.ts';
import type { Loss } from '../../history/incidents.ts';
import type { HistoryView } from '../../history/view.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { dropsSince, withoutDropped } from '../dropped-lessons.ts';
import type { Plan, PlannedWrite } from '../plan.ts';
import { refuseIfHarmed } from '../soundness.ts';
import { inspectTarget } from '../target.ts';
import { keysLeftOut } from './bring-back.ts';
import { relistingWrites } from './relist.ts';
import { reverseLoss } from './reverse-loss.ts';
import { planShrinkIndex } from './shrink-index.ts';

/** A lost line, named by the version that lost it and its place in that loss's `lostLines`. */
export interface Pick {
  readonly after: Id;
  readonly index: number;
}

export function planRecover(context: RepairContext, incident: Id, picks?: readonly Pick[]): Plan {
  const { incidents, files } = context.history;
  const { kind } = incidents.get(incident);
  const [first] = incidents.losses(incident);
  if (kind === 'index-overflow' && first) return planShrinkIndex(context, files.get(first.fileId).path);
  if (picks) return planRecovery(context, lossesOf(context, incident), picks);
  return planRecoverAll(context, [incident]);
}

export function planRecoverAll(context: RepairContext, given: readonly Id[]): Plan {
  const incidents = [...new Set([...given, ...given.flatMap((incident) => laterWipes(context, incident))])];
  const losses = incidents.flatMap((incident) => lossesOf(context, incident));
  return { ...planRecovery(context, losses), incidents };
}

export function planRecovery(context: RepairContext, losses: readonly Loss[], picks?: readonly Pick[]): Plan {
  const { history } = context;
  const writes = new Map<string, PlannedWrite>();
  const doubts = new Set<string>();
  const notes: string[] = [];
  const drops = dropsSince(history, 0);
  // The latest loss of a file is reversed first, and each earlier one builds on the result.
  for (const loss of losses.toSorted((a, b) => byOrder(history, b, a))) {
    const picked = picks && pickedIn(loss, picks);
    if (picked?.length === 0) continue;
    const target = inspectTarget(context, history.files.get(loss.fileId).path);
    const current = writes.get(target.realPath)?.bytes ?? target.bytes;
    const reversal = reverseLoss(history, loss, current, picked?.length === loss.lostCount ? undefined : picked);
    const droppedSince = drops.filter(
      ({ file, at }) => file.realPath === target.realPath && at >= history.versions.get(loss.before).at,
    );
    const bytes = reversal.bytes && withoutDropped(target, reversal.bytes, current, droppedSince);
    refuseIfHarmed({ ...target, bytes: current }, bytes, [reversal.earlier]);
    // A merge takes out only what the loss put in, so nothing that goes should surprise.
    const expected = docOf(target.store, target.bytes);
    writes.set(target.realPath, { target, bytes, expected, from: loss.before });
    for (const doubt of reversal.doubts) doubts.add(`${target.name}: ${doubt}`);
    notes.push(...keysLeftOut(reversal.keysLeftOut, target, loss.before));
  }
  const inOrder = [...writes.values()].reverse();
  return { kind: 'recover', writes: relistingWrites(context, inOrder), doubts: [...doubts], notes };
}

export function lossesOf({ history }: RepairContext, incident: Id): Loss[] {
  const { kind } = history.incidents.get(incident);
  const losses = history.incidents.losses(incident);
  if (losses.length === 0 || isStanding(kind)) {
    throw new Refusal(`Incident ${incident} (${kind}) lost no text, so there is nothing to recover.`);
  }
  return losses;
}

/** The earlier loss first. A rebuilt version is older than its id says. */
function byOrder({ versions }: HistoryView, one: Loss, other: Loss): number {
  const a = versions.get(one.after);
  const b = versions.get(other.after);
  return a.place - b.place || a.at - b.at || a.id - b.id;
}

function pickedIn(loss: Loss, picks: readonly Pick[]): Line[] {
  const places = new Set(picks.filter(({ after }) => after === loss.after).map(({ index }) => index));
  return loss.lost.filter((_, place) => places.has(place));
}

/** Lost lines need their old surroundings, so a later open loss that took most of the same file is reversed with them. */
function laterWipes({ history }: RepairContext, incident: Id): Id[] {
  const { incidents } = history;
  return incidents.losses(incident).flatMap((own) => {
    const { fileId } = own;
    const isLaterWipe = (loss: Loss): boolean => loss.fileId === fileId && byOrder(history, loss, own) > 0;
    return incidents
      .openOnFile(fileId)
      .filter(({ id, kind }) => id !== incident && (kind === 'wiped' || kind === 'deleted'))
      .filter(({ id }) => incidents.losses(id).some(isLaterWipe))
      .map(({ id }) => id);
  });
}
