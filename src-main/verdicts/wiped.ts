/** Losses of bulk, which need no older version to be seen. */
import { shareIn, vocabularyOf, weightOf } from '../../src-shared/words.ts';
import { bulkOf, CLEARLY, notReworded, sample } from './rewording.ts';
import type { Facts, LossVerdict } from './verdict.ts';

/** A text lighter than this, about a dozen words, is replaced whole by an ordinary edit. */
const LIGHTEST_WIPE = 50;
const ALMOST_NONE = 0.15;
/** A summary draws this share of its words from what it replaces, and is more than a placeholder. */
const SAME_SUBJECT = 0.5;
const LIGHTEST_SUMMARY = 30;
const LARGE_SHARE = 0.3;
const [FEWEST_TRIMMED_LINES, MANY_LINES] = [5, 25];
const VOCABULARY_LINES = 5000;

export function emptied({ before, after, gone }: Facts): LossVerdict | null {
  if (gone.length === 0) return null;
  const found = { kind: 'wiped', lost: gone, returned: [] } as const;
  if (after.garbled && !before.garbled) return { ...found, rule: 'garbled' };
  return after.lines.length === 0 ? { ...found, rule: 'emptied' } : null;
}

export function wiped({ before, after, gone, arrived, elsewhere = [] }: Facts): LossVerdict | null {
  const bulk = bulkOf(before.lines);
  if (bulkOf(gone) < Math.max(LIGHTEST_WIPE, bulk * (1 - 2 * ALMOST_NONE))) return null;
  const old = vocabularyOf(sample(before.lines, VOCABULARY_LINES));
  const fresh = vocabularyOf(sample([...arrived, ...elsewhere], VOCABULARY_LINES));
  if (weightOf(fresh) >= LIGHTEST_SUMMARY && shareIn(fresh, old) >= SAME_SUBJECT) return null;
  const surviving = shareIn(old, vocabularyOf(sample([...after.lines, ...elsewhere], VOCABULARY_LINES)));
  // The first few lines of a text hold many of its words, so a file that was cut short is told by its bulk.
  const cutShort = bulkOf(after.lines) + bulkOf(elsewhere) < bulk * ALMOST_NONE;
  return surviving < ALMOST_NONE || cutShort ? { kind: 'wiped', rule: 'wording-gone', lost: gone, returned: [] } : null;
}

export function trimmed({ before, gone, arrived, elsewhere = [] }: Facts): LossVerdict | null {
  if (gone.length < FEWEST_TRIMMED_LINES) return null;
  const lost = notReworded(gone, [...arrived, ...elsewhere], CLEARLY);
  const isLarge = lost.length >= MANY_LINES || bulkOf(lost) >= bulkOf(before.lines) * LARGE_SHARE;
  return isLarge && lost.length >= FEWEST_TRIMMED_LINES
    ? { kind: 'trimmed', rule: 'large-part', lost, returned: [] }
    : null;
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
