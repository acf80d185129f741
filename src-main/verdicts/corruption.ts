/** Damage that may take only a little text, and that no writer means. */
import { textsOf } from '../../src-shared/text/lines.ts';
import { timesIn } from '../../src-shared/text/repeats.ts';
import { originalsOfMangled } from './code-pages.ts';
import { cutLineOf, fieldsOf, stumpOf } from './damage.ts';
import type { Ending, Facts, LossVerdict } from './verdict.ts';

/** By these Claude decides when to read a note. */
const VITAL_FIELDS = ['name', 'description'];

export function wrongCodePage({ gone, arrived }: Facts): LossVerdict | null {
  const mangled = originalsOfMangled(textsOf(gone), textsOf(arrived));
  return mangled.size > 0 ? { kind: 'wiped', rule: 'wrong-code-page', lost: gone, returned: [] } : null;
}

export function cutOff(facts: Facts): LossVerdict | null {
  const { before, after, gone, arrived, ending } = facts;
  const last = before.all.findLast(({ key }) => key);
  if (!ending || !last || gone.length === 0 || timesIn(after, last) >= timesIn(before, last)) return null;
  // A longer text that is cut at the old length may end in a new line, whose rest nobody knows.
  const isCutToSize = ending.isSameSize && ending.hadLineEnd && !ending.hasLineEnd && arrived.length > 1;
  if (!isCutToSize && !endsInStump(facts, ending)) return null;
  return { kind: 'wiped', rule: 'cut-off', lost: gone, returned: [] };
}

/** A person may shorten the last line too, but then leaves its line end as it was. */
function endsInStump({ before, after, arrived }: Facts, { hadLineEnd, hasLineEnd }: Ending): boolean {
  const position = cutLineOf(textsOf(before.all), textsOf(after.all));
  const whole = before.all[position];
  if (!whole) return false;
  const stump = stumpOf(after.all.at(-1)?.text ?? '');
  const rest = whole.text.slice(stump.length);
  const tookLaterLines = before.all.slice(position + 1).some(({ key }) => key);
  if (!hasLineEnd) return tookLaterLines || (hadLineEnd && /[\p{L}\p{N}]/u.test(rest));
  const isMidWord = /\p{sc=Latin}$/u.test(stump) && /^\p{sc=Latin}/u.test(rest);
  return isMidWord && tookLaterLines && arrived.length === 1;
}

export function frontmatterLost({ before, after, gone, role }: Facts): LossVerdict | null {
  if (role === 'instructions' || role === 'index' || after.lines.length === 0) return null;
  const had = fieldsOf(textsOf(before.all));
  const has = fieldsOf(textsOf(after.all));
  const blanked = VITAL_FIELDS.flatMap((name) => {
    const field = had.get(name);
    return field?.hasValue && !has.get(name)?.hasValue ? (before.all[field.position] ?? []) : [];
  });
  if (blanked.length === 0) return null;
  const lost = [...new Set([...blanked, ...gone])];
  return { kind: 'trimmed', rule: 'frontmatter-lost', lost, returned: [] };
}
