/** Which memory folders have been copied to a new place, so that the source, which stays, is not reported again. */
import path from 'node:path';
import type { Id } from '../../../src-shared/domain/model.ts';
import type { History } from '../../history/history.ts';
import type { HistoryView } from '../../history/view.ts';
import { realPathOf, sha256 } from '../../system/files.ts';
import { hashOnDisk } from './write.ts';

const TOPIC = 'relinked';

interface Relinked {
  readonly state: string;
  readonly operation: Id | null;
}

export function noteRelinked(history: History, folder: string, operation: Id | null): void {
  const latest = operation ?? recall(history, folder)?.operation ?? null;
  history.memos.write(TOPIC, realPathOf(folder), { state: stateOf(history, folder), operation: latest });
}

/** False again once the copy is undone, or the source is written to. */
export function isRelinked(history: HistoryView, folder: string): boolean {
  const known = recall(history, folder);
  if (known?.state !== stateOf(history, folder)) return false;
  return (
    known.operation === null ||
    history.operations.steps(known.operation).some((step) => hashOnDisk(step) !== step.before)
  );
}

function recall(history: HistoryView, folder: string): Relinked | undefined {
  return history.memos.read(TOPIC, realPathOf(folder)) as Relinked | undefined;
}

function stateOf(history: HistoryView, folder: string): string {
  return sha256(
    Buffer.from(
      history.files
        .under(folder + path.sep)
        .map((file) => file.sha256)
        .join(),
    ),
  );
}
