/** The text is, line for line, one that was seen before. */
import { sameLines, without } from '../../src-shared/text/lines.ts';
import type { Line } from '../../src-shared/text/lines.ts';
import { timesIn } from '../../src-shared/text/repeats.ts';
import { inOrderOf } from './positions.ts';
import { droppedBy, isLoss } from './provenance.ts';
import type { Facts, LossVerdict, Past } from './verdict.ts';

export function rollback(facts: Facts): LossVerdict | null {
  const { before, matchesOlderCopy, gone, repeats, arrived } = facts;
  const twin = twinOf(facts);
  const twinAt = facts.twinAt ?? twin?.at;
  if (twinAt === undefined && !matchesOlderCopy) return null;
  const returned = twinAt === undefined ? oldAmong(arrived, facts) : arrived;
  const lost = twin || gone.length > 0 ? inOrderOf(before, [...gone, ...repeats]) : [];
  const found = { kind: 'rollback', lost, returned, backTo: twin?.at ?? twinAt } as const;
  if (lost.length > 0) return { ...found, rule: twinAt === undefined ? 'older-copy' : 'earlier-version' };
  if (!matchesOlderCopy || facts.matchesNewerCopy) return null;

  // Text that only a copy ever held, or that a loss took, is coming home; only what was removed on purpose is unwelcome.
  const revived = arrived.filter((line) => {
    const dropper = droppedBy(facts.history, line);
    return dropper ? !isLoss(dropper) : twinAt !== undefined;
  });
  return revived.length > 0 ? { ...found, rule: 'removed-text-back', returned: revived } : null;
}

/** A recent text with the same lines, each as often. Unlike `twinAt`, this sees past a tool's block. */
function twinOf({ history, after }: Facts): Past | undefined {
  const isTwin = ({ doc }: Past): boolean =>
    sameLines(doc, after) && after.lines.every((line) => timesIn(doc, line) === timesIn(after, line));
  return history.slice(0, -1).findLast(isTwin);
}

/** A session may have added to its copy, and that text is new. */
function oldAmong(lines: readonly Line[], { history, olderCopies = [] }: Facts): Line[] {
  const old = [...history, ...olderCopies.filter((copy) => copy.verdict === 'first')].map((past) => past.doc);
  const fresh = new Set(without(lines, ...old));
  return lines.filter((line) => !fresh.has(line));
}
