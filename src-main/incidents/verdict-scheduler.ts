/** Decides when each new version is judged, and files what is found: one cause is one incident. */

import type { Id, Level } from '../../src-shared/domain/model.ts';
import { isStanding } from '../../src-shared/domain/model.ts';
import { isTaskCopy } from '../../src-shared/domain/stores.ts';
import { without } from '../../src-shared/text/lines.ts';
import type { Line } from '../../src-shared/text/lines.ts';
import { rootOf, usersFolderOf } from '../claude/layout.ts';
import { iso } from '../history/database.ts';
import type { FileRecord } from '../history/files.ts';
import type { History } from '../history/history.ts';
import type { Loss, Scene } from '../history/incidents.ts';
import { isLink } from '../history/links.ts';
import { happenedAt } from '../history/versions.ts';
import type { VersionRecord } from '../history/versions.ts';
import { atOnce } from '../system/slices.ts';
import type { Work } from '../system/slices.ts';
import { LossClassifier } from './loss-classifier.ts';
import type { ClassifiedLoss } from './loss-classifier.ts';
import { Moves } from './moves.ts';
import { fileChangeOf, SAME_MOMENT_MS } from './nearby-changes.ts';
import type { FileChange } from './nearby-changes.ts';
import { isBack, resolveIfBack } from './resolve.ts';
import type { Sources } from './sources.ts';

/** Long enough for the other half of a move to be written, and to settle. */
const WAIT_MS = SAME_MOMENT_MS + 150;
/** Deletions come in bursts, and the alert should count the whole burst. */
const LONGEST_WAIT_MS = SAME_MOMENT_MS + 700;
const [SCENES_AT_A_TIME, VERSIONS_OF_A_FILE_AT_A_TIME, TRIED_AT_A_TIME] = [40, 100, 500];

export interface JudgingRound {
  /** Incidents that were opened or added to. */
  readonly incidents: ReadonlySet<Id>;
  /** When to come back for the versions that still wait. */
  readonly nextInMs: number | null;
}

export class VerdictScheduler {
  readonly #history: History;
  readonly #sources: Sources;
  readonly #isMuted: (file: Id) => boolean;
  #triedUpTo = 0;

  constructor(sources: Sources, isMuted: (file: Id) => boolean) {
    this.#isMuted = isMuted;
    this.#history = sources.history;
    this.#sources = sources;
  }

  /** Judges every version that has no verdict, those left by a crash included. */
  judgeAll(): void {
    atOnce(this.#judge(this.#history.versions.unjudged()));
  }

  /** A loss in Cowork's shared file needs no more evidence, and waits for nothing. */
  judgeUrgent(): ReadonlySet<Id> {
    return atOnce(this.#judge(this.#history.versions.unjudged((store) => store.hasTaskCopies)));
  }

  /** The other versions, once they have waited long enough. One sitting runs at a time. */
  *judgeDue(): Work<JudgingRound> {
    const waiting = this.#history.versions.unjudged();
    const waits = this.#waitsOf(waiting);
    const due = fairShareOf(waiting.filter((_, i) => (waits[i] ?? 0) <= 0));
    const untried = waiting.filter(({ id }) => id > this.#triedUpTo).slice(0, TRIED_AT_A_TIME);
    const incidents = yield* this.#judge(this.#firstScenesOf(due));
    if (due.length === 0) yield* this.#passPlainEdits(untried);
    const later = this.#history.versions.unjudged();
    const isMore = (later.at(-1)?.id ?? 0) > this.#triedUpTo;
    const nextInMs = this.#waitsOf(later).reduce((a, b) => Math.min(a, Math.max(b, 0)), isMore ? 0 : Infinity);
    return { incidents, nextInMs: later.length ? nextInMs : null };
  }

  /** New versions may bring lost text back, to its own file or to another of its project. */
  reconsider(stored: readonly VersionRecord[]): void {
    const { files, incidents } = this.#history;
    if (stored.length === 0 || incidents.countOpen() === 0) return;
    for (const file of new Set(stored.map(({ fileId }) => fileId))) {
      resolveIfBack(this.#history, file, this.#sources.machine.now());
    }
    const grown = stored.filter(({ added }) => added > 0).map(({ fileId }) => files.get(fileId));
    const projects = new Set(grown.filter((file) => !isTaskCopy(file)).map(({ project }) => project?.id));
    const waiting = files.withOpenIncidents().filter(({ project }) => projects.has(project?.id));
    const mentions = waiting.flatMap(({ id }) => incidents.openOnFile(id));
    const ids = mentions.filter(({ kind, rule }) => !isStanding(kind) && rule !== 'link-replaced').map(({ id }) => id);
    const moves = new Moves(this.#sources);
    for (const id of new Set(ids)) {
      const losses = incidents.losses(id);
      if (!losses.some(({ lost }) => holdsAny(this.#history, grown, lost))) continue;
      const unmoved = losses.filter((loss) => !moves.madeUpFor(loss));
      if (unmoved.length < losses.length && unmoved.every((loss) => isBack(this.#history, loss)))
        incidents.close(id, 'resolved', this.#sources.machine.now());
    }
  }

  /** A link that is put back need not change the file's bytes, and then brings no version. */
  reconsiderLink(path: string): void {
    const { files, incidents } = this.#history;
    const file = files.at(path);
    if (!file || !isLink(this.#history, file.id)) return;
    for (const { id, rule } of incidents.openOnFile(file.id)) {
      if (rule === 'link-replaced' && incidents.losses(id).every(({ fileId }) => isLink(this.#history, fileId)))
        incidents.close(id, 'resolved', this.#sources.machine.now());
    }
  }

  #waitsOf(waiting: readonly VersionRecord[]): number[] {
    const now = this.#sources.machine.now();
    // The distance either way, so that a clock that was set back does not stall a verdict.
    const ageOf = (version: VersionRecord): number => Math.abs(now - version.at);
    const deletions = waiting.filter((version) => version.sha256 === null).map(ageOf);
    const burstEndsIn = Math.min(WAIT_MS - (deletions.at(-1) ?? 0), LONGEST_WAIT_MS - (deletions[0] ?? 0));
    const waitsByFile = new Map<Id, number>();
    return waiting.map((version) => {
      const own = Math.max(WAIT_MS - ageOf(version), version.sha256 === null ? burstEndsIn : 0);
      // A file's versions are judged in order.
      const wait = Math.max(own, waitsByFile.get(version.fileId) ?? 0);
      waitsByFile.set(version.fileId, wait);
      return wait;
    });
  }

  /** What happened in one folder is told at once, but need not wait for the verdicts on every other. */
  #firstScenesOf(due: readonly VersionRecord[]): VersionRecord[] {
    const anyDeleted = due.some(({ sha256 }) => sha256 === null);
    const scenes = Map.groupBy(due, ({ path }) => {
      const place = this.#sources.locations.layout.placeOf(path);
      return place && (anyDeleted ? rootOf(place) : place.folder);
    });
    return [...scenes.values()]
      .slice(0, SCENES_AT_A_TIME)
      .flat()
      .sort((a, b) => a.id - b.id);
  }

  /** Waiting only ever finds excuses, so what is no loss now needs no wait. A deletion is weighed with those that follow. */
  *#passPlainEdits(versions: readonly VersionRecord[]): Work<void> {
    const history = this.#history;
    const classifier = new LossClassifier(this.#sources, versions);
    const edits: Id[] = [];
    for (const version of versions) {
      const subject = version.sha256 === null ? null : fileChangeOf(history, this.#sources.locations.layout, version);
      if (subject && classifier.isPlainEdit(subject)) edits.push(version.id);
      this.#triedUpTo = version.id;
      yield;
    }
    if (edits.length) history.transaction(() => edits.forEach((id) => history.versions.setVerdict(id, 'edit')));
  }

  *#judge(due: readonly VersionRecord[]): Work<Set<Id>> {
    const history = this.#history;
    const classifier = new LossClassifier(this.#sources, due);
    const incidents = new Set<Id>();
    const unwritten: (() => void)[] = [];
    const write = (): void => history.transaction(() => unwritten.splice(0).forEach((step) => step()));
    const filesWithLoss = new Set<Id>();
    const subjects = due.map((version) => ({
      version,
      subject: fileChangeOf(history, this.#sources.locations.layout, version),
    }));
    for (const { subject } of subjects) if (subject) yield classifier.prepare(subject);
    for (const { version, subject } of subjects) {
      yield;
      // A verdict is evidence for the next one on the same file. Otherwise they are written together, for speed.
      if (filesWithLoss.delete(version.fileId)) write();
      const classified = subject ? classifier.find(subject) : ({ kind: 'edit' } as const);
      unwritten.push(() => history.versions.setVerdict(version.id, classified.kind));
      if (!subject || !('lost' in classified)) continue;
      filesWithLoss.add(version.fileId);
      const [suspect] = classified.suspects;
      if (suspect?.certainty === 'likely') unwritten.push(() => history.versions.setAuthor(version.id, suspect));
      unwritten.push(() => {
        const isMirror = classifier.nearby.mirrors(subject).some((other) => {
          const cause = history.incidents.causedBy(other.version.id);
          return cause && !isStanding(cause.kind);
        });
        const id = isMirror ? null : this.#file(subject, classified);
        if (id !== null) incidents.add(id);
      });
    }
    if (unwritten.length) write();
    return incidents;
  }

  #file({ version, place }: FileChange, classified: ClassifiedLoss): Id | null {
    const { incidents } = this.#history;
    const { kind, rule, suspects, backTo } = classified;
    const level: Level = this.#isMuted(version.fileId) ? 'notice' : classified.level;
    const loss: Loss = { ...classified, fileId: version.fileId, after: version.id, lostCount: classified.lost.length };
    const isOver = rule === 'link-replaced' ? isLink(this.#history, version.fileId) : isBack(this.#history, loss);
    if (isOver) return null;

    const scene: Scene = {
      at: happenedAt(version),
      folder: place.folder,
      root: kind === 'deleted' ? rootOf(place) : null,
    };
    const heading = { kind, level, rule, suspects, details: backTo === undefined ? {} : { backTo: iso(backTo) } };
    // A note or two are a notice by themselves, but part of the story when more goes with them.
    const related = incidents
      .openNear(scene, SAME_MOMENT_MS)
      .find(
        (other) =>
          other.level === level ||
          (kind === 'deleted' && other.kind === kind && [rule, other.rule].includes('note-deleted')),
      );
    const id = related?.id ?? incidents.open(heading, version.at);
    if (related?.level === 'notice' && level === 'alert') incidents.amend(id, heading);
    else if (related && suspects[0]?.certainty === 'known') incidents.addSuspect(id, suspects[0]);
    incidents.addLoss(id, loss, scene);
    if (classified.removedFolder && classified.removedFolder !== usersFolderOf(place))
      this.#history.memos.write('removed-folder', String(id), classified.removedFolder);
    return id;
  }
}

function holdsAny({ docs }: History, files: readonly FileRecord[], lines: readonly Line[]): boolean {
  return files.some(({ store, sha256 }) => without(lines, docs.of(store, sha256)).length < lines.length);
}

/** A file that is rewritten without pause must not keep the others waiting. */
function fairShareOf(due: readonly VersionRecord[]): VersionRecord[] {
  const byFile = Map.groupBy(due, (version) => version.fileId);
  return [...byFile.values()].flatMap((versions) => versions.slice(0, VERSIONS_OF_A_FILE_AT_A_TIME));
}
