/** Losses of bulk, which need no older version to be seen. */
import { lineKey } from '../../src-shared/text/lines.ts';
import type { Line } from '../../src-shared/text/lines.ts';
import { shareIn, vocabularyOf, weightOf } from '../../src-shared/text/words.ts';
import { isRewrittenByHabit } from './habit.ts';
import { bulkOf, CLEARLY, notReworded, PLAUSIBLY, sample, SENTENCE_FOR_SENTENCE } from './rewording.ts';
import type { Facts, LossVerdict } from './verdict.ts';

/** A text lighter than this, about a dozen words, is replaced whole by an ordinary edit. */
const LIGHTEST_WIPE = 50;
const ALMOST_NONE = 0.15;
/** A summary draws this share of its words from what it replaces, and is more than a placeholder. */
const SAME_SUBJECT = 0.5;
const LIGHTEST_SUMMARY = 30;
const SHORTEST_SUMMARY = 0.03;
const MOST = 0.55;
const DRAWN_FROM_SENTENCES = 0.4;
const IN_THE_OLD_WORDS = 0.7;
const LARGE_SHARE = 0.3;
const FEWEST_TRIMMED_LINES = 5;
const MANY_LINES = 25;
const VOCABULARY_LINES = 5000;

export function emptied({ before, after, gone }: Facts): LossVerdict | null {
  if (gone.length === 0) return null;
  const found = { kind: 'wiped', lost: gone, returned: [] } as const;
  if (after.garbled && !before.garbled) return { ...found, rule: 'garbled' };
  return after.lines.length === 0 ? { ...found, rule: 'emptied' } : null;
}

export function wiped(facts: Facts): LossVerdict | null {
  const { before, after, gone, arrived, elsewhere = [], role } = facts;
  const bulk = bulkOf(before.lines);
  if (bulkOf(gone) < Math.max(LIGHTEST_WIPE, bulk * (1 - 2 * ALMOST_NONE))) return null;
  const old = vocabularyOf(sample(before.lines, VOCABULARY_LINES));
  const fresh = vocabularyOf(sample([...arrived, ...elsewhere], VOCABULARY_LINES));
  if (weightOf(fresh) >= LIGHTEST_SUMMARY && shareIn(fresh, old) >= SAME_SUBJECT) return null;
  const surviving = shareIn(old, vocabularyOf(sample([...after.lines, ...elsewhere], VOCABULARY_LINES)));
  // The first few lines of a text hold many of its words, so a file that was cut short is told by its bulk.
  const cutShort = bulkOf(after.lines) + bulkOf(elsewhere) < bulk * ALMOST_NONE;
  if (surviving >= ALMOST_NONE && !cutShort) return null;
  const found = { lost: gone, returned: [] };
  const isRewrittenNote = role === 'note' && bulkOf(arrived) >= LIGHTEST_SUMMARY;
  if (isRewrittenNote && isRewrittenByHabit(facts)) return null;
  if (isRewrittenNote && !cutShort) return { ...found, kind: 'trimmed', rule: 'large-part' };
  return { ...found, kind: 'wiped', rule: 'wording-gone' };
}

/** Another text on the same subject shares many words with the old one, but few of its sentences. */
export function sentencesGone({ before, gone, arrived, elsewhere = [], role }: Facts): LossVerdict | null {
  if (role !== 'instructions' || gone.length < FEWEST_TRIMMED_LINES) return null;
  const isMost = (lines: readonly Line[]): boolean => bulkOf(lines) > bulkOf(before.lines) * MOST;
  if (!isMost(gone) || !isMost(notReworded(gone, [...arrived, ...elsewhere], SENTENCE_FOR_SENTENCE))) return null;
  return isSummary(arrived, gone) ? null : { kind: 'wiped', rule: 'sentences-gone', lost: gone, returned: [] };
}

function isSummary(arrived: readonly Line[], gone: readonly Line[]): boolean {
  const fresh = vocabularyOf(sample(arrived, VOCABULARY_LINES));
  if (weightOf(fresh) < LIGHTEST_SUMMARY || bulkOf(arrived) < bulkOf(gone) * SHORTEST_SUMMARY) return false;
  const drawn = bulkOf(arrived) - bulkOf(notReworded(arrived, gone, SENTENCE_FOR_SENTENCE));
  return (
    drawn >= bulkOf(arrived) * DRAWN_FROM_SENTENCES ||
    shareIn(fresh, vocabularyOf(sample(gone, VOCABULARY_LINES))) >= IN_THE_OLD_WORDS
  );
}

export function trimmed(facts: Facts): LossVerdict | null {
  const { before, gone, arrived, elsewhere = [] } = facts;
  if (gone.length < FEWEST_TRIMMED_LINES) return null;
  if (bulkOf(arrived) >= LIGHTEST_SUMMARY && isRewrittenByHabit(facts)) return null;
  const lost = notReworded(gone, [...arrived, ...elsewhere], CLEARLY);
  if (lost.length < FEWEST_TRIMMED_LINES) return null;
  const bulk = bulkOf(before.lines);
  const isLarge = (lines: number, weight: number): boolean => lines >= MANY_LINES || weight >= bulk * LARGE_SHARE;
  // A text that is brought up to date has many changed lines too, but it neither shrinks nor drops their subjects.
  const dropped = notReworded(lost, [...arrived, ...elsewhere], PLAUSIBLY);
  const isCut = isLarge(dropped.length, bulkOf(dropped));
  const isSummarised = isLarge(lost.length - arrived.length, bulkOf(lost) - bulkOf(arrived));
  return isCut || isSummarised ? { kind: 'trimmed', rule: 'large-part', lost, returned: [] } : null;
}

/** For Cowork's project list, where each line belongs to a project. */
export function projectsGone({ after, gone }: Facts): LossVerdict | null {
  const remaining = new Set(after.lines.map((line) => line.group));
  const missing = new Set(gone.flatMap(({ group }) => (group === undefined || remaining.has(group) ? [] : group)));
  if (missing.size === 0 || after.garbled) return null;
  const isArchiving = missing.size === 1 && remaining.size > 0 && gone.every(({ group }) => missing.has(group ?? ''));
  const found = { lost: gone, returned: [] };
  return isArchiving
    ? { ...found, kind: 'trimmed', rule: 'project-archived' }
    : { ...found, kind: 'wiped', rule: 'projects-gone' };
}

/** A project that is still listed, and has none of its instructions left. */
export function projectEmptied({ before, after, gone }: Facts): LossVerdict | null {
  const listed = new Set(after.lines.map(({ group }) => group));
  const instructed = new Set(instructionsIn(after.lines).map(({ group }) => group));
  const taken = new Set(gone);
  const isEmptied = (line: Line): boolean => taken.has(line) && listed.has(line.group) && !instructed.has(line.group);
  return instructionsIn(before.lines).some(isEmptied)
    ? { kind: 'wiped', rule: 'project-emptied', lost: gone, returned: [] }
    : null;
}

/** The lines for a project's name and folders are made up for display, so their keys are not their texts. */
function instructionsIn(lines: readonly Line[]): Line[] {
  return lines.filter(({ text, key, group }) => group !== undefined && key.startsWith(lineKey(text)));
}
