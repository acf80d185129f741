/** Where a line came from, and where it went. */
import { without } from '../../src-shared/text/lines.ts';
import type { Line } from '../../src-shared/text/lines.ts';
import type { Past } from './verdict.ts';

export function isLoss({ verdict }: Pick<Past, 'verdict'>): boolean {
  return verdict === 'rollback' || verdict === 'stale-overwrite' || verdict === 'wiped' || verdict === 'deleted';
}

/** The version that last took the line out. */
export function droppedBy<Entry extends Past>(history: readonly Entry[], line: Line): Entry | undefined {
  const last = history.findLastIndex((past) => past.doc.keys.has(line.key));
  return last < 0 ? undefined : history[last + 1];
}

/** The version that put in a line that the last version holds. */
export function addedBy<Entry extends Past>(history: readonly Entry[], line: Line): Entry | undefined {
  const last = history.findLastIndex((past) => !past.doc.keys.has(line.key));
  return last < 0 ? undefined : history[last + 1];
}

/** When a change brings back what a loss took, the lines that the loss left in its place are not missed. */
export function leftByMendedLosses(history: readonly Past[], arrived: readonly Line[]): Line[] {
  return history.flatMap((loss, i) => {
    const previous = history[i - 1]?.doc;
    if (!previous || !isLoss(loss)) return [];
    const broughtBack = arrived.filter(({ key }) => previous.keys.has(key) && !loss.doc.keys.has(key));
    if (broughtBack.length === 0 || broughtBack.length * 2 < without(previous.lines, loss.doc).length) return [];
    const left = without(loss.doc.lines, previous);
    const onlyMends = broughtBack.length === arrived.length;
    if (loss.verdict === 'rollback' || (loss.verdict === 'wiped' && onlyMends)) return left;
    // Anything new may be real work, and losing that is a loss of its own.
    return left.filter(({ key }) => history.slice(0, i).some((past) => past.doc.keys.has(key)));
  });
}
