/** Some notes say how things stand now, and are rewritten every time. */
import { without } from '../../src-shared/text/lines.ts';
import type { Doc } from '../../src-shared/text/lines.ts';
import { isLoss } from './provenance.ts';
import type { Facts } from './verdict.ts';

const STATUS_NAME =
  /(?:^|[^a-z])(?:status|progress|handoff|handover|scratch(?:pad)?|wip|todo|(?:last|latest|current|active|next)[^a-z]?(?:session|run|state|task|work|context|focus|steps)|session[^a-z]?(?:state|summary))(?:[^a-z]|$)/i;
const CHANGES_READ = 10;
const REWRITTEN_SHARE = 0.2;
const FEWEST_REWRITTEN_LINES = 2;

export function hasStatusName({ role, name = '' }: Facts): boolean {
  return role === 'note' && STATUS_NAME.test(name);
}

/** By its name, or because it was rewritten lately and that was no loss. */
export function isRewrittenByHabit(facts: Facts): boolean {
  if (facts.role !== 'note') return false;
  if (hasStatusName(facts)) return true;
  const recent = facts.history.slice(-CHANGES_READ - 1);
  return recent.some((past, i) => {
    const previous = recent[i - 1];
    return previous !== undefined && !isLoss(past) && isRewrite(previous.doc, past.doc);
  });
}

function isRewrite(before: Doc, after: Doc): boolean {
  const taken = without(before.lines, after).length;
  const isReplaced = without(after.lines, before).length >= FEWEST_REWRITTEN_LINES;
  return isReplaced && taken >= Math.max(FEWEST_REWRITTEN_LINES, before.lines.length * REWRITTEN_SHARE);
}
