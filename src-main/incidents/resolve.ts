/** An incident resolves by itself when its text is back, in its own file or in another of its project. */

import type { Id } from '../../src-shared/domain/model.ts';
import { isStanding } from '../../src-shared/domain/model.ts';
import { isTaskCopy } from '../../src-shared/domain/stores.ts';
import { without } from '../../src-shared/text/lines.ts';
import { placesBack } from '../../src-shared/text/repeats.ts';
import type { FileRecord } from '../history/files.ts';
import type { History } from '../history/history.ts';
import type { Loss } from '../history/incidents.ts';
import { isLink } from '../history/links.ts';
import type { VersionRecord } from '../history/versions.ts';
import { Moves } from './moves.ts';
import type { Sources } from './sources.ts';

export function isBack({ files, docs, versions }: History, { fileId, after, lost, returned }: Loss): boolean {
  const file = files.get(fileId);
  if (file.latest === after || file.sha256 === null) return false;
  const now = docs.of(file.store, file.sha256);
  if (lost.length === 0) return returned.every((line) => !now.keys.has(line.key));
  const afterLoss = docs.of(file.store, versions.get(after).sha256);
  return placesBack(lost, afterLoss, now).length === lost.length;
}

export function resolveIfLinked({ history, machine }: Sources, file: Id): void {
  if (!isLink(history, file)) return;
  const { incidents } = history;
  for (const { id, rule } of incidents.openOnFile(file)) {
    if (rule === 'link-replaced' && incidents.losses(id).every(({ fileId }) => isLink(history, fileId)))
      incidents.close(id, 'resolved', machine.now());
  }
}

export class Resolver {
  readonly #sources: Sources;
  /**
   * By incident, the losses that are yet to be checked, named by their versions. The last one was found still missing.
   * Nothing else is looked at while it is, so that a new version costs the same however large the incident is.
   */
  readonly #outstanding = new Map<Id, Id[]>();

  constructor(sources: Sources) {
    this.#sources = sources;
  }

  follow(version: VersionRecord): void {
    const { files, incidents } = this.#sources.history;
    if (incidents.countOpen() === 0) return;
    const file = files.get(version.fileId);
    resolveIfLinked(this.#sources, file.id);
    const mayHoldMovedText = version.added > 0 && !isTaskCopy(file);
    const open = mayHoldMovedText ? incidents.openInProject(file.project?.id ?? null) : incidents.openOnFile(file.id);
    const moves = new Moves(this.#sources);
    for (const { id, kind, rule } of open) {
      // An edit does not make a file a link again.
      if (!isStanding(kind) && rule !== 'link-replaced') this.#reconsider(id, file, moves);
    }
  }

  #reconsider(incident: Id, file: FileRecord, moves: Moves): void {
    const { history, machine } = this.#sources;
    const isMissing = (loss: Loss): boolean => !isBack(history, loss) && !moves.madeUpFor(loss);
    if (this.#isStillMissing(incident, file, isMissing)) return;

    const losses = history.incidents.losses(incident);
    const outstanding = losses.slice(0, losses.findLastIndex(isMissing) + 1).map(({ after }) => after);
    this.#outstanding.set(incident, outstanding);
    if (outstanding.length > 0 || !losses.some((loss) => this.#bearsOn(file, loss))) return;

    const isOwnFile = losses.some(({ fileId }) => fileId === file.id);
    const { operation } = history.versions.get(file.latest);
    const details = isOwnFile && operation !== null ? { repairedBy: operation } : {};
    history.incidents.close(incident, 'resolved', machine.now(), details);
    this.#outstanding.delete(incident);
  }

  #isStillMissing(incident: Id, file: FileRecord, isMissing: (loss: Loss) => boolean): boolean {
    const outstanding = this.#outstanding.get(incident) ?? [];
    const lossBy = (after: Id | undefined): Loss | undefined =>
      after === undefined ? undefined : this.#sources.history.incidents.lossBy(incident, after);
    const known = lossBy(outstanding.at(-1));
    if (known && !this.#bearsOn(file, known)) return true;
    while (outstanding.length > 0) {
      const loss = lossBy(outstanding.at(-1));
      if (loss && isMissing(loss)) return true;
      outstanding.pop();
    }
    return false;
  }

  #bearsOn(file: FileRecord, { fileId, lost }: Loss): boolean {
    if (fileId === file.id) return true;
    return without(lost, this.#sources.history.docs.of(file.store, file.sha256)).length < lost.length;
  }
}
