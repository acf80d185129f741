/** The text is, line for line, one that was seen before. */
import { without } from '../../src-shared/lines.ts';
import type { Line } from '../../src-shared/lines.ts';
import { droppedBy, isLoss } from './provenance.ts';
import type { Facts, LossVerdict } from './verdict.ts';

export function rollback(facts: Facts): LossVerdict | null {
  const { twinAt, matchesOlderCopy, gone, arrived } = facts;
  if (twinAt === undefined && !matchesOlderCopy) return null;
  const returned = twinAt === undefined ? oldAmong(arrived, facts) : arrived;
  const found = { kind: 'rollback', lost: gone, returned, backTo: twinAt } as const;
  if (gone.length > 0) return { ...found, rule: twinAt === undefined ? 'older-copy' : 'earlier-version' };
  if (!matchesOlderCopy || facts.matchesNewerCopy) return null;

  // Text that only a copy ever held, or that a loss took, is coming home; only what was removed on purpose is unwelcome.
  const revived = arrived.filter((line) => {
    const dropper = droppedBy(facts.history, line);
    return dropper ? !isLoss(dropper) : twinAt !== undefined;
  });
  return revived.length > 0 ? { ...found, rule: 'removed-text-back', returned: revived } : null;
}

/** A session may have added to its copy, and that text is new. */
function oldAmong(lines: readonly Line[], { history, olderCopies = [] }: Facts): Line[] {
  const old = [...history, ...olderCopies.filter((copy) => copy.verdict === 'first')].map((past) => past.doc);
  const fresh = new Set(without(lines, ...old));
  return lines.filter((line) => !fresh.has(line));
}
