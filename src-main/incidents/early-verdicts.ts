/** A loss is found when its version is stored, and filed after a wait. If the evidence is the same, so is the verdict. */

import type { Id } from '../../src-shared/domain/model.ts';
import { hasTaskCopies } from '../../src-shared/domain/stores.ts';
import { judge } from '../verdicts/judge.ts';
import type { Verdict } from '../verdicts/verdict.ts';
import type { Evidence } from './evidence.ts';
import type { FileChange } from './nearby-changes.ts';

export class EarlyVerdicts {
  readonly #losses = new Map<Id, { readonly grounds: string; readonly verdict: Verdict }>();

  judgeEarly(subject: FileChange, evidence: Evidence): Verdict {
    const verdict = judge(evidence);
    const grounds = groundsOf(subject, evidence);
    if (verdict.kind !== 'edit' && grounds !== null) this.#losses.set(subject.version.id, { grounds, verdict });
    return verdict;
  }

  judgeFinally(subject: FileChange, evidence: Evidence): Verdict {
    const early = this.#losses.get(subject.version.id);
    this.#losses.delete(subject.version.id);
    return early?.grounds === groundsOf(subject, evidence) ? early.verdict : judge(evidence);
  }

  clear(): void {
    this.#losses.clear();
  }
}

/** All that can change during the wait. Null where the texts of other files bear on the verdict. */
function groundsOf({ version, file }: FileChange, { history, twin, elsewhere, unwanted }: Evidence): string | null {
  if (hasTaskCopies(file) || elsewhere?.length || unwanted?.size) return null;
  const past = history.map((each) => [each.version.sha256, each.verdict]);
  return JSON.stringify([file.store, version.sha256, twin?.id, past]);
}
