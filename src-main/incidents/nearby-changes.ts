/** What else changed around the versions being judged: the evidence for moves, renames and mass deletions. */

import type { Id } from '../../src-shared/domain/model.ts';
import { isTaskCopy } from '../../src-shared/domain/stores.ts';
import { without } from '../../src-shared/text/lines.ts';
import type { Doc, Line } from '../../src-shared/text/lines.ts';
import { timesIn } from '../../src-shared/text/repeats.ts';
import { accountOf } from '../claude/cowork-sessions.ts';
import { rootOf } from '../claude/layout.ts';
import type { Layout, Place } from '../claude/layout.ts';
import type { FileRecord } from '../history/files.ts';
import type { History } from '../history/history.ts';
import { happenedAt } from '../history/versions.ts';
import type { VersionRecord } from '../history/versions.ts';
import { isWithin } from '../system/files.ts';
import type { Sources } from './sources.ts';
import { inOtherCheckouts } from './worktrees.ts';

/** Changes this close together have one cause. */
export const SAME_MOMENT_MS = 2000;
/** Text that reached another file this long before it left its own has moved. */
export const LOOK_BACK_MS = 10 * 60_000;
/** So many changes of one moment are searched for reworded text. Text that moved as it was is found among all. */
const MOST_COMPARED = 60;

export interface FileChange {
  readonly version: VersionRecord;
  readonly file: FileRecord;
  readonly place: Place;
}

export function fileChangeOf(history: History, layout: Layout, version: VersionRecord): FileChange | null {
  const place = layout.placeOf(version.path);
  return place && { version, place, file: history.files.get(version.fileId) };
}

/** Text may move between the files of one project, one Cowork account, or one user's own instructions. */
export function neighbourhoodOf({ file, place }: FileChange): string {
  if (place.anchor.kind === 'cowork') return accountOf(place);
  return file.project ? `project ${file.project.id}` : rootOf(place);
}

/** The instructions in a parent folder belong to every project below it. */
function areNested(one: FileChange, other: FileChange): boolean {
  if (one.file.store !== other.file.store) return false;
  const a = one.place.anchor.path;
  const b = other.place.anchor.path;
  return isWithin(a, b) || isWithin(b, a);
}

export function linesAddedBy({ docs, versions }: History, version: VersionRecord, { store }: FileRecord): Line[] {
  const previous = versions.previous(version);
  return oftenerIn(docs.of(store, version.sha256), docs.of(store, previous?.sha256 ?? null));
}

/** The lines that stand more often in one text than in the other. */
export function oftenerIn(one: Doc, other: Doc): Line[] {
  return one.lines.filter((line) => !other.keys.has(line.key) || timesIn(one, line) > timesIn(other, line));
}

/** Changes that are found together, at a start, may have been made days apart. */
export function happenedTogether(one: VersionRecord, other: VersionRecord): boolean {
  return Math.abs(happenedAt(one) - happenedAt(other)) <= SAME_MOMENT_MS;
}

export class NearbyChanges {
  readonly #sources: Sources;
  readonly #history: History;
  readonly #from: number;
  readonly #to: number;
  readonly #added = new Map<Id, Line[]>();
  readonly #windows = new Map<string, readonly FileChange[]>();
  #loaded: FileChange[] | null = null;
  #groups: Map<string, FileChange[]> | null = null;
  #byAddedLine: Map<string, FileChange[]> | null = null;

  constructor(sources: Sources, versions: readonly VersionRecord[]) {
    const times = versions.map((version) => version.at).sort((a, b) => a - b);
    this.#history = sources.history;
    this.#sources = sources;
    this.#from = times[0] ?? 0;
    this.#to = times.at(-1) ?? 0;
  }

  /** Lines that appeared in the file's neighbours, or under a new name anywhere. */
  elsewhere(subject: FileChange, before: VersionRecord): Line[] {
    const firstSeenAt = this.#history.versions.first(subject.file.id)?.at ?? 0;
    // The first scan finds every file at once. A file in a renamed folder is as old, but is found with the deletion.
    const wasAlwaysThere = ({ origin, changedAt, at }: VersionRecord): boolean =>
      origin === 'first' && changedAt <= firstSeenAt && at - firstSeenAt < subject.version.at - at;
    // Only the latest time of a deletion is known. A rename keeps the mtime; a write that is hours old does not.
    const isInTime = (other: VersionRecord): boolean =>
      subject.version.sha256 === null ||
      (happenedTogether(other, subject.version) &&
        (other.fingerprint === before.fingerprint || other.modifiedAt >= subject.version.modifiedAt - LOOK_BACK_MS));
    const isSource = ({ version, file }: FileChange): boolean =>
      file.realPath !== subject.file.realPath &&
      file.sha256 !== null &&
      isInTime(version) &&
      !wasAlwaysThere(version) &&
      !inOtherCheckouts(this.#sources, subject.file, file);
    const isRenamed = (other: FileChange): boolean => other.version.origin === 'first' && isSource(other);
    // A file under a new name accounts for every line. When a whole folder is renamed, no other need be read.
    const renamed = this.#near(`text ${before.fingerprint}`, subject).find(isRenamed);
    if (renamed && subject.version.sha256 === null) return this.#addedBy(renamed);

    const neighbours = this.neighbours(subject);
    const nested = this.#near('store project-instructions', subject).filter((other) => areNested(subject, other));
    const others = new Set([...neighbours, ...nested, ...(renamed ? [renamed] : [])]);
    const sources = [...others].filter(isSource);
    return this.#likeliestOf(sources, subject, before).flatMap((other) => this.#addedBy(other));
  }

  /** Of very many changes at once, those that hold a line of the subject's, and those stored next to it. */
  #likeliestOf(changes: FileChange[], subject: FileChange, before: VersionRecord): FileChange[] {
    if (changes.length <= MOST_COMPARED) return changes;
    const { docs } = this.#history;
    const { store } = subject.file;
    const gone = without(docs.of(store, before.sha256).lines, docs.of(store, subject.version.sha256));
    const candidates = new Set(changes);
    const holders = gone.flatMap(({ key }) => this.#changesAdding(key).find((other) => candidates.has(other)) ?? []);
    const later = changes.findIndex(({ version }) => version.id > subject.version.id);
    const start = Math.max(0, (later < 0 ? changes.length : later) - MOST_COMPARED / 2);
    return [...new Set([...holders, ...changes.slice(start, start + MOST_COMPARED)])];
  }

  #changesAdding(key: string): FileChange[] {
    if (!this.#byAddedLine) {
      this.#byAddedLine = new Map();
      for (const change of this.#all)
        for (const line of this.#addedBy(change)) addTo(this.#byAddedLine, line.key, change);
    }
    return this.#byAddedLine.get(key) ?? [];
  }

  /** What was written in the same neighbourhood, the subject's own change included. */
  neighbours(subject: FileChange): readonly FileChange[] {
    return this.#near(`neighbours ${neighbourhoodOf(subject)}`, subject);
  }

  /** Deletions under the same root, the subject's own included. */
  deletions(subject: FileChange): readonly FileChange[] {
    return this.#near(`deleted ${rootOf(subject.place)}`, subject);
  }

  /** The same change, seen through another path that leads to the same file. */
  mirrors(subject: FileChange): FileChange[] {
    return this.#near(`real ${subject.file.realPath}`, subject).filter(
      ({ version, file }) => file.id !== subject.file.id && version.sha256 === subject.version.sha256,
    );
  }

  /** The changes of a burst get the very same array, so that what is worked out from it can be kept. */
  #near(name: string, { version }: FileChange): readonly FileChange[] {
    this.#groups ??= groupsOf(this.#all);
    const group = this.#groups.get(name) ?? [];
    const isNear = (other: FileChange): boolean => Math.abs(other.version.at - version.at) <= SAME_MOMENT_MS;
    const start = group.findIndex(isNear);
    if (start < 0) return [];
    const end = group.findLastIndex(isNear) + 1;
    const key = `${start} ${end} ${name}`;
    const near = this.#windows.get(key) ?? group.slice(start, end);
    this.#windows.set(key, near);
    return near;
  }

  /** Most changes only add text and need no evidence, so none is read until it is asked for. Oldest first. */
  get #all(): FileChange[] {
    this.#loaded ??= this.#history.versions
      .between(this.#from - SAME_MOMENT_MS, this.#to + SAME_MOMENT_MS)
      .flatMap((version) => fileChangeOf(this.#history, this.#sources.locations.layout, version) ?? [])
      .filter(({ file }) => !isTaskCopy(file));
    return this.#loaded;
  }

  #addedBy({ version, file }: FileChange): Line[] {
    let added = this.#added.get(version.id);
    if (!added) {
      added = linesAddedBy(this.#history, version, file);
      this.#added.set(version.id, added);
    }
    return added;
  }
}

function groupsOf(changes: readonly FileChange[]): Map<string, FileChange[]> {
  const groups = new Map<string, FileChange[]>();
  for (const change of changes) {
    const { version, file, place } = change;
    const names =
      version.sha256 === null
        ? [`deleted ${rootOf(place)}`]
        : [`neighbours ${neighbourhoodOf(change)}`, `text ${version.fingerprint}`, `store ${file.store}`];
    for (const name of [...names, `real ${file.realPath}`]) addTo(groups, name, change);
  }
  return groups;
}

function addTo(groups: Map<string, FileChange[]>, name: string, change: FileChange): void {
  const group = groups.get(name);
  if (group) group.push(change);
  else groups.set(name, [change]);
}
