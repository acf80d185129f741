/** Shapes history for the window. */

import type { Filter } from '../../../src-shared/api/methods.ts';
import type {
  DayActivity,
  Diff,
  OperationSummary,
  TimelineEntry,
  TimelinePage,
  VersionText,
} from '../../../src-shared/api/views.ts';
import type { Id, MemoryFile } from '../../../src-shared/domain/model.ts';
import { proseDiff } from '../../../src-shared/text/diff.ts';
import { readableText } from '../../claude/memory-text.ts';
import { iso } from '../../history/database.ts';
import { publicFile } from '../../history/files.ts';
import type { History } from '../../history/history.ts';
import type { PreventedRecord } from '../../history/prevented.ts';
import { NEWEST, publicVersion } from '../../history/versions.ts';
import type { VersionRecord } from '../../history/versions.ts';
import { maskSecrets } from '../../secrets/secrets.ts';
import { operationSummary } from './operation-summary.ts';

const ACTIVITY_DAYS = 30;
const LONGEST_TEXT = 500_000;

export function timelinePage(history: History, filter: Filter, before: Id | undefined, limit: number): TimelinePage {
  const versions = history.versions.page(filter, before, limit + 1);
  const older = versions.length > limit ? versions.pop() : undefined;
  // A gap or a prevented loss belongs to the page that holds the version after it.
  const upTo = before ? (versions[0]?.at ?? 0) : NEWEST;
  const gaps = history.runs.gaps((older ?? versions.at(-1))?.at ?? NEWEST, upTo);
  const prevented = history.prevented.between(filter, older?.at ?? 0, upTo);
  const others: { at: number; entry: TimelineEntry }[] = [
    ...gaps.map(({ from, to }) => ({ at: to, entry: { type: 'gap', from: iso(from), to: iso(to) } as const })),
    ...prevented.map((record) => ({ at: record.at, entry: preventedEntry(history, record) })),
  ].sort((a, b) => b.at - a.at);
  const files = new Map<Id, MemoryFile>();
  const operations = new Map<Id | null, OperationSummary>();
  for (const id of new Set(versions.flatMap((version) => version.operation ?? []))) {
    operations.set(id, operationSummary(history, id));
  }
  const entries: TimelineEntry[] = [];
  const addOthersAfter = (time: number): void => {
    while (others[0] && others[0].at > time) {
      entries.push(others[0].entry);
      others.shift();
    }
  };
  for (const version of versions) {
    addOthersAfter(version.at);
    const file = files.get(version.fileId) ?? publicFile(history.files.get(version.fileId));
    files.set(file.id, file);
    const cause = history.incidents.causedBy(version.id);
    const incident = cause ? { id: cause.id, kind: cause.kind, level: cause.level } : null;
    const operation = operations.get(version.operation) ?? null;
    entries.push({ type: 'version', version: publicVersion(version), file, incident, operation });
  }
  addOthersAfter(0);
  return { entries, next: older ? (versions.at(-1)?.id ?? null) : null };
}

function preventedEntry({ files }: History, { key, at, file, lines, author }: PreventedRecord): TimelineEntry {
  return { type: 'prevented', key, at: iso(at), file: publicFile(files.get(file)), lines, author };
}

export function activity({ versions }: History, filter: Filter, now: number): DayActivity[] {
  const today = new Date(now);
  const midnight = (daysAgo: number): number =>
    new Date(today.getFullYear(), today.getMonth(), today.getDate() - daysAgo).getTime();
  return Array.from({ length: ACTIVITY_DAYS }, (_, i) => {
    const daysAgo = ACTIVITY_DAYS - 1 - i;
    const counted = versions.activity(filter, midnight(daysAgo), midnight(daysAgo - 1));
    const [following] = counted.latest === null ? [] : versions.following(versions.get(counted.latest), 1);
    return { day: iso(midnight(daysAgo)), ...counted, before: following?.id ?? null };
  });
}

/** Keys are masked before the diff, which cuts lines into pieces that no rule would know. */
function textOf(history: History, version: VersionRecord | undefined): string {
  return version
    ? maskSecrets(readableText(history.files.get(version.fileId).store, history.blobs.get(version.sha256)))
    : '';
}

export function versionText(history: History, id: Id): VersionText {
  const version = history.versions.get(id);
  const file = publicFile(history.files.get(version.fileId));
  const bytes = history.blobs.get(version.sha256);
  const text = readableText(file.store, bytes);
  return {
    version: publicVersion(version),
    file,
    previous: history.versions.previous(version)?.id ?? null,
    text: text.slice(0, LONGEST_TEXT),
    bytes: bytes?.length ?? 0,
    truncated: text.length > LONGEST_TEXT,
  };
}

export function compare(history: History, from: Id | undefined, to: Id): Diff {
  const newer = history.versions.get(to);
  const older = from === undefined ? history.versions.previous(newer) : history.versions.get(from);
  return proseDiff(textOf(history, older), textOf(history, newer));
}
