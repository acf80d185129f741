/** Takes back one version's change, and keeps everything written since. */
import type { Id } from '../../../src-shared/domain/model.ts';
import { isNote } from '../../claude/memory-index.ts';
import { docOf } from '../../claude/memory-text.ts';
import type { VersionRecord } from '../../history/versions.ts';
import type { HistoryView } from '../../history/view.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { withoutNewKeys } from '../formats/merge-bytes.ts';
import type { Plan } from '../plan.ts';
import { refuseIfHarmed } from '../soundness.ts';
import { keysLeftOut } from './bring-back.ts';
import { isInexact, sourceBytesOf, takeBackLines } from './inexact.ts';
import { relistingWrites } from './relist.ts';
import { takeBackChange } from './undo.ts';
import { targetOfVersion } from './version-target.ts';

const SEEN_AT_ONCE_MS = 5000;

export function planRevert(context: RepairContext, id: Id): Plan {
  const { history } = context;
  const { versions, blobs } = history;
  const version = versions.get(id);
  const previous = versions.previous(version);
  if (!previous && !wasSeenBeingMade(history, version)) {
    throw new Refusal(`Version ${id} is how ${version.path} was first found, so there is no change to take back.`);
  }
  const target = targetOfVersion(context, version);
  const after = blobs.get(version.sha256);
  const before = previous ? sourceBytesOf(history, previous, target.bytes) : null;
  const safe = before && withoutNewKeys(target, before, target.bytes);
  const isByLines = previous && safe && (isInexact(previous) || isInexact(version));
  const { bytes, doubts } = isByLines
    ? { bytes: takeBackLines(history, target, { before: previous, after: version, earlier: safe.bytes }), doubts: [] }
    : takeBackChange(target, { before: safe?.bytes ?? null, after });
  if (isByLines) refuseIfHarmed(target, bytes, [safe.bytes]);
  const write = { target, bytes, expected: docOf(target.store, after), from: previous?.id ?? id };
  return {
    kind: 'revert',
    writes: relistingWrites(context, [write]),
    doubts,
    notes: keysLeftOut(safe?.linesLeftOut ?? 0, target, previous?.id ?? id),
    alwaysAsk: bytes === null,
  };
}

/** A file that was merely found may be years old, and taking back its first version would delete it. */
function wasSeenBeingMade({ runs, files }: HistoryView, version: VersionRecord): boolean {
  const { fileId, origin, source, at, modifiedAt } = version;
  if (source !== 'watched') return false;
  if (origin === 'own') return true;
  return modifiedAt > runs.firstStartedAt && (isNote(files.get(fileId)) || at - modifiedAt < SEEN_AT_ONCE_MS);
}
