/** Takes each new version, reaches its verdict, and opens and resolves incidents. */
import type { Id } from '../../src-shared/model.ts';
import type { Atlas } from '../claude/atlas.ts';
import { iso } from '../history/database.ts';
import type { History } from '../history/history.ts';
import type { VersionRecord } from '../history/versions.ts';
import { judge } from '../verdicts/judge.ts';
import type { Twin } from '../verdicts/verdict.ts';
import { copiesBehind, suspectsAmong } from './copies.ts';
import { resolveIfBack } from './resolve.ts';

export class Desk {
  readonly #history: History;
  readonly #atlas: Atlas;

  constructor(history: History, atlas: Atlas) {
    this.#history = history;
    this.#atlas = atlas;
  }

  /** Judges every version that waits for a verdict, those left by a crash included. */
  judgeWaiting(): void {
    for (const version of this.#history.versions.unjudged()) this.#history.transaction(() => this.#judge(version));
  }

  /** A file has a new version, which may bring lost text back. */
  reconsider(file: Id): void {
    resolveIfBack(this.#history, file, this.#atlas.machine.now());
  }

  #judge(version: VersionRecord): void {
    const { files, versions, docs, incidents } = this.#history;
    const { store } = files.get(version.fileId);
    const past = versions.ofFile(version.fileId, version.id, 2);
    const [before] = past;
    if (!before) return versions.setVerdict(version.id, 'first');
    const copies = store === 'cowork-instructions' ? copiesBehind(this.#history, version) : [];
    const earlier = versions.earlierTwin(version);
    const copy: Twin | null = copies.some((each) => each.changedAt <= before.at) ? { source: 'copy', at: null } : null;
    const verdict = judge({
      history: past
        .reverse()
        .map((each) => ({ doc: docs.of(store, each.sha256), verdict: each.verdict ?? 'edit', at: each.at })),
      after: docs.of(store, version.sha256),
      twin: earlier ? { source: 'version', at: earlier.at } : copy,
    });
    versions.setVerdict(version.id, verdict.kind);
    if (verdict.kind === 'edit') return;
    const suspects = suspectsAmong(this.#atlas.sessions, copies, version.changedAt);
    const details = verdict.backTo === null ? {} : { backTo: iso(verdict.backTo) };
    const id = incidents.open(
      { kind: verdict.kind, rule: verdict.rule, level: 'alert', suspects, details },
      version.at,
    );
    incidents.addLoss(id, { ...verdict, fileId: version.fileId, before: before.id, after: version.id });
  }
}
