/** An incident resolves by itself when its text is back. */
import type { Id } from '../../src-shared/domain/model.ts';
import { isStanding } from '../../src-shared/domain/model.ts';
import { placesBack } from '../../src-shared/text/repeats.ts';
import type { History } from '../history/history.ts';
import type { Loss } from '../history/incidents.ts';

export function isBack({ files, docs, versions }: History, { fileId, after, lost, returned }: Loss): boolean {
  const file = files.get(fileId);
  if (file.latest === after || file.sha256 === null) return false;
  const now = docs.of(file.store, file.sha256);
  if (lost.length === 0) return returned.every((line) => !now.keys.has(line.key));
  const afterLoss = docs.of(file.store, versions.get(after).sha256);
  return placesBack(lost, afterLoss, now).length === lost.length;
}

export function resolveIfBack(history: History, file: Id, now: number): void {
  const { incidents, files, versions } = history;
  for (const { id, kind, rule } of incidents.openOnFile(file)) {
    // An edit does not make a file a link again.
    if (isStanding(kind) || rule === 'link-replaced' || !incidents.losses(id).every((loss) => isBack(history, loss)))
      continue;
    const { operation } = versions.get(files.get(file).latest);
    incidents.close(id, 'resolved', now, operation === null ? {} : { repairedBy: operation });
  }
}
