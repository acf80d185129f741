/** What a file holds now. That is its latest version, unless text in that was forgotten. */
import type { Id } from '../../src-shared/domain/model.ts';
import { readRegular, realPathOf } from '../system/files.ts';
import { Refusal } from '../system/refusal.ts';
import type { HistoryView } from './view.ts';

/** Forgetting leaves the file itself alone, so the disk has what the history lacks. Never store the result. */
export function currentBytes(history: HistoryView, id: Id): Uint8Array | null {
  const file = history.files.get(id);
  if (!history.versions.get(file.latest).redacted) return history.blobs.get(file.sha256);
  // A link that has since been pointed elsewhere leads to somebody else's text.
  const reading = realPathOf(file.path) === file.realPath ? readRegular(file.path) : null;
  if (reading?.state === 'read') return reading.bytes;
  throw new FileOutOfReach(`Text in ${file.path} was forgotten, and the file itself cannot be read just now.`);
}

/** For showing: where the file is out of reach, what the history has of it will do. */
export function currentOrStoredBytes(history: HistoryView, id: Id): Uint8Array | null {
  try {
    return currentBytes(history, id);
  } catch (error) {
    if (error instanceof FileOutOfReach) return history.blobs.get(history.files.get(id).sha256);
    throw error;
  }
}

class FileOutOfReach extends Refusal {}
