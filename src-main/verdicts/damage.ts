/** What a bad write leaves behind that is no new text. */
import { frontmatterLength, isBlank } from '../../src-shared/text/blocks.ts';
import { originalsOfMangled } from './code-pages.ts';

const NOISE = /(?![\t\n\0])[\p{Cc}\uFFFD]/gu;
const SNIFFED_CHARACTERS = 10_000;
/** Random bytes are an eighth control characters. A line of text may hold one or two, such as a colour code. */
const NOISY_TEXT = 0.05;
const NOISY_LINE = 0.2;
const FIELD = /^([\w-]+)\s*:(.*)$/;
const NO_VALUE = /^(?:""|''|null|~)?$/;

/** The positions in `after` of binary noise, the stump of a cut line, mangled lines and blanked frontmatter fields. */
export function debrisOf(before: readonly string[], after: readonly string[]): ReadonlySet<number> {
  const old = new Set(before);
  const kept = new Set(after);
  const gone = before.filter((line) => !kept.has(line));
  const arrived = after.filter((line) => !old.has(line));
  const mangled = originalsOfMangled(gone, arrived);
  const isBinary = noiseShareOf(after.filter((line) => !mangled.has(line)).join('\n')) > NOISY_TEXT;
  const isDebris = (line: string): boolean =>
    isBinary || mangled.has(line) || /^\0+$/.test(line) || noiseShareOf(line) > NOISY_LINE;

  const debris = new Set(after.flatMap((line, i) => (!old.has(line) && isDebris(line) ? i : [])));
  if (cutLineOf(before, after) >= 0) debris.add(after.length - 1);
  const oldFields = fieldsOf(before);
  for (const [name, field] of fieldsOf(after)) {
    if (!field.hasValue && oldFields.get(name)?.hasValue) debris.add(field.position);
  }
  return debris;
}

function noiseShareOf(text: string): number {
  const sniffed = text.slice(0, SNIFFED_CHARACTERS);
  return (sniffed.match(NOISE)?.length ?? 0) / Math.max(sniffed.length, 1);
}

/** A cut inside a character leaves a replacement character, or one stray byte. */
export function stumpOf(lastLine: string): string {
  return lastLine.replace(/[\uFFFD\u00C2-\u00F4][\u0080-\u00BF\u0152-\u2122]{0,2}$/, '');
}

/** The position in `before` of the line whose start is all that the last line of `after` holds, or -1. */
export function cutLineOf(before: readonly string[], after: readonly string[]): number {
  const last = after.at(-1) ?? '';
  const stump = stumpOf(last);
  if (isBlank(stump) || before.includes(last)) return -1;
  const kept = new Set(after);
  const isCut = (line: string): boolean => line.trimEnd().length > stump.length && line.startsWith(stump);
  // A short stump starts many lines. The one that was cut follows the same line as the stump does.
  const inPlace = before.findLastIndex((line, i) => isCut(line) && before[i - 1] === after.at(-2));
  return inPlace >= 0 ? inPlace : before.findIndex((line) => isCut(line) && !kept.has(line));
}

export interface Field {
  readonly position: number;
  readonly hasValue: boolean;
}

/** The frontmatter's top-level fields, by name. */
export function fieldsOf(lines: readonly string[]): Map<string, Field> {
  const fields = new Map<string, Field>();
  for (const [position, line] of lines.slice(0, frontmatterLength(lines)).entries()) {
    const [, name, value = ''] = FIELD.exec(line) ?? [];
    const continuesBelow = /^(?:\s+\S|- )/.test(lines[position + 1] ?? '');
    if (name) fields.set(name, { position, hasValue: continuesBelow || !NO_VALUE.test(value.trim()) });
  }
  return fields;
}
