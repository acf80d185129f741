/** What else changed around the versions being judged: the evidence for moves, renames and mass deletions. */

import type { Id } from '../../src-shared/domain/model.ts';
import { isTaskCopy } from '../../src-shared/domain/stores.ts';
import { EMPTY_DOC, without } from '../../src-shared/text/lines.ts';
import type { Line } from '../../src-shared/text/lines.ts';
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
  const [a, b] = [one.place.anchor.path, other.place.anchor.path];
  return one.file.store === other.file.store && (isWithin(a, b) || isWithin(b, a));
}

export function linesAddedBy({ docs, versions }: History, version: VersionRecord, { store }: FileRecord): Line[] {
  const previous = versions.previous(version);
  return without(docs.of(store, version.sha256).lines, previous ? docs.of(store, previous.sha256) : EMPTY_DOC);
}

/** Changes that are found together, at a start, may have been made days apart. */
export function happenedTogether(one: VersionRecord, other: VersionRecord): boolean {
  return Math.abs(happenedAt(one) - happenedAt(other)) <= SAME_MOMENT_MS;
}

export class NearbyChanges {
  readonly #sources: Sources;
  readonly #history: History;
  readonly #load: () => FileChange[];
  readonly #added = new Map<Id, Line[]>();
  #groups: Map<string, FileChange[]> | null = null;

  constructor(sources: Sources, versions: readonly VersionRecord[]) {
    const { history } = sources;
    const { layout } = sources.locations;
    const times = versions.map((version) => version.at).sort((a, b) => a - b);
    this.#history = history;
    this.#sources = sources;
    // Most changes only add text and need no evidence, so none is read until it is asked for.
    this.#load = () =>
      history.versions
        .between((times[0] ?? 0) - SAME_MOMENT_MS, (times.at(-1) ?? 0) + SAME_MOMENT_MS)
        .flatMap((version) => fileChangeOf(history, layout, version) ?? [])
        .filter(({ file }) => !isTaskCopy(file));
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
    const renamed = this.#near(`text ${before.fingerprint}`, subject).filter(
      ({ version }) => version.origin === 'first',
    );
    const nested = this.#near('store project-instructions', subject).filter((other) => areNested(subject, other));
    return [...new Set([...this.#near(`neighbours ${neighbourhoodOf(subject)}`, subject), ...nested, ...renamed])]
      .filter(({ file }) => file.realPath !== subject.file.realPath && file.sha256 !== null)
      .filter(({ version }) => isInTime(version) && !wasAlwaysThere(version))
      .filter(({ file }) => !inOtherCheckouts(this.#sources, subject.file, file))
      .flatMap(({ version, file }) => this.#addedBy(version, file));
  }

  /** Deletions under the same root, the subject's own included. */
  deletions(subject: FileChange): FileChange[] {
    return this.#near(`deleted ${rootOf(subject.place)}`, subject);
  }

  /** The same change, seen through another path that leads to the same file. */
  mirrors(subject: FileChange): FileChange[] {
    return this.#near(`real ${subject.file.realPath}`, subject).filter(
      ({ version, file }) => file.id !== subject.file.id && version.sha256 === subject.version.sha256,
    );
  }

  #near(group: string, { version }: FileChange): FileChange[] {
    this.#groups ??= this.#group();
    return (this.#groups.get(group) ?? []).filter((other) => Math.abs(other.version.at - version.at) <= SAME_MOMENT_MS);
  }

  #group(): Map<string, FileChange[]> {
    const groups = new Map<string, FileChange[]>();
    for (const change of this.#load()) {
      const { version, file, place } = change;
      const names =
        version.sha256 === null
          ? [`deleted ${rootOf(place)}`]
          : [`neighbours ${neighbourhoodOf(change)}`, `text ${version.fingerprint}`, `store ${file.store}`];
      for (const name of [...names, `real ${file.realPath}`]) {
        if (!groups.get(name)?.push(change)) groups.set(name, [change]);
      }
    }
    return groups;
  }

  #addedBy(version: VersionRecord, file: FileRecord): Line[] {
    let added = this.#added.get(version.id);
    if (!added) {
      added = linesAddedBy(this.#history, version, file);
      this.#added.set(version.id, added);
    }
    return added;
  }
}
