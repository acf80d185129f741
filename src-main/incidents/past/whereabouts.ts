/** Where text that left a file is now: in a neighbour, under another name, or in git's keeping. */

import path from 'node:path';
import { isTaskCopy } from '../../../src-shared/domain/stores.ts';
import { without } from '../../../src-shared/text/lines.ts';
import type { Doc, Line } from '../../../src-shared/text/lines.ts';
import { holdsNotes, isIndex } from '../../claude/memory-index.ts';
import type { FileRecord } from '../../history/files.ts';
import type { VersionRecord } from '../../history/versions.ts';
import { CLEARLY, notReworded } from '../../verdicts/rewording.ts';
import { GitFile } from '../git-file.ts';
import { livesOn } from '../moves.ts';
import type { Sources } from '../sources.ts';
import { inOtherCheckouts } from '../worktrees.ts';

/** It lists the files once, so make a new one for each round of judging. */
export class Whereabouts {
  readonly #sources: Sources;
  readonly #byProject: ReadonlyMap<number | undefined, readonly FileRecord[]>;
  readonly #notesByName: ReadonlyMap<string, readonly FileRecord[]>;

  constructor(sources: Sources) {
    this.#sources = sources;
    const present = sources.history.files.present().filter((file) => !isTaskCopy(file));
    const notes = present.filter(({ store }) => holdsNotes(store));
    this.#byProject = Map.groupBy(present, ({ project }) => project?.id);
    this.#notesByName = Map.groupBy(notes, (file) => path.basename(file.path));
  }

  /** Those of the lines, last seen in `before`, that are nowhere else. */
  nowhereElse(file: FileRecord, before: VersionRecord, lines: readonly Line[]): readonly Line[] {
    if (this.#wentWithItsFolder(file, before)) return [];
    let left = lines;
    for (const other of this.#byProject.get(file.project?.id) ?? []) {
      if (left.length === 0) break;
      if (other.realPath === file.realPath || inOtherCheckouts(this.#sources, file, other)) continue;
      left = without(left, this.#textOf(other));
      // An index entry echoes its note's description without taking its place.
      if (!isIndex(file) && !isIndex(other)) left = notReworded(left, this.#gainedSince(other, before.at), CLEARLY);
    }
    return left.length > 0 ? this.#notInGit(file, left) : left;
  }

  /** A memory folder that follows its project to a new place belongs to another project from then on. */
  #wentWithItsFolder(file: FileRecord, before: VersionRecord): boolean {
    if (file.sha256 !== null || !holdsNotes(file.store)) return false;
    const held = this.#sources.history.docs.of(file.store, before.sha256);
    const namesakes = this.#notesByName.get(path.basename(file.path)) ?? [];
    return namesakes.some((other) => livesOn(held, without(held.lines, this.#textOf(other))));
  }

  #gainedSince(file: FileRecord, time: number): Line[] {
    const { versions, docs } = this.#sources.history;
    return without(this.#textOf(file).lines, docs.of(file.store, versions.asOf(file.id, time)?.sha256 ?? null));
  }

  /** A line that is still staged was taken by something other than git, and git does not mean it to be gone. */
  #notInGit({ realPath, store }: FileRecord, lines: readonly Line[]): readonly Line[] {
    const git = GitFile.at(this.#sources.machine, realPath, store);
    if (!git) return lines;
    const unknown = new Set(without(lines, ...git.recentTexts(), ...git.committedTexts()));
    return lines.filter((line) => unknown.has(line) || git.staged?.keys.has(line.key));
  }

  #textOf({ store, sha256 }: FileRecord): Doc {
    return this.#sources.history.docs.of(store, sha256);
  }
}
