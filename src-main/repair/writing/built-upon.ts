/** A crash can come between a write and its being seen, and someone may edit the file before the next start. */
import { without } from '../../../src-shared/text/lines.ts';
import type { Doc } from '../../../src-shared/text/lines.ts';
import { docOf } from '../../claude/memory-text.ts';
import type { Step } from '../../history/operations.ts';
import { record } from '../../history/record.ts';
import { readRegular } from '../../system/files.ts';
import type { OperationContext } from '../context.ts';

/**
 * Stores the step's text as a version if the file's present text was built on it, so that the edit is judged by itself
 * and not blamed for what the step took out. Call it in a transaction, before the operation is finished.
 */
export function recordIfBuiltUpon({ history, machine }: OperationContext, step: Step): boolean {
  const { path, realPath, mode, before, after } = step;
  const [file, reading] = [history.files.at(path), readRegular(path)];
  if (file?.sha256 !== before || reading.state !== 'read') return false;
  const now = docOf(file.store, reading.bytes);
  const distanceTo = (other: Doc): number => without(now.lines, other).length + without(other.lines, now).length;
  if (distanceTo(history.docs.of(file.store, after)) >= distanceTo(history.docs.of(file.store, before))) return false;

  const at = Math.min(machine.now(), reading.stats.ctimeMs);
  // The old signature makes the next scan read the file.
  const facts = { signature: file.signature, inode: 0, seenAt: at, changedAt: at, modifiedAt: at, byClaude: false };
  const capture = { path, realPath, mode, bytes: history.blobs.get(after), ...facts };
  record(history, capture, file.store, () => ({ name: file.name, project: null }));
  return true;
}
