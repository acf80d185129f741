/** One batch of versions, each taken from its evidence to a classification. It writes nothing to the history. */

import { isSameWriter } from '../../src-shared/domain/model.ts';
import type { Id, Level, Suspect } from '../../src-shared/domain/model.ts';
import { isTaskSkill } from '../../src-shared/domain/skills.ts';
import { hasTaskCopies, STORES } from '../../src-shared/domain/stores.ts';
import { frontmatterLength } from '../../src-shared/text/blocks.ts';
import { EMPTY_DOC, textsOf, without } from '../../src-shared/text/lines.ts';
import type { Line } from '../../src-shared/text/lines.ts';
import { timesIn } from '../../src-shared/text/repeats.ts';
import type { History } from '../history/history.ts';
import { linkReplacedBy } from '../history/links.ts';
import { LARGEST_SUMMARISED } from '../history/summary.ts';
import type { VersionRecord } from '../history/versions.ts';
import { goneIn, judge } from '../verdicts/judge.ts';
import { addedBy } from '../verdicts/provenance.ts';
import type { LossVerdict } from '../verdicts/verdict.ts';
import { suspectsAmong } from './copies.ts';
import { burstOf, isArchiving, weighDeletion, wentWithSkill } from './deletions.ts';
import type { Burst } from './deletions.ts';
import type { EarlyVerdicts } from './early-verdicts.ts';
import { gather } from './evidence.ts';
import type { Evidence } from './evidence.ts';
import { gitsPart } from './git.ts';
import { rejectsLesson } from './lessons.ts';
import { livesOn, Moves } from './moves.ts';
import { NearbyChanges } from './nearby-changes.ts';
import type { FileChange } from './nearby-changes.ts';
import { isSkillUpdate, wentInUpdate } from './skill-updates.ts';
import type { Sources } from './sources.ts';
import { removedWorktreeOf } from './worktrees.ts';

const OWN_UNDO_MS = 10 * 60_000;
const MANY_REMOVED = 1000;

interface Weighed extends LossVerdict {
  readonly level: Level;
  /** The worktree that the file went with. */
  readonly removedFolder?: string;
}

export interface ClassifiedLoss extends Weighed {
  readonly before: Id;
  readonly suspects: readonly Suspect[];
}

export type Classification = { readonly kind: 'edit' | 'git' } | ClassifiedLoss;

export class LossClassifier {
  readonly nearby: NearbyChanges;
  readonly #history: History;
  readonly #sources: Sources;
  readonly #moves: Moves;
  readonly #early: EarlyVerdicts;
  readonly #takenAway = new Map<Id, readonly Line[]>();
  readonly #bursts = new Map<readonly FileChange[], Burst>();

  constructor(sources: Sources, versions: readonly VersionRecord[], early: EarlyVerdicts) {
    this.#early = early;
    this.#history = sources.history;
    this.#sources = sources;
    this.nearby = new NearbyChanges(sources, versions);
    this.#moves = new Moves(sources);
  }

  /** A deletion is weighed with all the others of its burst, so each is looked at by itself first. */
  prepare(subject: FileChange): void {
    if (subject.version.sha256 === null) this.#takenBy(subject);
  }

  /** By the texts alone, without asking git. A very large text is not worth taking apart twice. */
  isPlainEdit(subject: FileChange): boolean {
    const { id, removed, sha256 } = subject.version;
    if (linkReplacedBy(this.#history, id) !== undefined) return false;
    if (removed > MANY_REMOVED || this.#history.blobs.sizeOf(sha256) > LARGEST_SUMMARISED)
      return !this.#beforeIfLossPossible(subject);
    const evidence = this.#evidenceOn(subject);
    return !evidence || this.#early.judgeEarly(subject, evidence).kind === 'edit';
  }

  find(subject: FileChange): Classification {
    const { version, file } = subject;
    const evidence = this.#evidenceOn(subject);
    if (!evidence) return { kind: 'edit' };
    const { before } = evidence;
    const weighed =
      version.sha256 === null
        ? this.#weighDeletion(subject)
        : this.#weighReplacedLink(subject, evidence, this.#weighEdit(subject, evidence));
    if (!weighed) return { kind: 'edit' };
    if (weighed.removedFolder) return { ...weighed, before: before.id, suspects: [] };

    const git = gitsPart(this.#sources.machine, { file, before, version, after: evidence.after, lost: weighed.lost });
    if (git === 'kept') return { kind: 'git' };
    const suspects = version.author
      ? [version.author]
      : suspectsAmong(this.#sources.sessions.cowork, evidence.copies, {
          writtenAt: version.changedAt,
          isBlank: evidence.after.lines.length === 0,
        });
    const classified = { ...weighed, before: before.id, suspects };
    if (weighed.level === 'alert' && tookBackOwnLines(version, weighed, evidence))
      return { ...classified, level: 'notice', rule: 'own-lines' };
    if (git !== 'none' || weighed.level !== 'alert') return classified;
    if (weighed.kind === 'rollback' && this.#looksLikeUndo(subject, evidence))
      return { ...classified, level: 'notice', rule: 'own-undo' };
    // As a trim it counts as removed on purpose, so nothing offers to bring it back unasked.
    if (rejectsLesson(this.#sources, subject, evidence))
      return { ...classified, kind: 'trimmed', level: 'notice', rule: 'lesson-rejected', backTo: undefined };
    return classified;
  }

  /** Null if nothing can have been lost. */
  #evidenceOn(subject: FileChange): Evidence | null {
    const before = this.#beforeIfLossPossible(subject);
    return before ? gather(this.#history, this.nearby, subject, before) : null;
  }

  /** `removed` counts distinct lines, and so misses repeated ones, fences and a note's name. */
  #beforeIfLossPossible({ version, file }: FileChange): VersionRecord | undefined {
    const { versions, blobs, docs } = this.#history;
    const before = versions.previous(version);
    // Only a session's copy can do harm by adding text.
    if (!before || version.removed > 0 || hasTaskCopies(file)) return before;
    // Even an empty file is part of its skill.
    if (version.sha256 === null && file.store === 'skills') return before;
    const size = blobs.sizeOf(version.sha256);
    if (size < blobs.sizeOf(before.sha256) || linkReplacedBy(this.#history, version.id) !== undefined) return before;
    if (size > LARGEST_SUMMARISED) return undefined;
    const older = docs.of(file.store, before.sha256);
    const newer = docs.of(file.store, version.sha256);
    if (older.lines.some((line) => timesIn(newer, line) < timesIn(older, line))) return before;
    const frontmatterOf = ({ sha256 }: VersionRecord): string => {
      const lines = textsOf(docs.of(file.store, sha256).all);
      return lines.slice(0, frontmatterLength(lines)).join('\n');
    };
    return frontmatterOf(before) === frontmatterOf(version) ? undefined : before;
  }

  /** Looking back over the project's last minutes costs more than judging, so it is done only for a loss. */
  #withMoves(subject: FileChange, evidence: Evidence): Evidence {
    if (!this.#moves.arePossible(subject, evidence.before)) return evidence;
    const moved = this.#moves.among(subject, evidence.before, goneIn(evidence));
    return moved.length > 0 ? { ...evidence, elsewhere: [...(evidence.elsewhere ?? []), ...moved] } : evidence;
  }

  /** A loss that comes with it stays an alert, unless the new file imports the link's target. */
  #weighReplacedLink({ version, file }: FileChange, { before, after }: Evidence, loss: Weighed | null): Weighed | null {
    const target = linkReplacedBy(this.#history, version.id);
    if (target === undefined) return loss;
    const importsTarget = after.lines.some(({ text }) => /(?:^|\s)@/.test(text) && text.includes(target));
    if (loss?.level === 'alert' && !importsTarget) return loss;
    const lost = without(this.#history.docs.of(file.store, before.sha256).lines, after);
    return { kind: 'trimmed', level: 'notice', rule: 'link-replaced', lost, returned: [] };
  }

  #weighEdit(subject: FileChange, evidence: Evidence): Weighed | null {
    let verdict = this.#early.judgeFinally(subject, evidence);
    const withMoves = verdict.kind === 'edit' ? evidence : this.#withMoves(subject, evidence);
    if (withMoves !== evidence) verdict = judge(withMoves);
    if (verdict.kind === 'edit') return null;
    const tookOneProject =
      verdict.rule === 'projects-gone' && new Set(verdict.lost.map((line) => line.group)).size === 1;
    if (tookOneProject && isArchiving(this.nearby.deletions(subject))) {
      return { ...verdict, kind: 'trimmed', rule: 'project-archived', level: 'notice' };
    }
    if (isSkillUpdate(subject, evidence, verdict, this.nearby))
      return { ...verdict, kind: 'trimmed', rule: 'large-part', level: 'notice' };
    return { ...verdict, level: verdict.kind === 'trimmed' || isTaskSkill(subject.file) ? 'notice' : 'alert' };
  }

  #weighDeletion(subject: FileChange): Weighed | null {
    const { file, version } = subject;
    if (wentInUpdate(this.#history, subject, this.nearby)) return null;
    let lost = this.#takenBy(subject);
    if (lost.length === 0) {
      // A skill comes back whole: with its empty files, and those whose text another skill has too.
      if (file.store !== 'skills' || !wentWithSkill(subject, this.#burstAround(subject))) return null;
      lost = this.#history.docs.of(file.store, this.#history.versions.previous(version)?.sha256 ?? null).lines;
    }
    const worktree = removedWorktreeOf(this.#sources, subject.file, lost);
    if (worktree) {
      const notice = { kind: 'deleted', level: 'notice', rule: 'worktree-removed', returned: [] } as const;
      return worktree.lost.length > 0 ? { ...notice, lost: worktree.lost, removedFolder: worktree.folder } : null;
    }
    const weight = weighDeletion(this.#history, subject, this.#burstAround(subject));
    return weight && { kind: 'deleted', lost, returned: [], ...weight };
  }

  #burstAround(subject: FileChange): Burst {
    const deletions = this.nearby.deletions(subject);
    let burst = this.#bursts.get(deletions);
    if (!burst) {
      const losses = deletions.filter((other) => this.#takenBy(other).length > 0);
      burst = burstOf(losses);
      this.#bursts.set(deletions, burst);
    }
    return burst;
  }

  /** Nothing for a file that was empty, that Stillkept removed, or whose text lives on under another name. */
  #takenBy(deletion: FileChange): readonly Line[] {
    const { version } = deletion;
    let taken = this.#takenAway.get(version.id);
    if (!taken) {
      const before = version.origin === 'own' ? undefined : this.#history.versions.previous(version);
      const evidence = before && gather(this.#history, this.nearby, deletion, before);
      let gone = evidence ? goneIn(evidence) : [];
      const withMoves = evidence && gone.length > 0 && this.#withMoves(deletion, evidence);
      if (withMoves && withMoves !== evidence) gone = goneIn(withMoves);
      taken = livesOn(evidence?.history.at(-1)?.doc ?? EMPTY_DOC, gone) ? [] : gone;
      this.#takenAway.set(version.id, taken);
    }
    return taken;
  }

  /** People edit their instructions by hand, and take an edit back a moment later. */
  #looksLikeUndo({ version, file }: FileChange, { twin, before }: Evidence): boolean {
    if (!twin || !STORES[file.store].isEditedByHand) return false;
    const replacedAt = this.#history.versions.next(twin)?.changedAt ?? 0;
    const byAnother =
      version.byClaude || version.author?.certainty === 'known' || version.modifiedAt <= before.modifiedAt;
    return !byAnother && version.changedAt - replacedAt < OWN_UNDO_MS;
  }
}

function tookBackOwnLines({ author }: VersionRecord, { lost }: LossVerdict, { history }: Evidence): boolean {
  if (author?.certainty !== 'known' || lost.length === 0) return false;
  const firstEver = history[0]?.verdict === 'first' ? history[0] : undefined;
  return lost.every((line) => isSameWriter(author, (addedBy(history, line) ?? firstEver)?.version.author ?? null));
}
