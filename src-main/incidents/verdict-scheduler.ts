/** Decides when each new version is judged. A version without a verdict is still to do, so a kill loses nothing. */

import type { Id } from '../../src-shared/domain/model.ts';
import { isStanding } from '../../src-shared/domain/model.ts';
import { STORES } from '../../src-shared/domain/stores.ts';
import { rootOf } from '../claude/layout.ts';
import type { History } from '../history/history.ts';
import type { VersionRecord } from '../history/versions.ts';
import { atOnce } from '../system/slices.ts';
import type { Work } from '../system/slices.ts';
import { taskBehind } from './copies.ts';
import { EarlyVerdicts } from './early-verdicts.ts';
import { reportFailure, throwIfHistoryFailed, writeEach } from './failures.ts';
import type { ProblemReporter } from './failures.ts';
import { fileLoss } from './file-loss.ts';
import { LossClassifier } from './loss-classifier.ts';
import type { Classification } from './loss-classifier.ts';
import { fileChangeOf, SAME_MOMENT_MS } from './nearby-changes.ts';
import type { FileChange, NearbyChanges } from './nearby-changes.ts';
import type { Sources } from './sources.ts';

/** Long enough for the other half of a move to be written, and to settle. */
const WAIT_MS = SAME_MOMENT_MS + 150;
/** Deletions come in bursts, and the alert should count the whole burst. */
const LONGEST_WAIT_MS = SAME_MOMENT_MS + 700;
const FOLDERS_AT_A_TIME = 40;
const VERSIONS_OF_A_FILE_AT_A_TIME = 100;
const TRIED_AT_A_TIME = 500;

interface Judged {
  readonly version: VersionRecord;
  /** Null if the file is memory no more. */
  readonly subject: FileChange | null;
  readonly classified: Classification;
}

export interface JudgingRound {
  /** Incidents that were opened or added to. */
  readonly incidents: ReadonlySet<Id>;
  /** When to come back for the versions that still wait. */
  readonly nextInMs: number | null;
}

export class VerdictScheduler {
  readonly #history: History;
  readonly #sources: Sources & ProblemReporter;
  readonly #isMuted: (file: Id) => boolean;
  readonly #early = new EarlyVerdicts();
  #triedUpTo = 0;

  constructor(sources: Sources & ProblemReporter, isMuted: (file: Id) => boolean) {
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

  /** The other versions, once they have waited long enough. One round runs at a time. */
  *judgeDue(): Work<JudgingRound> {
    const waiting = this.#history.versions.unjudged();
    const waits = this.#waitsOf(waiting);
    const due = fairShareOf(waiting.filter((_, i) => (waits[i] ?? 0) <= 0));
    const untried = waiting.filter(({ id }) => id > this.#triedUpTo).slice(0, TRIED_AT_A_TIME);
    const incidents = yield* this.#judge(this.#firstFoldersOf(due));
    if (due.length === 0) yield* this.#passPlainEdits(untried);
    const later = this.#history.versions.unjudged();
    if (later.length === 0) this.#early.clear();
    const isMore = (later.at(-1)?.id ?? 0) > this.#triedUpTo;
    const nextInMs = this.#waitsOf(later).reduce((a, b) => Math.min(a, Math.max(b, 0)), isMore ? 0 : Infinity);
    return { incidents, nextInMs: later.length ? nextInMs : null };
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
  #firstFoldersOf(due: readonly VersionRecord[]): VersionRecord[] {
    const anyDeleted = due.some(({ sha256 }) => sha256 === null);
    const byFolder = Map.groupBy(due, ({ path }) => {
      const place = this.#sources.locations.layout.placeOf(path);
      return place && (anyDeleted ? rootOf(place) : place.folder);
    });
    return [...byFolder.values()]
      .slice(0, FOLDERS_AT_A_TIME)
      .flat()
      .sort((a, b) => a.id - b.id);
  }

  /** Waiting only ever finds excuses, so what is no loss now needs no wait. A deletion is weighed with those that follow. */
  *#passPlainEdits(versions: readonly VersionRecord[]): Work<void> {
    const history = this.#history;
    const classifier = new LossClassifier(this.#sources, versions, this.#early);
    const edits: Id[] = [];
    for (const version of versions) {
      const subject = version.sha256 === null ? null : fileChangeOf(history, this.#sources.locations.layout, version);
      if (subject && tryAhead(() => classifier.isPlainEdit(subject))) edits.push(version.id);
      this.#triedUpTo = version.id;
      yield;
    }
    if (edits.length) history.transaction(() => edits.forEach((id) => history.versions.setVerdict(id, 'edit')));
  }

  *#judge(due: readonly VersionRecord[]): Work<Set<Id>> {
    const history = this.#history;
    const classifier = new LossClassifier(this.#sources, due, this.#early);
    const incidents = new Set<Id>();
    const unwritten: Judged[] = [];
    const filesWithLoss = new Set<Id>();
    const write = (): void => {
      const filed = writeEach(
        history,
        unwritten.splice(0),
        (judged) => this.#write(judged, classifier.nearby),
        ({ version }, error) => this.#giveUp(version, error),
      );
      for (const id of filed) incidents.add(id);
      filesWithLoss.clear();
    };
    const subjects = due.map((version) => ({
      version,
      subject: fileChangeOf(history, this.#sources.locations.layout, version),
    }));
    for (const { subject } of subjects) {
      if (subject) tryAhead(() => classifier.prepare(subject));
      yield;
    }
    for (const { version, subject } of subjects) {
      yield;
      // A verdict is evidence for the next one on the same file. Otherwise they are written together, for speed.
      if (filesWithLoss.has(version.fileId)) write();
      try {
        const classified = subject ? classifier.find(subject) : ({ kind: 'edit' } as const);
        unwritten.push({ version, subject, classified });
        if ('lost' in classified) filesWithLoss.add(version.fileId);
      } catch (error) {
        this.#giveUp(version, error);
      }
    }
    write();
    return incidents;
  }

  /** Returns the incident that it has opened or added to, if any. */
  #write({ version, subject, classified }: Judged, nearby: NearbyChanges): Id[] {
    const { versions, incidents } = this.#history;
    versions.setVerdict(version.id, classified.kind);
    if (classified.kind === 'edit' && subject && STORES[subject.file.store].hasTaskCopies && !version.author)
      versions.setAuthor(version.id, taskBehind(this.#history, this.#sources.sessions.cowork, version));
    if (!subject || !('lost' in classified)) return [];
    const [suspect] = classified.suspects;
    if (suspect?.certainty === 'likely') versions.setAuthor(version.id, suspect);
    const isToldByAnotherPath = nearby.mirrors(subject).some((other) => {
      const cause = incidents.causedBy(other.version.id);
      return cause && !isStanding(cause.kind);
    });
    if (isToldByAnotherPath) return [];
    const id = fileLoss(this.#history, subject, classified, { isMuted: this.#isMuted(version.fileId) });
    return id === null ? [] : [id];
  }

  /** The version counts as an edit, so that it is not tried for ever, and the user is told that it was not checked. */
  #giveUp({ id, path }: VersionRecord, error: unknown): void {
    throwIfHistoryFailed(error);
    this.#history.transaction(() => {
      reportFailure(this.#sources, path, 'check whether a change to this file lost anything', error);
      this.#history.versions.setVerdict(id, 'edit');
    });
  }
}

/** For work ahead of a verdict. If it fails, the verdict will too, and says so. */
function tryAhead<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    throwIfHistoryFailed(error);
    return undefined;
  }
}

/** A file that is rewritten without pause must not keep the others waiting. */
function fairShareOf(due: readonly VersionRecord[]): VersionRecord[] {
  const byFile = Map.groupBy(due, (version) => version.fileId);
  return [...byFile.values()].flatMap((versions) => versions.slice(0, VERSIONS_OF_A_FILE_AT_A_TIME));
}
