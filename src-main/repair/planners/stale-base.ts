/** Finds the text that a stale writer started from: the base of the merge that reverses what it did. */
import { STORES } from '../../../src-shared/domain/stores.ts';
import type { Store } from '../../../src-shared/domain/stores.ts';
import { docFrom, without } from '../../../src-shared/text/lines.ts';
import type { Doc, Line } from '../../../src-shared/text/lines.ts';
import type { Loss } from '../../history/incidents.ts';
import type { VersionRecord } from '../../history/versions.ts';
import type { HistoryView } from '../../history/view.ts';
import { accountPrefixOf } from '../../incidents/copies.ts';
import { withoutLines } from '../formats/merge-bytes.ts';

const VERSIONS_READ = 60;
const BYTES_READ = 16 * 2 ** 20;

/** Null for a loss that was not made from an older text, and where that text is no longer in the history. */
export function staleBaseOf(history: HistoryView, loss: Loss): Uint8Array | null {
  if (loss.kind !== 'rollback' && loss.kind !== 'stale-overwrite') return null;
  const { versions, docs, blobs, files } = history;
  const file = files.get(loss.fileId);
  const { store } = file;
  const after = versions.get(loss.after);
  const before = versions.get(loss.before);
  const base = loss.kind === 'rollback' ? after : nearestOlderText(history, store, loss, before, after);
  const bytes = blobs.find(base?.sha256 ?? '');
  if (!base || !bytes) return null;
  const held = docs.of(store, before.sha256);
  const missing = without(docs.of(store, base.sha256).lines, held);

  // What an earlier loss took was not removed on purpose, so the two writers parted before that.
  const earlier = lossThatTook(history, store, missing, before);
  if (earlier) {
    const taken = docFrom(earlier.lost).keys.difference(held.keys);
    return staleBaseOf(history, earlier) ?? withoutLines(file, bytes, ({ key }) => taken.has(key));
  }

  const wasInThisFile = base === after ? versions.earlierTwin(after) !== undefined : base.fileId === loss.fileId;
  if (wasInThisFile && loss.lostCount > 0) return bytes;

  // A task may have added to its copy. The shared file never had those lines, so nobody removed them from it.
  const own = docFrom(without(missing, docFrom(loss.returned)));
  return withoutLines(file, bytes, ({ key }) => own.keys.has(key));
}

/** The loss since which some of these lines have been missing, up to the version `until`. Not one that was meant. */
function lossThatTook(
  { versions, docs, incidents }: HistoryView,
  store: Store,
  lines: readonly Line[],
  until: VersionRecord,
): Loss | undefined {
  let missing = lines;
  for (const version of versions.upTo(until, VERSIONS_READ)) {
    missing = without(missing, docs.of(store, version.sha256));
    if (missing.length === 0) break;
    const incident = incidents.causedBy(version.id);
    if (incident?.level !== 'alert' || incident.state === 'dismissed') continue;
    const loss = incidents.losses(incident.id).find(({ after }) => after === version.id);
    if (loss && without(missing, docFrom(loss.lost)).length < missing.length) return loss;
  }
  return undefined;
}

function nearestOlderText(
  { versions, docs, blobs }: HistoryView,
  store: Store,
  loss: Loss,
  before: VersionRecord,
  after: VersionRecord,
): VersionRecord | undefined {
  const copies = STORES[store].hasTaskCopies
    ? versions.copyTextsBy(before.at, accountPrefixOf(after.path), VERSIONS_READ)
    : [];
  const written = docs.of(store, after.sha256);
  let nearest: { version: VersionRecord; distance: number } | undefined;
  let bytesRead = 0;
  for (const version of [...versions.ofFile(loss.fileId, before.id, VERSIONS_READ), ...copies]) {
    if (nearest && bytesRead > BYTES_READ) break;
    if (!version.exact) continue;
    bytesRead += blobs.sizeOf(version.sha256);
    const doc = docs.of(store, version.sha256);
    const lacksMostOfTheLoss = without(loss.lost, doc).length * 2 > loss.lost.length;
    if (doc.lines.length === 0 || !lacksMostOfTheLoss) continue;
    const distance = distanceBetween(doc, written);
    if (!nearest || distance < nearest.distance) nearest = { version, distance };
  }
  return nearest?.version;
}

/** How many lines one has and the other lacks. Those that say nothing only decide a tie. */
function distanceBetween(one: Doc, other: Doc): number {
  const counts = new Map<string, number>();
  for (const { key } of one.all) counts.set(key, (counts.get(key) ?? 0) + 1);
  for (const { key } of other.all) counts.set(key, (counts.get(key) ?? 0) - 1);
  let distance = 0;
  for (const [key, difference] of counts) distance += Math.abs(difference) * (key === '' ? 0.001 : 1);
  return distance;
}
