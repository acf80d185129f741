/** Plans that put back exact bytes. */
import type { Id } from '../../../src-shared/domain/model.ts';
import { FORGOTTEN_WARNING } from '../../../src-shared/domain/storage.ts';
import { isTaskCopy } from '../../../src-shared/domain/stores.ts';
import type { FileRecord } from '../../history/files.ts';
import type { VersionRecord } from '../../history/versions.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import type { Plan } from '../plan.ts';
import { exactVersionFor, isInexact } from './inexact.ts';
import { relistingWrites } from './relist.ts';
import { targetOfVersion } from './version-target.ts';

export function planRestore(context: RepairContext, id: Id): Plan {
  const { versions, blobs, docs } = context.history;
  const version = versions.get(id);
  if (version.sha256 === null) {
    throw new Refusal(`Version ${id} is the deletion of ${version.path}. Restore the version before it.`);
  }
  if (isInexact(version)) {
    const next = versions.next(version);
    const revert = next ? `“stillkept revert ${next.id}” brings back what the next change took, and ` : '';
    throw new Refusal(
      `Version ${id} was rebuilt from Claude’s records and may not be the whole file, so it cannot be restored. ` +
        `Nothing was changed. Instead, ${revert}the window brings back its missing lines.`,
    );
  }
  const target = targetOfVersion(context, version);
  // Going back one step is what the user asked for; anything that came after that step is worth a warning.
  // What came after an imported version was never in the file here.
  const replaced = version.source === 'import' ? version : versions.next(version);
  const expected = docs.of(target.store, replaced?.sha256 ?? null);
  const warnings = version.redacted ? [FORGOTTEN_WARNING] : [];
  const write = { target, bytes: blobs.get(version.sha256), expected, from: id };
  return { kind: 'restore', writes: relistingWrites(context, [write]), warnings };
}

/** Files that did not exist then are left alone. */
export function planRestoreFolder(context: RepairContext, files: readonly FileRecord[], time: number): Plan {
  const { versions, blobs } = context.history;
  const moments = files.flatMap((file) => (isTaskCopy(file) ? [] : (versions.asOfAnywhere(file.id, time) ?? [])));
  if (moments.length === 0) {
    throw new Refusal(
      `The history of that folder does not go back to ${new Date(time).toLocaleString()}. Choose a later time.`,
    );
  }
  const texts = moments.filter((version) => version.sha256 !== null);
  const exact = texts.flatMap((version) => exactVersionFor(context.history, version) ?? []);
  const restored = new Set(exact.map(({ fileId }) => fileId));
  const warnings = texts.filter(({ fileId }) => !restored.has(fileId)).map(leftAlone);
  if (exact.length === 0 && warnings[0]) throw new Refusal(`${warnings[0]} Nothing was changed.`);
  const writes = exact.map((version) => ({
    target: targetOfVersion(context, version),
    bytes: blobs.get(version.sha256),
    from: version.id,
  }));
  return { kind: 'restore', writes, warnings, alwaysAsk: true };
}

function leftAlone({ id, path }: VersionRecord): string {
  return (
    `${path} is left as it is: its text of that time was rebuilt from Claude’s records, and may not be the whole file. ` +
    `Bring back the missing lines of version ${id} in the window.`
  );
}
