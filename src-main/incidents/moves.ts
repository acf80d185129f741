/** Text that reached another file of its project, minutes before it left its own or at any time since. */

import type { Id } from '../../src-shared/domain/model.ts';
import { frontmatterLength } from '../../src-shared/text/blocks.ts';
import { docFrom, textsOf, without } from '../../src-shared/text/lines.ts';
import type { Doc, Line } from '../../src-shared/text/lines.ts';
import { placesBack } from '../../src-shared/text/repeats.ts';
import { isIndex, noteOf } from '../claude/memory-index.ts';
import type { History } from '../history/history.ts';
import type { Loss } from '../history/incidents.ts';
import { happenedAt } from '../history/versions.ts';
import type { VersionRecord } from '../history/versions.ts';
import { bulkOf, CLEARLY, notReworded } from '../verdicts/rewording.ts';
import { fileChangeOf, linesAddedBy, LOOK_BACK_MS, neighbourhoodOf, SAME_MOMENT_MS } from './nearby-changes.ts';
import type { FileChange } from './nearby-changes.ts';
import type { Sources } from './sources.ts';
import { inOtherCheckouts } from './worktrees.ts';

/** Text is looked for in so many of the latest versions, and a renamed file among many more. */
const VERSIONS_READ = 500;
const VERSIONS_LISTED = 20_000;
/** A note that was renamed or merged, and touched up on the way, leaves this share behind at most. */
const LEFT_BY_A_MOVE = 0.3;

/** Whether a file lives on elsewhere, though `gone` is nowhere. A merged note's frontmatter is not expected to. */
export function livesOn({ all, lines }: Doc, gone: readonly Line[]): boolean {
  const body = docFrom(all.slice(frontmatterLength(textsOf(all))));
  const goneOfBody = gone.filter(({ key }) => body.keys.has(key));
  return bulkOf(gone) < bulkOf(lines) * LEFT_BY_A_MOVE || bulkOf(goneOfBody) < bulkOf(body.lines) * LEFT_BY_A_MOVE;
}

interface Recent {
  readonly since: number;
  readonly latest: readonly VersionRecord[];
  readonly newFilesByFingerprint: ReadonlyMap<number, readonly VersionRecord[]>;
}

/** It remembers what it has read, so make a new one when versions have been added. */
export class Moves {
  readonly #history: History;
  readonly #sources: Sources;
  readonly #recent = new Map<Id | null, Recent>();
  readonly #changes = new Map<Id, FileChange | null>();
  readonly #arrived = new Map<Id, Line[]>();

  constructor(sources: Sources) {
    this.#history = sources.history;
    this.#sources = sources;
  }

  /** Whether any other file has gained text in time. */
  arePossible(subject: FileChange, before: VersionRecord): boolean {
    return this.#changesAround(subject, before).length > 0;
  }

  /** Those of `gone` that another file has taken over. */
  among(subject: FileChange, before: VersionRecord, gone: readonly Line[]): Line[] {
    if (gone.length === 0) return [];
    const changes = this.#changesAround(subject, before);
    const arrived = this.#arrivedIn(changes);
    if (arrived.lines.length === 0) return [];
    let left = without(gone, arrived);
    // An index entry echoes its note's description, and an edit its neighbours: only a deleted file moves in other words.
    if (isIndex(subject.file)) left = left.filter((entry) => !this.#leadsToMergedNote(subject, entry, changes));
    else if (subject.version.sha256 === null) left = [...notReworded(left, arrived.lines, CLEARLY)];
    return without(gone, docFrom(left));
  }

  /** Whether all that a loss took has turned up since, in other files or in its own. */
  madeUpFor(loss: Loss): boolean {
    const { versions, docs } = this.#history;
    const subject = fileChangeOf(this.#history, this.#sources.locations.layout, versions.get(loss.after));
    if (!subject || loss.lostCount > loss.lost.length) return false;
    const { store, sha256 } = subject.file;
    const before = versions.get(loss.before);
    const back = new Set(placesBack(loss.lost, docs.of(store, subject.version.sha256), docs.of(store, sha256)));
    const missing = loss.lost.filter((_, place) => !back.has(place));
    const moved = this.among(subject, before, missing);
    const left = without(missing, docFrom(moved));
    if (moved.length === 0) return false;
    return left.length === 0 || (loss.kind === 'deleted' && livesOn(docs.of(store, before.sha256), left));
  }

  #leadsToMergedNote({ file: index }: FileChange, entry: Line, changes: readonly FileChange[]): boolean {
    const { files, versions, docs } = this.#history;
    const note = files.at(noteOf(entry, index.path) ?? '');
    if (!note) return false;
    const last = note.sha256 ?? versions.previous({ fileId: note.id, id: note.latest })?.sha256 ?? null;
    const doc = docs.of(note.store, last);
    const inOthers = this.#arrivedIn(changes.filter(({ file }) => file.id !== note.id));
    return livesOn(doc, notReworded(without(doc.lines, inOthers), inOthers.lines, CLEARLY));
  }

  #changesAround(subject: FileChange, before: VersionRecord): FileChange[] {
    const { version, file } = subject;
    const firstSeenAt = this.#history.versions.first(file.id)?.at ?? 0;
    const since = happenedAt(version) - LOOK_BACK_MS;
    const isInTime = (other: VersionRecord): boolean => {
      // The first scan finds every file at once, and none of their text is new.
      if (other.origin === 'first' && other.changedAt <= firstSeenAt) return false;
      // A deletion that is found late may have happened at any time since Stillkept last looked.
      if (version.sha256 === null) return other.at >= since;
      // A rename keeps the mtime.
      const isRename = other.fingerprint === before.fingerprint;
      return other.changedAt >= since && (isRename || other.modifiedAt >= version.modifiedAt - LOOK_BACK_MS);
    };
    const neighbourhood = neighbourhoodOf(subject);
    const isSource = (other: FileChange): boolean =>
      other.file.realPath !== file.realPath &&
      neighbourhoodOf(other) === neighbourhood &&
      !inOtherCheckouts(this.#sources, file, other.file);
    const sourcesAmong = (versions: readonly VersionRecord[]): FileChange[] =>
      versions
        .filter(isInTime)
        .flatMap((other) => this.#changeOf(other) ?? [])
        .filter(isSource);

    const { latest, newFilesByFingerprint } = this.#recentIn(file.project?.id ?? null, since);
    // A file that stands unchanged under a new name accounts for every line.
    const renamed = sourcesAmong(newFilesByFingerprint.get(before.fingerprint) ?? []).find(
      (other) => other.file.latest === other.version.id,
    );
    return renamed ? [renamed] : sourcesAmong(latest);
  }

  #recentIn(project: Id | null, since: number): Recent {
    const known = this.#recent.get(project);
    if (known && known.since <= since) return known;
    // A burst is not judged in the order of its times, and should be read for only once.
    const from = since - SAME_MOMENT_MS;
    const versions = this.#history.versions.inProjectSince(project, from, VERSIONS_LISTED);
    const newFiles = versions.filter(({ origin }) => origin === 'first');
    const recent = {
      since: from,
      latest: versions.slice(0, VERSIONS_READ),
      newFilesByFingerprint: Map.groupBy(newFiles, ({ fingerprint }) => fingerprint),
    };
    this.#recent.set(project, recent);
    return recent;
  }

  #changeOf(version: VersionRecord): FileChange | null {
    const change =
      this.#changes.get(version.id) ?? fileChangeOf(this.#history, this.#sources.locations.layout, version);
    this.#changes.set(version.id, change);
    return change;
  }

  #arrivedIn(changes: readonly FileChange[]): Doc {
    return docFrom(changes.flatMap((change) => this.#arrivedWith(change)));
  }

  /** What the change added, and its file still holds. */
  #arrivedWith({ version, file }: FileChange): Line[] {
    let arrived = this.#arrived.get(version.id);
    if (!arrived) {
      const now = this.#history.docs.of(file.store, file.sha256);
      arrived = linesAddedBy(this.#history, version, file).filter(({ key }) => now.keys.has(key));
      this.#arrived.set(version.id, arrived);
    }
    return arrived;
  }
}
