/** Plans that put back exact bytes. */
import { without } from '../../src-shared/lines.ts';
import type { Id } from '../../src-shared/model.ts';
import { count } from '../../src-shared/phrases.ts';
import { FORGOTTEN_WARNING } from '../../src-shared/storage.ts';
import { docOf } from '../claude/memory-text.ts';
import type { FileRecord } from '../history/files.ts';
import { Refusal } from '../refusal.ts';
import type { Plan, PlannedWrite, Workshop } from './plan.ts';
import { inspectTarget } from './target.ts';

export function planRestore(workshop: Workshop, id: Id): Plan {
  const { versions, blobs, docs } = workshop.history;
  const version = versions.get(id);
  if (version.sha256 === null) {
    throw new Refusal(`Version ${id} is the deletion of ${version.path}. Restore the version before it.`);
  }
  const target = inspectTarget(workshop, version.path);
  // Going back one step is what the user asked for; anything that came after that step is worth a warning.
  const expected = docs.of(target.store, versions.next(version)?.sha256 ?? null);
  const warnings = version.redacted ? [FORGOTTEN_WARNING] : [];
  return { kind: 'restore', writes: [{ target, bytes: blobs.get(version.sha256), expected }], warnings };
}

/** Files that did not exist then are left alone. */
export function planRestoreFolder(workshop: Workshop, files: readonly FileRecord[], time: number): Plan {
  const { versions, blobs } = workshop.history;
  const moments = files.flatMap((file) => (file.store === 'cowork-copy' ? [] : (versions.asOf(file.id, time) ?? [])));
  if (moments.length === 0) {
    throw new Refusal(
      `The history of that folder does not go back to ${new Date(time).toLocaleString()}. Choose a later time.`,
    );
  }
  const writes = moments
    .filter((version) => version.sha256 !== null)
    .map((version) => ({ target: inspectTarget(workshop, version.path), bytes: blobs.get(version.sha256) }));
  return { kind: 'restore', writes, alwaysAsk: true };
}

export function planUndo(workshop: Workshop, id: Id): Plan {
  const { operations, blobs, docs } = workshop.history;
  operations.get(id);
  if (operations.isRedacted(id))
    throw new Refusal(
      `Operation ${id} cannot be undone, because text that it involved was forgotten. Nothing was changed.`,
    );
  const writes = operations.steps(id).map((step): PlannedWrite => {
    const target = inspectTarget(workshop, step.path);
    const write = { target, bytes: blobs.get(step.before), expected: docs.of(target.store, step.after) };
    if (target.sha256 === step.after || target.sha256 === step.before) return write;
    const later = without(docOf(target.store, target.bytes).lines, write.expected, docs.of(target.store, step.before));
    const harm = later.length ? `discard ${count(later.length, 'line')} written since` : 'reverse that change too';
    throw new Refusal(
      `${step.path} has changed since, and undoing would ${harm}. Nothing was changed. ` +
        'Restore the version that you want from its history instead.',
    );
  });
  return { kind: 'undo', undoes: id, writes };
}
