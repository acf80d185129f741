/** Raises a notice when a key is written into a memory file. The notice holds a short hash of it, never the key. */

import type { Id } from '../../src-shared/domain/model.ts';
import { isMarkdown, isProjectList, STORES } from '../../src-shared/domain/stores.ts';
import type { Store } from '../../src-shared/domain/stores.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { textsOf, without } from '../../src-shared/text/lines.ts';
import { docOf } from '../claude/memory-text.ts';
import type { History } from '../history/history.ts';
import type { VersionRecord } from '../history/versions.ts';
import { findSecrets, mayHoldSecret } from '../secrets/secrets.ts';
import { sha256 } from '../system/files.ts';

const MARK_LENGTH = 8;
/** A larger file would take too long for one step of analysis. The check-up reports its keys. */
const LARGEST_SEARCHED = 2 ** 20;

export function markOf(key: string): string {
  return sha256(Buffer.from(key.replaceAll('\r', ''))).slice(0, MARK_LENGTH);
}

export function keysOf(store: Store, bytes: Uint8Array | null): string[] {
  if (!bytes) return [];
  const text = isProjectList({ store }) ? textsOf(docOf(store, bytes).lines).join('\n') : decode(bytes).text;
  return findSecrets(text).map(({ start, end }) => text.slice(start, end));
}

/** A key that was there from the start, or that Stillkept was told to put back, is the check-up's to report. */
export function followKeys(history: History, id: Id, { mayAlert }: { readonly mayAlert: boolean }): void {
  const { versions, incidents, blobs, files, docs } = history;
  const version = versions.get(id);
  if (version.origin === 'first' && !mayAlert) return;
  const file = files.get(version.fileId);
  const { store, realPath } = file;
  // Settings and scripts are where keys belong.
  if (!isMarkdown(file) && !isProjectList(file)) return;
  if (!STORES[store].detectsLosses || blobs.sizeOf(version.sha256) > LARGEST_SEARCHED) return;
  const marksIn = (each?: VersionRecord): Set<string> =>
    new Set(keysOf(store, blobs.find(each?.sha256 ?? '')).map(markOf));

  const previous = versions.previous(version);
  const before = previous && blobs.sizeOf(previous.sha256) <= LARGEST_SEARCHED ? previous.sha256 : null;
  const added = without(docs.of(store, version.sha256).lines, docs.of(store, before));
  const mayBeNew = mayAlert && added.some((line) => mayHoldSecret(line.text));
  const open = incidents.openOnFile(version.fileId).filter(({ kind }) => kind === 'secret');
  if (!mayBeNew && open.length === 0) return;

  const now = marksIn(version);
  for (const notice of open) {
    if (!incidents.get(notice.id).details.keys?.some((mark) => now.has(mark)))
      incidents.close(notice.id, 'resolved', version.at);
  }
  if (!mayBeNew || now.size === 0) return;

  const told = incidents.onRealFile('secret', realPath).flatMap(({ details }) => details.keys ?? []);
  const keys = [...now.difference(marksIn(previous)).difference(new Set(told))];
  if (keys.length === 0) return;
  const suspects = version.author ? [version.author] : [];
  const heading = { kind: 'secret', level: 'notice', rule: 'key-written', suspects, details: { keys } } as const;
  incidents.addLoss(
    incidents.open(heading, version.at),
    {
      fileId: version.fileId,
      kind: 'secret',
      before: previous?.id ?? id,
      after: id,
      lost: [],
      lostCount: 0,
      returned: [],
    },
    { at: version.at, folder: '', root: null },
  );
}
