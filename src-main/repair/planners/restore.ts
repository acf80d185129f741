/** Plans that put back exact bytes. */
import type { Id } from '../../../src-shared/domain/model.ts';
import { FORGOTTEN_WARNING } from '../../../src-shared/domain/storage.ts';
import { isTaskCopy } from '../../../src-shared/domain/stores.ts';
import type { FileRecord } from '../../history/files.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import type { Plan } from '../plan.ts';
import { inspectTarget } from '../target.ts';
import { relistingWrites } from './relist.ts';

export function planRestore(context: RepairContext, id: Id): Plan {
  const { versions, blobs, docs } = context.history;
  const version = versions.get(id);
  if (version.sha256 === null) {
    throw new Refusal(`Version ${id} is the deletion of ${version.path}. Restore the version before it.`);
  }
  const target = inspectTarget(context, version.path);
  // Going back one step is what the user asked for; anything that came after that step is worth a warning.
  const expected = docs.of(target.store, versions.next(version)?.sha256 ?? null);
  const warnings = version.redacted ? [FORGOTTEN_WARNING] : [];
  const write = { target, bytes: blobs.get(version.sha256), expected, from: id };
  return { kind: 'restore', writes: relistingWrites(context, [write]), warnings };
}

/** Files that did not exist then are left alone. */
export function planRestoreFolder(context: RepairContext, files: readonly FileRecord[], time: number): Plan {
  const { versions, blobs } = context.history;
  const moments = files.flatMap((file) => (isTaskCopy(file) ? [] : (versions.asOf(file.id, time) ?? [])));
  if (moments.length === 0) {
    throw new Refusal(
      `The history of that folder does not go back to ${new Date(time).toLocaleString()}. Choose a later time.`,
    );
  }
  const writes = moments
    .filter((version) => version.sha256 !== null)
    .map((version) => ({
      target: inspectTarget(context, version.path),
      bytes: blobs.get(version.sha256),
      from: version.id,
    }));
  return { kind: 'restore', writes, alwaysAsk: true };
}
