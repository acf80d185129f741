/** Turns settled bytes into a version. */

import path from 'node:path';
import type { Id } from '../../src-shared/domain/model.ts';
import { STORES } from '../../src-shared/domain/stores.ts';
import type { Store } from '../../src-shared/domain/stores.ts';
import type { FileName } from '../claude/naming.ts';
import type { Capture } from '../watch/settler.ts';
import type { History } from './history.ts';
import { markLinkReplaced, noteLink } from './links.ts';
import type { Claim } from './operations.ts';
import { noteRedirect } from './redirects.ts';
import type { VersionRecord } from './versions.ts';

/** By file: it stopped being watched because Stillkept was run with other roots, and not by the user's choice. */
export const OUT_OF_SIGHT = 'out-of-sight';

/** Returns the versions that it added: none if the file is as it was. Call it in a transaction. */
export function record(history: History, capture: Capture, store: Store, name: () => FileName): VersionRecord[] {
  const { files, versions, blobs, docs, operations } = history;
  const known = files.at(capture.path);
  if (!known && (!capture.bytes || history.forgetting.covers(capture.path, capture.signature))) return [];
  const fileId = known?.id ?? files.add(capture.path, store, name());
  const sha256 = capture.bytes && blobs.put(capture.bytes);
  if (known) noteRedirect(history, known, { realPath: capture.realPath, sha256 });
  files.noteReading(fileId, capture);
  const replacesLink = capture.bytes !== null && noteLink(history, { ...capture, id: fileId });
  const isWanted = files.isWatched(fileId) || history.memos.read(OUT_OF_SIGHT, String(fileId)) === true;

  let previous = known && versions.get(known.latest);
  const append = (hash: string | null, operation: Id | null, byClaude: boolean): VersionRecord => {
    const summary = docs.summary(store, previous?.sha256 ?? null, hash, hash === sha256 ? capture.bytes : null);
    // Session copies come and go, and are never judged. Nor is what happened to a file while the user had it left alone.
    const isJudged = STORES[store].detectsLosses && isWanted;
    const seenAs = previous ? 'change' : 'first';
    const origin = operation === null ? seenAs : 'own';
    const verdict = origin === 'change' && isJudged ? null : 'edit';
    const { seenAt: at, changedAt, modifiedAt } = capture;
    const id = versions.add({
      fileId,
      sha256: hash,
      at,
      changedAt,
      modifiedAt,
      source: 'watched',
      exact: true,
      origin,
      verdict,
      byClaude,
      operation,
      ...summary,
    });
    versions.moveHead(id);
    previous = versions.get(id);
    return previous;
  };

  const change = { file: fileId, realPath: capture.realPath, previous };
  let claim = operations.explaining({ ...change, sha256, modifiedAt: sha256 ? capture.modifiedAt : capture.seenAt });
  if (!claim && known && replacesLink) {
    const version = append(sha256, null, capture.byClaude);
    markLinkReplaced(history, version.id, path.basename(known.realPath));
    return [version];
  }
  if (!claim) return known?.sha256 === sha256 ? [] : [append(sha256, null, capture.byClaude)];
  // An operation may have replaced text that the watcher had no time to see, and that may be an earlier one's.
  const writes: [string | null, Id | null][] = [[sha256, claim.operation]];
  while (claim && claim.before !== (known?.sha256 ?? null)) {
    const { before, operation }: Claim = claim;
    claim = operations.explaining({ ...change, sha256: before, earlierThan: operation });
    if (claim || before !== null) writes.unshift([before, claim?.operation ?? null]);
  }
  return writes.map(([hash, operation]) => append(hash, operation, false));
}
