/** Tells a loss from an edit. docs/verdicts.md explains each rule. */
import { docFrom, EMPTY_DOC, without } from '../../src-shared/text/lines.ts';
import type { Line } from '../../src-shared/text/lines.ts';
import { comparable, originalOf } from './comparable.ts';
import { cutOff, frontmatterLost, wrongCodePage } from './corruption.ts';
import { judgeJson } from './json.ts';
import { repeatsGone } from './positions.ts';
import { leftByMendedLosses } from './provenance.ts';
import { CLEARLY, notReworded } from './rewording.ts';
import { rollback } from './rollback.ts';
import { staleOverwrite } from './stale-overwrite.ts';
import type { Change, Facts, LossVerdict, Verdict } from './verdict.ts';
import { emptied, projectEmptied, projectsGone, sentencesGone, trimmed, wiped } from './wiped.ts';

/** The first that applies gives the verdict. */
const RULES = [
  projectsGone,
  emptied,
  rollback,
  projectEmptied,
  wrongCodePage,
  cutOff,
  staleOverwrite,
  wiped,
  sentencesGone,
  frontmatterLost,
  trimmed,
];

const CODE_RULES = [emptied, ifLinesWent(rollback), wrongCodePage, cutOff, ifLinesWent(staleOverwrite), wiped, trimmed];

/** In code, a value that is set back to what it was is no loss. */
function ifLinesWent(rule: (facts: Facts) => LossVerdict | null): typeof rule {
  return (facts) => {
    const verdict = rule(facts);
    return verdict && verdict.lost.length > verdict.returned.length ? verdict : null;
  };
}

export function judge(change: Change): Verdict {
  if (change.format !== 'json' && change.format !== 'code') return firstVerdict(RULES, change);
  // Nothing can be said of what a change did to a binary file, unless it left nothing.
  if (change.history.at(-1)?.doc.isBinary) return firstVerdict([emptied], change);
  return judgeJson(change) ?? firstVerdict(CODE_RULES, change);
}

function firstVerdict(rules: typeof RULES, change: Change): Verdict {
  const facts = factsOf(comparable(change));
  for (const rule of rules) {
    const verdict = rule(facts);
    if (verdict) return { ...verdict, lost: verdict.lost.map(originalOf), returned: verdict.returned.map(originalOf) };
  }
  return { kind: 'edit' };
}

/** What a change took that nothing accounts for. */
export function goneIn(change: Change): readonly Line[] {
  return factsOf(change).gone;
}

function factsOf(change: Change): Facts {
  const { history, after, elsewhere = [], unwanted = new Set() } = change;
  const before = history.at(-1)?.doc ?? EMPTY_DOC;
  const arrived = without(after.lines, before);
  const accounted = docFrom([...elsewhere, ...leftByMendedLosses(history, arrived)]);
  const gone = notReworded(without(before.lines, after, accounted, { keys: unwanted }), elsewhere, CLEARLY);
  const repeats = without(repeatsGone(before, after), accounted, { keys: unwanted });
  return { ...change, before, arrived, gone, repeats };
}
