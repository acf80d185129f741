/** The new text was built on an older one: all that was written since is gone, and all that was removed since is back. */
import { without } from '../../src-shared/lines.ts';
import type { Line } from '../../src-shared/lines.ts';
import { wordsOf } from '../../src-shared/words.ts';
import { bulkOf, CLEARLY, notReworded, PLAUSIBLY } from './rewording.ts';
import type { Facts, LossVerdict, Past } from './verdict.ts';

/** Two writers may add the same heading or label by chance, but not the same sentence. */
const FEWEST_TELLING_WORDS = 3;
/** The stale writer makes an edit of its own, so not all of its base has to be there. */
const LEAST_OF_BASE_KEPT = 0.25;
const LEAST_RETURNED = 0.5;

function isTelling(line: Line): boolean {
  return wordsOf(line).size >= FEWEST_TELLING_WORDS * (/^\s*#/.test(line.text) ? 2 : 1);
}

export function staleOverwrite(facts: Facts): LossVerdict | null {
  const { history, olderCopies = [], gone, arrived, after } = facts;
  if (gone.length === 0 || arrived.length === 0) return null;
  const distance = ({ doc }: Past): number => without(doc.lines, after).length + without(after.lines, doc).length;
  const [base] = [...olderCopies, ...history.slice(0, -1)]
    .filter((past) => couldBeBase(past, facts))
    .reverse()
    .sort((a, b) => distance(a) - distance(b));
  if (!base) return null;

  const fresh = without(arrived, base.doc);
  const returned = arrived.filter((line) => base.doc.keys.has(line.key));
  const since = without(gone, base.doc);
  // An old sentence that is back word for word settles it. Otherwise the writer may only have reworded the latest lines.
  if (!returned.some(isTelling) && !notReworded(since, fresh, PLAUSIBLY).some(isTelling)) return null;
  const lost = notReworded(since, fresh, CLEARLY);
  if (lost.length === 0) return null;
  const backTo = history.includes(base) ? base.at : undefined;
  return { kind: 'stale-overwrite', rule: 'built-on-older', lost, returned, backTo };
}

function couldBeBase({ doc }: Past, { before, after, gone, arrived }: Facts): boolean {
  if (doc.lines.length === 0 || gone.every((line) => doc.keys.has(line.key))) return false;
  if (before.lines.some((line) => after.keys.has(line.key) && !doc.keys.has(line.key) && isTelling(line))) return false;
  const removedSince = without(doc.lines, before);
  const returned = arrived.filter((line) => doc.keys.has(line.key));
  if (returned.length < removedSince.length * LEAST_RETURNED) return false;
  return bulkOf(without(doc.lines, after)) <= bulkOf(doc.lines) * (1 - LEAST_OF_BASE_KEPT);
}
