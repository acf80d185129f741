/** Gathers what the rules may know of one change. */
import path from 'node:path';
import type { Id } from '../../src-shared/domain/model.ts';
import { formatOf, hasTaskCopies, isProjectList, STORES } from '../../src-shared/domain/stores.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { docFrom, without } from '../../src-shared/text/lines.ts';
import { isIndex, isNote, noteOf } from '../claude/memory-index.ts';
import type { FileRecord } from '../history/files.ts';
import { withForgottenLinesFrom } from '../history/forgotten-lines.ts';
import type { History } from '../history/history.ts';
import { NEWEST } from '../history/versions.ts';
import type { VersionRecord } from '../history/versions.ts';
import type { HistoryView } from '../history/view.ts';
import { linesWithSecrets } from '../secrets/secrets.ts';
import { isLoss } from '../verdicts/provenance.ts';
import type { Change, Ending, Past, Role } from '../verdicts/verdict.ts';
import { accountPrefixOf, copiesBehind } from './copies.ts';
import type { FileChange, NearbyChanges } from './nearby-changes.ts';

/** How far back a stale writer's base is looked for. An exact return is found however old. */
export const VERSIONS_READ = 30;
const BYTES_READ = 4 * 2 ** 20;
const COPY_TEXTS_READ = 60;

export interface PastVersion extends Past {
  readonly version: VersionRecord;
}

/** Oldest first. A loss that the user has dismissed was meant, and counts as an edit. */
export function pastOf(
  history: HistoryView,
  file: FileRecord,
  before: Id = NEWEST,
  limit = VERSIONS_READ,
): PastVersion[] {
  const past: PastVersion[] = [];
  let bytes = 0;
  for (const version of history.versions.ofFile(file.id, before, limit)) {
    // What a session merely loaded would pass for a text that the file once held.
    if (!version.exact && past.length > 0) continue;
    bytes += history.blobs.sizeOf(version.sha256);
    if (past.length >= 2 && bytes > BYTES_READ) break;
    const verdict = version.verdict ?? 'edit';
    const wasMeant = isLoss({ verdict }) && history.incidents.causedBy(version.id)?.state === 'dismissed';
    past.unshift({
      version,
      at: version.at,
      doc: history.docs.of(file.store, version.sha256),
      verdict: wasMeant ? 'edit' : verdict,
    });
  }
  return past;
}

export interface Evidence extends Change {
  readonly history: readonly PastVersion[];
  readonly before: VersionRecord;
  readonly twin: VersionRecord | undefined;
  /** Session copies that said exactly this. */
  readonly copies: readonly VersionRecord[];
}

export function gather(history: History, nearby: NearbyChanges, subject: FileChange, before: VersionRecord): Evidence {
  const { version, file } = subject;
  const after = history.docs.of(file.store, version.sha256);
  const past = pastOf(history, file, version.id, version.sha256 === null ? 1 : VERSIONS_READ).map((each) =>
    each.version.redacted ? { ...each, doc: withForgottenLinesFrom(after, each.doc) } : each,
  );
  const twin = history.versions.earlierTwin(version);
  const entries = isIndex(file) && version.sha256 !== null ? (past.at(-1)?.doc.lines ?? []) : [];
  const deleted = new Set(entries.length ? nearby.deletions(subject).map((each) => each.file.path) : []);
  const unwanted = [
    ...entries.filter((entry) => deleted.has(noteOf(entry, file.path) ?? '')),
    ...linesWithSecrets(without(past.at(-1)?.doc.lines ?? [], after)),
  ];
  const evidence: Evidence = {
    history: past,
    before,
    after,
    role: roleOf(file),
    format: formatOf(file),
    name: path.basename(file.path),
    ending: endingOf(history, file, before, version),
    twin,
    twinAt: twin?.at,
    copies: [],
    elsewhere: nearby.elsewhere(subject, before),
    unwanted: docFrom(unwanted).keys,
  };
  return hasTaskCopies(file) ? { ...evidence, ...fromCopies(history, subject, before) } : evidence;
}

export function roleOf(file: FileRecord): Role {
  if (isIndex(file)) return 'index';
  if (isNote(file)) return 'note';
  return STORES[file.store].holds === 'instructions' ? 'instructions' : 'other';
}

/** Few changes take a file's last line, so the bytes are read only when a rule asks. */
export function endingOf(
  { blobs }: History,
  file: FileRecord,
  before: VersionRecord,
  version: VersionRecord,
): Ending | undefined {
  const older = before.sha256;
  const newer = version.sha256;
  if (older === null || newer === null || isProjectList(file)) return undefined;
  const endsItsLine = (hash: string): boolean =>
    /[\n\r]/.test(decode(blobs.find(hash) ?? new Uint8Array()).text.slice(-1));
  return {
    get hadLineEnd() {
      return endsItsLine(older);
    },
    get hasLineEnd() {
      return endsItsLine(newer);
    },
    get isSameSize() {
      return blobs.sizeOf(older) === blobs.sizeOf(newer);
    },
  };
}

function fromCopies(history: History, { version, file }: FileChange, before: VersionRecord): Partial<Evidence> {
  const copies = copiesBehind(history, version);
  const firstSeenAt = history.versions.first(file.id)?.at ?? 0;
  const olderCopies = history.versions
    .copyTextsBy(before.at, accountPrefixOf(file.path), COPY_TEXTS_READ)
    .map((copy): Past => ({
      doc: history.docs.of(file.store, copy.sha256),
      verdict: copy.changedAt <= firstSeenAt ? 'first' : 'edit',
      at: copy.at,
    }));
  return {
    copies,
    olderCopies,
    matchesOlderCopy: copies.some((copy) => copy.changedAt <= before.at),
    matchesNewerCopy: copies.some((copy) => copy.changedAt > before.at),
  };
}
