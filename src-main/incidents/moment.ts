/** What else changed around the versions being judged: the evidence for moves, renames and mass deletions. */

import { EMPTY_DOC, without } from '../../src-shared/lines.ts';
import type { Line } from '../../src-shared/lines.ts';
import type { Id } from '../../src-shared/model.ts';
import { isTaskCopy } from '../../src-shared/stores.ts';
import type { Atlas } from '../claude/atlas.ts';
import { accountOf } from '../claude/cowork-sessions.ts';
import { rootOf } from '../claude/layout.ts';
import type { Layout, Place } from '../claude/layout.ts';
import { isWithin } from '../files.ts';
import type { FileRecord } from '../history/files.ts';
import type { History } from '../history/history.ts';
import { happenedAt } from '../history/versions.ts';
import type { VersionRecord } from '../history/versions.ts';
import { inOtherCheckouts } from './worktrees.ts';

/** Changes this close together have one cause. */
export const SAME_MOMENT_MS = 2000;
/** Text that reached another file this long before it left its own has moved. */
export const LOOK_BACK_MS = 10 * 60_000;

export interface Happening {
  readonly version: VersionRecord;
  readonly file: FileRecord;
  readonly place: Place;
}

export function happeningOf(history: History, layout: Layout, version: VersionRecord): Happening | null {
  const place = layout.placeOf(version.path);
  return place && { version, place, file: history.files.get(version.fileId) };
}

/** Text may move between the files of one project, one Cowork account, or one user's own instructions. */
export function neighbourhoodOf({ file, place }: Happening): string {
  if (place.anchor.kind === 'cowork') return accountOf(place);
  return file.project ? `project ${file.project.id}` : rootOf(place);
}

/** The instructions in a parent folder belong to every project below it. */
function areNested(one: Happening, other: Happening): boolean {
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

export class Moment {
  readonly #atlas: Atlas;
  readonly #history: History;
  readonly #load: () => Happening[];
  readonly #added = new Map<Id, Line[]>();
  #groups: Map<string, Happening[]> | null = null;

  constructor(history: History, atlas: Atlas, versions: readonly VersionRecord[]) {
    const { layout } = atlas;
    const times = versions.map((version) => version.at).sort((a, b) => a - b);
    this.#history = history;
    this.#atlas = atlas;
    // Most changes only add text and need no evidence, so none is read until it is asked for.
    this.#load = () =>
      history.versions
        .between((times[0] ?? 0) - SAME_MOMENT_MS, (times.at(-1) ?? 0) + SAME_MOMENT_MS)
        .flatMap((version) => happeningOf(history, layout, version) ?? [])
        .filter(({ file }) => !isTaskCopy(file));
  }

  /** Lines that appeared in the file's neighbours, or under a new name anywhere. */
  elsewhere(subject: Happening, before: VersionRecord): Line[] {
    const firstSeenAt = this.#history.versions.first(subject.file.id)?.at ?? 0;
    // The first scan finds every file at once. A file in a renamed folder is as old, but is found with the deletion.
    const wasAlwaysThere = ({ verdict, changedAt, at }: VersionRecord): boolean =>
      verdict === 'first' && changedAt <= firstSeenAt && at - firstSeenAt < subject.version.at - at;
    // Only the latest time of a deletion is known. A rename keeps the mtime; a write that is hours old does not.
    const isInTime = (other: VersionRecord): boolean =>
      subject.version.sha256 === null ||
      (happenedTogether(other, subject.version) &&
        (other.fingerprint === before.fingerprint || other.modifiedAt >= subject.version.modifiedAt - LOOK_BACK_MS));
    const renamed = this.#near(`text ${before.fingerprint}`, subject).filter(
      ({ version }) => version.verdict === 'first',
    );
    const nested = this.#near('store project-instructions', subject).filter((other) => areNested(subject, other));
    return [...new Set([...this.#near(`neighbours ${neighbourhoodOf(subject)}`, subject), ...nested, ...renamed])]
      .filter(({ file }) => file.realPath !== subject.file.realPath && file.sha256 !== null)
      .filter(({ version }) => isInTime(version) && !wasAlwaysThere(version))
      .filter(({ file }) => !inOtherCheckouts(this.#atlas, subject.file, file))
      .flatMap(({ version, file }) => this.#addedBy(version, file));
  }

  /** Deletions under the same root, the subject's own included. */
  deletions(subject: Happening): Happening[] {
    return this.#near(`deleted ${rootOf(subject.place)}`, subject);
  }

  /** The same change, seen through another path that leads to the same file. */
  mirrors(subject: Happening): Happening[] {
    return this.#near(`real ${subject.file.realPath}`, subject).filter(
      ({ version, file }) => file.id !== subject.file.id && version.sha256 === subject.version.sha256,
    );
  }

  #near(group: string, { version }: Happening): Happening[] {
    this.#groups ??= this.#group();
    return (this.#groups.get(group) ?? []).filter((other) => Math.abs(other.version.at - version.at) <= SAME_MOMENT_MS);
  }

  #group(): Map<string, Happening[]> {
    const groups = new Map<string, Happening[]>();
    for (const happening of this.#load()) {
      const { version, file, place } = happening;
      const names =
        version.sha256 === null
          ? [`deleted ${rootOf(place)}`]
          : [`neighbours ${neighbourhoodOf(happening)}`, `text ${version.fingerprint}`, `store ${file.store}`];
      for (const name of [...names, `real ${file.realPath}`]) {
        if (!groups.get(name)?.push(happening)) groups.set(name, [happening]);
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
