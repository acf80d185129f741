/** Turns settled bytes into a version. */
import { EMPTY_DOC } from '../../src-shared/lines.ts';
import type { Id, Store, VersionVerdict } from '../../src-shared/model.ts';
import type { FileName } from '../claude/naming.ts';
import type { Capture } from '../watch/settler.ts';
import { summarise } from './docs.ts';
import type { History } from './history.ts';
import type { VersionRecord } from './versions.ts';

/** Returns the versions that it added: none if the bytes are those already stored. Call it in a transaction. */
export function record(history: History, capture: Capture, store: Store, name: () => FileName): VersionRecord[] {
  const { files, versions, blobs, docs, operations } = history;
  const known = files.at(capture.path);
  if (!known && !capture.bytes) return [];
  const fileId = known?.id ?? files.add(capture.path, store, name());
  files.noteReading(fileId, capture);
  const sha256 = capture.bytes && blobs.put(capture.bytes);

  let previous = known && versions.get(known.latest);
  const append = (hash: string | null, operation: Id | null, byClaude: boolean): VersionRecord => {
    const before = previous ? docs.of(store, previous.sha256) : EMPTY_DOC;
    const summary = summarise(before, docs.of(store, hash, hash === sha256 ? capture.bytes : null));
    // Session copies come and go, and are never judged.
    const unasked: VersionVerdict | null = previous ? (store === 'cowork-copy' ? 'edit' : null) : 'first';
    const { seenAt: at, changedAt, modifiedAt } = capture;
    const verdict = operation === null ? unasked : 'own';
    const id = versions.add({
      fileId,
      sha256: hash,
      at,
      changedAt,
      modifiedAt,
      verdict,
      byClaude,
      operation,
      ...summary,
    });
    return (previous = versions.get(id));
  };

  const lastChangedAt = previous?.changedAt ?? 0;
  const claim = operations.explaining({ file: fileId, realPath: capture.realPath, sha256, lastChangedAt });
  if (!claim) return known?.sha256 === sha256 ? [] : [append(sha256, null, capture.byClaude)];
  // The operation may have replaced text that the watcher had no time to see.
  const unseen = claim.before !== null && claim.before !== known?.sha256 ? [append(claim.before, null, false)] : [];
  return [...unseen, append(sha256, claim.operation, false)];
}
