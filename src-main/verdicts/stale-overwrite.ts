/** The new text was built on an older one: what was written since is gone, and what was removed since is back. */
import { without } from '../../src-shared/text/lines.ts';
import type { Doc, Line } from '../../src-shared/text/lines.ts';
import { timesIn } from '../../src-shared/text/repeats.ts';
import { subjectOf, wordsOf } from '../../src-shared/text/words.ts';
import { hasStatusName } from './habit.ts';
import { outlineOf } from './outline.ts';
import { inOrderOf, replacementsIn } from './positions.ts';
import { bulkOf, CLEARLY, notReworded, PLAUSIBLY, SENTENCE_FOR_SENTENCE } from './rewording.ts';
import type { Facts, LossVerdict, Past } from './verdict.ts';

const FEWEST_TELLING_WORDS = 3;
/** The stale writer makes an edit of its own, so not all of its base has to be there. */
const LEAST_OF_BASE_KEPT = 0.25;
const LEAST_RETURNED = 0.5;
/** Two writers may add the same command or label by chance, but that is never most of what one of them wrote. */
const MOST_SHARED = 0.7;
const MOST_SHARED_LINES = 10;
const MOST_FIXED_LINES = 2;
const SENTENCE_END = /\p{Sentence_Terminal}$/u;
/** A rewording takes at most this many lines for each old one. */
const LONGEST_REWORDING = 5;
/** Such as “(No notes yet.)”, which is there to be replaced. */
const PLACEHOLDER = /^[\s*_-]{0,6}\([^()]*\)[\s*_.]{0,6}$/;

export function staleOverwrite(facts: Facts): LossVerdict | null {
  const { history, olderCopies = [], before, after, gone, repeats, arrived } = facts;
  if (gone.length + repeats.length === 0 || arrived.length === 0) return null;
  const distance = ({ doc }: Past): number => without(doc.lines, after).length + without(after.lines, doc).length;
  const [base] = [...olderCopies, ...history.slice(0, -1)]
    .filter((past) => couldBeBase(past.doc, facts))
    .reverse()
    .sort((a, b) => distance(a) - distance(b));
  if (!base) return null;

  const fresh = without(arrived, base.doc);
  const returned = arrived.filter((line) => base.doc.keys.has(line.key));
  const since = goneSince(base.doc, facts);
  // An old sentence that is back word for word settles it. Otherwise the writer may only have reworded the latest lines.
  if (!returned.some(isTelling) && (hasStatusName(facts) || !isAnyMissed(since, fresh, facts))) return null;
  const lost = inOrderOf(before, notReworded(since, fresh, CLEARLY));
  if (!lost.some((line) => !isHeading(line) || isTelling(line))) return null;
  const backTo = history.includes(base) ? base.at : undefined;
  return { kind: 'stale-overwrite', rule: 'built-on-older', lost, returned, backTo };
}

function isTelling(line: Line): boolean {
  return wordsOf(line).size >= FEWEST_TELLING_WORDS * (isHeading(line) ? 2 : 1);
}

function isHeading({ text }: Line): boolean {
  return /^\s*#/.test(text);
}

/** What is gone of all that was written after `base`. */
function goneSince(base: Doc, { before, gone, repeats }: Facts): Line[] {
  return [...without(gone, base), ...repeats.filter((line) => timesIn(base, line) < timesIn(before, line))];
}

function couldBeBase(base: Doc, facts: Facts): boolean {
  const { history, before, after, arrived } = facts;
  if (goneSince(base, facts).length === 0) return false;
  // Any text could be built on an empty one, so that counts only if the file was made empty just before.
  if (base.lines.length === 0)
    return history.length === 2 && history[0]?.doc === base && !showsLaterTextWasSeen(base, facts);
  const returned = arrived.filter((line) => base.keys.has(line.key));
  if (returned.length < without(base.lines, before).length * LEAST_RETURNED) return false;
  if (showsLaterTextWasSeen(base, facts)) return false;
  const dropped = without(base.lines, after);
  const isMostlyKept = dropped.length * 2 < base.lines.length;
  return isMostlyKept || bulkOf(dropped) <= bulkOf(base.lines) * (1 - LEAST_OF_BASE_KEPT);
}

/** Lines written after `base` that the new text holds too were either seen, or written twice by chance. */
function showsLaterTextWasSeen(base: Doc, { before, after }: Facts): boolean {
  const later = without(before.lines, base);
  const shared = later.filter((line) => after.keys.has(line.key) && isTelling(line));
  if (shared.length === 0) return false;
  if (shared.length > MOST_SHARED_LINES) return true;
  const was = outlineOf(before);
  const sectionsNow = new Map(after.lines.map((line) => [line.key, outlineOf(after).get(line)?.section]));
  const said = (lines: readonly Line[]): Line[] => lines.filter((line) => was.get(line)?.part !== 'label');
  const isUnderOlderHeading = (line: Line): boolean => !later.some(({ key }) => key === was.get(line)?.section);
  const isForm = (line: Line): boolean =>
    isFilledInAnew(was.get(line)?.paragraph ?? [], base, after) && isUnderOlderHeading(line);
  const telltale = shared.filter((line) => !isForm(line));
  if (bulkOf(said(telltale)) > bulkOf(said(later)) * MOST_SHARED) return true;
  const sentences = telltale.filter((line) => was.get(line)?.part !== 'code' && was.get(line)?.part !== 'label');
  // One sentence may be a stock phrase, if each writer has it under a heading of their own.
  return sentences.length > 1 || sentences.some((line) => was.get(line)?.section === sectionsNow.get(line.key));
}

/**
 * Two writers may fill in one form. Its fixed lines are then the lesser part of a new paragraph, such as “Why: user asked”,
 * or the two ends of a wrapped sentence whose middle differs.
 */
function isFilledInAnew(paragraph: readonly Line[], base: Doc, after: Doc): boolean {
  const own = without(paragraph, base);
  const kept = own.filter(({ key }) => after.keys.has(key));
  if (kept.length > MOST_FIXED_LINES || kept.length === own.length) return false;
  if (kept.length * 2 < own.length) return true;
  const [opening, closing] = kept;
  return opening === own[0] && closing === own.at(-1) && !SENTENCE_END.test(opening?.key ?? '');
}

/** Whether a line that says something is gone, and nothing that is new can pass for its rewording. */
function isAnyMissed(since: readonly Line[], fresh: readonly Line[], { before, after }: Facts): boolean {
  const meant = since.filter(({ text }) => !PLACEHOLDER.test(text));
  if (notReworded(meant.filter(isTelling), fresh, PLAUSIBLY).length > 0) return true;

  const doubtful = notReworded(meant, fresh, CLEARLY);
  if (doubtful.length === 0) return false;
  const subjects = new Set(fresh.map(subjectOf));
  if (doubtful.some((line) => subjectOf(line) !== null && !subjects.has(subjectOf(line)))) return true;

  // Commands sound alike whatever they do, so one that went with its whole section is not taken for reworded.
  const outline = outlineOf(before);
  const commands = doubtful.filter((line) => outline.get(line)?.part === 'code' && wordsOf(line).size > 1);
  const headingsGone = notReworded(since.filter(isHeading), fresh.filter(isHeading), CLEARLY);
  const sectionsGone = new Set(headingsGone.map(({ key }) => key));
  if (commands.some((line) => sectionsGone.has(outline.get(line)?.section ?? ''))) return true;

  // Much new text holds most words by chance. Only what was put in a line's own place may reword it loosely.
  const saying = new Set([...commands, ...doubtful.filter(isTelling)]);
  const isFresh = new Set(fresh);
  return replacementsIn(before, after).some(({ taken, put }) => {
    const missed = taken.filter((line) => saying.has(line));
    const inPlace = put.filter((line) => isFresh.has(line)).slice(0, taken.length * LONGEST_REWORDING);
    return notReworded(notReworded(missed, inPlace, PLAUSIBLY), fresh, SENTENCE_FOR_SENTENCE).length > 0;
  });
}
