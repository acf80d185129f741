/** Takes back one of Stillkept's own operations, and keeps everything written since. */
import type { Id } from '../../../src-shared/domain/model.ts';
import { docOf } from '../../claude/memory-text.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { areSameBytes, mergeBytes } from '../formats/merge-bytes.ts';
import type { Plan, PlannedWrite } from '../plan.ts';
import { refuseIfHarmed } from '../soundness.ts';
import { inspectTarget } from '../target.ts';
import type { Target } from '../target.ts';

export function planUndo(context: RepairContext, id: Id): Plan {
  const { operations, blobs } = context.history;
  operations.get(id);
  if (operations.isRedacted(id)) {
    throw new Refusal(
      `Change ${id} cannot be undone, because text that it involved was forgotten. Nothing was changed.`,
    );
  }
  const doubts: string[] = [];
  const warnings: string[] = [];
  const writes = operations.steps(id).map((step): PlannedWrite => {
    const target = inspectTarget(context, step.path);
    const change = { before: blobs.get(step.before), after: blobs.get(step.after) };
    const result = takeBackChange(target, change);
    doubts.push(...result.doubts);
    if (!change.before && result.bytes) warnings.push(`${target.name} stays, with what was written to it since.`);
    return { target, bytes: result.bytes, expected: docOf(target.store, change.after) };
  });
  return { kind: 'undo', undoes: id, writes, doubts, warnings };
}

/** What the target holds once a change is taken back. Null stands for no file. */
export function takeBackChange(
  target: Target,
  { before, after }: { readonly before: Uint8Array | null; readonly after: Uint8Array | null },
): { bytes: Uint8Array | null; doubts: string[] } {
  if (areSameBytes(target.bytes, after) || areSameBytes(target.bytes, before)) return { bytes: before, doubts: [] };
  if (!target.bytes) {
    throw new Refusal(
      `Cannot write ${target.path}, because it has been deleted since. Nothing was changed. ` +
        'Restore the version that you want from its history instead.',
    );
  }
  const merged = mergeBytes(target, { base: after, earlier: before, later: target.bytes });
  refuseIfHarmed(target, merged.bytes, [before]);
  const isLeftEmpty = !before && docOf(target.store, merged.bytes).lines.length === 0;
  return {
    bytes: isLeftEmpty ? null : merged.bytes,
    doubts: merged.doubts.map((doubt) => `${target.name}: ${doubt}`),
  };
}
