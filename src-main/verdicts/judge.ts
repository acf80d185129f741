/** Tells a loss from an edit. */
import { EMPTY_DOC, sameLines, without } from '../../src-shared/lines.ts';
import type { Change, Verdict } from './verdict.ts';

export function judge({ history, after, twin }: Change): Verdict {
  const before = history.at(-1);
  const doc = before?.doc ?? EMPTY_DOC;
  const lost = without(doc.lines, after);
  const undoesLoss = before?.verdict === 'rollback' && sameLines(history.at(-2)?.doc ?? EMPTY_DOC, after);
  if (!twin || lost.length === 0 || after.lines.length === 0 || undoesLoss) return { kind: 'edit' };
  const rule = twin.source === 'copy' ? 'older-copy' : 'earlier-version';
  return { kind: 'rollback', rule, lost, returned: without(after.lines, doc), backTo: twin.at };
}
