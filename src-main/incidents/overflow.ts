/** Keeps one incident for each index whose entries have been pushed past what Claude Code loads. */

import type { Id } from '../../src-shared/domain/model.ts';
import { docFrom, toLine, without } from '../../src-shared/text/lines.ts';
import type { Doc } from '../../src-shared/text/lines.ts';
import type { Layout } from '../claude/layout.ts';
import { cutIndex } from '../claude/loading/index-cut.ts';
import { loadedIndexKind } from '../claude/memory-index.ts';
import type { History } from '../history/history.ts';
import type { VersionRecord } from '../history/versions.ts';

const MOST_NAMED = 5000;

/** An overflow that was there from the start, or that Stillkept's own write made, is the doctor's to report. */
export function followOverflow(
  history: History,
  layout: Layout,
  id: Id,
  { mayAlert, isMuted }: { readonly mayAlert: boolean; readonly isMuted: (file: Id) => boolean },
): void {
  const { versions, incidents, blobs, files } = history;
  const version = versions.get(id);
  const place = layout.placeOf(version.path);
  const kind = place && loadedIndexKind(version.path, place);
  if (!place || !kind) return;
  const [last] = incidents.onRealFile('index-overflow', files.get(version.fileId).realPath, 1);
  if (!mayAlert && last?.state !== 'open') return;

  const pastTheCut = (each?: VersionRecord): Doc => {
    const bytes = blobs.find(each?.sha256 ?? '');
    return docFrom(bytes ? cutIndex(bytes, kind).past.slice(0, MOST_NAMED).map(toLine) : []);
  };
  const { lines } = pastTheCut(version);
  const previous = versions.previous(version);
  const record = (incident: Id, before: Id): void => {
    const loss = { fileId: version.fileId, kind: 'index-overflow', before, after: id, returned: [] } as const;
    incidents.clearLosses(incident);
    incidents.addLoss(
      incident,
      { ...loss, lost: lines, lostCount: lines.length },
      { at: version.at, folder: place.folder, root: null },
    );
  };

  if (last?.state === 'open') {
    const [{ file, before } = { file: null, before: id }] = last.files;
    if (file?.id !== version.fileId) return;
    if (lines.length) record(last.id, before);
    else incidents.close(last.id, 'resolved', version.at, version.operation ? { repairedBy: version.operation } : {});
  } else if (lines.length) {
    const already = pastTheCut(previous);
    if (without(lines, already).length === 0) return;
    // Someone who has dismissed this overflow does not want to hear of each line that is added to it.
    const level = (last?.state === 'dismissed' && already.lines.length) || isMuted(version.fileId) ? 'notice' : 'alert';
    const suspects = version.author ? [version.author] : [];
    const heading = { kind: 'index-overflow', level, rule: 'past-the-cut', suspects, details: {} } as const;
    record(incidents.open(heading, version.at), previous?.id ?? id);
  }
}
