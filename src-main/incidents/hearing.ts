/** One batch of versions, each taken from its evidence to a finding. It reads the history and writes nothing. */

import type { Line } from '../../src-shared/lines.ts';
import { isSameWriter } from '../../src-shared/model.ts';
import type { Id, Level, Suspect } from '../../src-shared/model.ts';
import type { Atlas } from '../claude/atlas.ts';
import type { History } from '../history/history.ts';
import { LARGEST_SUMMARISED } from '../history/summary.ts';
import type { VersionRecord } from '../history/versions.ts';
import { goneIn, judge } from '../verdicts/judge.ts';
import { addedBy } from '../verdicts/provenance.ts';
import { bulkOf } from '../verdicts/rewording.ts';
import type { LossVerdict } from '../verdicts/verdict.ts';
import { suspectsAmong } from './copies.ts';
import { isArchiving, weighDeletion } from './deletions.ts';
import { gather } from './evidence.ts';
import type { Evidence } from './evidence.ts';
import { gitsPart } from './git.ts';
import { Moment } from './moment.ts';
import type { Happening } from './moment.ts';

const OWN_UNDO_MS = 10 * 60_000;
const MANY_REMOVED = 1000;
/** A note that was renamed and touched up in one go leaves this share behind at most. */
const LEFT_BY_A_RENAME = 0.3;

export interface LossFinding extends LossVerdict {
  readonly level: Level;
  readonly before: Id;
  readonly suspects: readonly Suspect[];
}

export type Finding = { readonly kind: 'edit' | 'git' } | LossFinding;

type Weighed = LossVerdict & { readonly level: Level };

export class Hearing {
  readonly moment: Moment;
  readonly #history: History;
  readonly #atlas: Atlas;
  readonly #takenAway = new Map<Id, readonly Line[]>();

  constructor(history: History, atlas: Atlas, versions: readonly VersionRecord[]) {
    this.#history = history;
    this.#atlas = atlas;
    this.moment = new Moment(history, atlas.layout, versions);
  }

  /** A deletion is weighed with all the others of its burst, so each is looked at by itself first. */
  prepare(subject: Happening): void {
    if (subject.version.sha256 === null) this.#takenBy(subject);
  }

  /** By the texts alone, without asking git. A very large text is not worth taking apart twice. */
  isPlainEdit(subject: Happening): boolean {
    const { removed, sha256 } = subject.version;
    if (removed > 0 && (removed > MANY_REMOVED || this.#history.blobs.sizeOf(sha256) > LARGEST_SUMMARISED))
      return false;
    const evidence = this.#evidenceOn(subject);
    return !evidence || judge(evidence).kind === 'edit';
  }

  find(subject: Happening): Finding {
    const { version, file } = subject;
    const evidence = this.#evidenceOn(subject);
    if (!evidence) return { kind: 'edit' };
    const { before } = evidence;
    const weighed = version.sha256 === null ? this.#weighDeletion(subject) : this.#weighEdit(subject, evidence);
    if (!weighed) return { kind: 'edit' };

    const texts = { earlier: this.#history.docs.of(file.store, before.sha256), after: evidence.after };
    const git = gitsPart(this.#atlas.machine, { file, before, version, ...texts, lost: weighed.lost });
    if (git === 'kept') return { kind: 'git' };
    const suspects = version.author
      ? [version.author]
      : suspectsAmong(this.#atlas.sessions, evidence.copies, version.changedAt);
    const finding = { ...weighed, before: before.id, suspects };
    if (weighed.level === 'alert' && tookBackOwnLines(version, weighed, evidence))
      return { ...finding, level: 'notice', rule: 'own-lines' };
    const isOwnUndo = weighed.kind === 'rollback' && git === 'none' && this.#looksLikeUndo(subject, evidence);
    return isOwnUndo ? { ...finding, level: 'notice', rule: 'own-undo' } : finding;
  }

  /** Null if nothing can have been lost. Only a session's copy can do harm by adding text. */
  #evidenceOn(subject: Happening): Evidence | null {
    const { version, file } = subject;
    const before = this.#history.versions.previous(version);
    if (!before || (version.removed === 0 && file.store !== 'cowork-instructions')) return null;
    return gather(this.#history, this.moment, subject, before);
  }

  #weighEdit(subject: Happening, evidence: Evidence): Weighed | null {
    const verdict = judge(evidence);
    if (verdict.kind === 'edit') return null;
    const tookOneProject =
      verdict.rule === 'projects-gone' && new Set(verdict.lost.map((line) => line.group)).size === 1;
    if (tookOneProject && isArchiving(this.moment.deletions(subject))) {
      return { ...verdict, kind: 'trimmed', rule: 'project-archived', level: 'notice' };
    }
    return { ...verdict, level: verdict.kind === 'trimmed' ? 'notice' : 'alert' };
  }

  #weighDeletion(subject: Happening): Weighed | null {
    const lost = this.#takenBy(subject);
    if (lost.length === 0) return null;
    const losses = this.moment.deletions(subject).filter((other) => this.#takenBy(other).length > 0);
    const weight = weighDeletion(this.#history, subject, losses);
    return weight && { kind: 'deleted', lost, returned: [], ...weight };
  }

  /** Nothing for a file that was empty, that Stillkept removed, or whose text lives on under another name. */
  #takenBy(deletion: Happening): readonly Line[] {
    const { version } = deletion;
    let taken = this.#takenAway.get(version.id);
    if (!taken) {
      const before = version.verdict === 'own' ? undefined : this.#history.versions.previous(version);
      const evidence = before && gather(this.#history, this.moment, deletion, before);
      const gone = evidence ? goneIn(evidence) : [];
      taken = bulkOf(gone) >= bulkOf(evidence?.history.at(-1)?.doc.lines ?? []) * LEFT_BY_A_RENAME ? gone : [];
      this.#takenAway.set(version.id, taken);
    }
    return taken;
  }

  /** People edit their instructions by hand, and take an edit back a moment later. */
  #looksLikeUndo({ version, file }: Happening, { twin, before }: Evidence): boolean {
    if (!twin || (file.store !== 'user-instructions' && file.store !== 'project-instructions')) return false;
    const replacedAt = this.#history.versions.next(twin)?.changedAt ?? 0;
    const byAnother = version.byClaude || version.author !== null || version.modifiedAt <= before.modifiedAt;
    return !byAnother && version.changedAt - replacedAt < OWN_UNDO_MS;
  }
}

function tookBackOwnLines({ author }: VersionRecord, { lost }: LossVerdict, { history }: Evidence): boolean {
  if (author?.certainty !== 'known' || lost.length === 0) return false;
  const firstEver = history[0]?.verdict === 'first' ? history[0] : undefined;
  return lost.every((line) => isSameWriter(author, (addedBy(history, line) ?? firstEver)?.version.author ?? null));
}
