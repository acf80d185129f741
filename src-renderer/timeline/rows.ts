/**
 * Turns the timeline's entries into the rows on screen: days, gaps, changes, and runs of changes folded into one.
 * An operation of Stillkept's on several files is a run of its own.
 */
import type { TimelineEntry } from '../../src-shared/api/views.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { STORES } from '../../src-shared/domain/stores.ts';
import { count, fileTitle } from '../../src-shared/wording/phrases.ts';
import { midnight } from '../dates.ts';

const MOMENT_MS = 30_000;
const SHORTEST_RUN = 3;

export type Change = Extract<TimelineEntry, { type: 'version' }>;
type Gap = Extract<TimelineEntry, { type: 'gap' }>;
export type PreventedLoss = Extract<TimelineEntry, { type: 'prevented' }>;
/** Newest first. */
export type Run = readonly [Change, ...Change[]];

export type Row =
  | { readonly type: 'day'; readonly key: string; readonly at: string }
  | (Gap & { readonly key: string })
  | PreventedLoss
  | { readonly type: 'run'; readonly key: string; readonly changes: Run; readonly isUnfolded: boolean }
  | { readonly type: 'change'; readonly key: Id; readonly change: Change; readonly run: string | null };

/** A run is open if the user opened it or if it holds the selection. */
export function toRows(
  entries: readonly TimelineEntry[],
  unfolded: ReadonlySet<string>,
  selected: Row['key'] | null,
): Row[] {
  let day: number | undefined;
  return gather(entries).flatMap((item) => {
    const at = timeOf(item);
    const rows = 'type' in item ? [singleRow(item)] : runRows(item, unfolded, selected);
    if (midnight(at) === day) return rows;
    day = midnight(at);
    return [{ type: 'day', key: `day-${rows[0]?.key}`, at }, ...rows];
  });
}

function timeOf(item: Gap | PreventedLoss | Run): string {
  if (!('type' in item)) return item[0].version.at;
  return item.type === 'gap' ? item.to : item.at;
}

function singleRow(item: Gap | PreventedLoss): Row {
  return { ...item, key: item.type === 'gap' ? `gap-${item.from}` : `prevented-${item.key}` };
}

function gather(entries: readonly TimelineEntry[]): (Gap | PreventedLoss | Run)[] {
  const items: (Gap | PreventedLoss | [Change, ...Change[]])[] = [];
  for (const entry of entries) {
    const run = items.at(-1);
    if (entry.type !== 'version') items.push(entry);
    else if (Array.isArray(run) && belongTogether(run.at(-1) ?? run[0], entry)) run.push(entry);
    else items.push([entry]);
  }
  return items;
}

function belongTogether(newer: Change, older: Change): boolean {
  if (newer.operation || older.operation) return newer.operation?.id === older.operation?.id;
  if (isImported(newer) !== isImported(older)) return false;
  const apart = Math.abs(Date.parse(newer.version.at) - Date.parse(older.version.at));
  if (apart > MOMENT_MS || midnight(newer.version.at) !== midnight(older.version.at)) return false;
  // A loss never hides among ordinary changes.
  if (newer.incident || older.incident) return newer.incident?.id === older.incident?.id;
  if (isFirst(newer) && isFirst(older)) return true;
  return newer.file.project !== null && newer.file.project.id === older.file.project?.id;
}

function isImported({ version }: Change): boolean {
  return version.source === 'import';
}

function isFirst({ version }: Change): boolean {
  return version.verdict === 'first';
}

function runRows(changes: Run, unfolded: ReadonlySet<string>, selected: Row['key'] | null): Row[] {
  const changeRows = (run: string | null): Row[] =>
    changes.map((change) => ({ type: 'change', key: change.version.id, change, run }));
  const isOneOperation = changes.length > 1 && changes[0].operation;
  if (changes.length < SHORTEST_RUN && !isOneOperation) return changeRows(null);
  // A run grows at both ends, by live changes and by older pages, so it answers to the key of any member.
  const keys = changes.map(({ version }) => `run-${version.id}`);
  const key = keys.find((each) => each === selected || unfolded.has(each)) ?? `run-${changes[0].version.id}`;
  const isUnfolded = unfolded.has(key) || changes.some(({ version }) => version.id === selected);
  return [{ type: 'run', key, changes, isUnfolded }, ...(isUnfolded ? changeRows(key) : [])];
}

export function describeRun(changes: Run): { title: string; note: string } {
  const [{ file }] = changes;
  const files = new Set(changes.map((change) => change.file.id)).size;
  const note = changes.every(isFirst) ? 'First seen' : count(changes.length, 'change');
  if (files === 1) return { title: fileTitle(file), note };
  const sameProject = changes.every((change) => change.file.project?.id === file.project?.id);
  const sameStore = changes.every((change) => change.file.store === file.store);
  const place = sameProject ? (file.project?.name ?? (sameStore ? STORES[file.store].label : null)) : null;
  const specs = changes.map((change) => STORES[change.file.store]);
  const noun = specs.every(({ holds }) => holds === 'notes') ? 'note' : 'file';
  if (place) return { title: `${place} · ${count(files, noun)}`, note };
  return { title: count(files, specs.some(({ isBeyondMemory }) => isBeyondMemory) ? 'file' : 'memory file'), note };
}
