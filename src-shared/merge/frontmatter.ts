/** Frontmatter by field, since a field may stand only once. */
import { frontmatterLength } from '../text/blocks.ts';
import { mapSides, sideThatChanged } from './stretches.ts';
import type { Sides } from './stretches.ts';

export interface Field {
  /** Empty for comments above the first field. */
  readonly name: string;
  /** Its first line's place among the lines that it was read from. */
  readonly start: number;
  /** Its own line, and what is indented or listed below it. */
  readonly lines: readonly string[];
}

/** Claude Code rewrites these at every write, so the later value is right and the earlier one is no loss. */
const STAMPS = new Set(['modified', 'originSessionId', 'node_type']);
const FIELD = /^(\s*)([\w-]+)\s*:/;

export function splitFrontmatter(lines: readonly string[]): { head: readonly string[]; body: readonly string[] } {
  const length = frontmatterLength(lines);
  return { head: lines.slice(0, length), body: lines.slice(length) };
}

/** `lines` are those between the two rules, or those below a field that holds more fields. */
export function fieldsOf(lines: readonly string[]): Field[] {
  const indentation = lines.map((line) => FIELD.exec(line)).find(Boolean)?.[1];
  const fields: { name: string; start: number; lines: string[] }[] = [];
  for (const [start, line] of lines.entries()) {
    const [, indent, name] = FIELD.exec(line) ?? [];
    const last = fields.at(-1);
    if (name !== undefined && indent === indentation) fields.push({ name, start, lines: [line] });
    else if (last) last.lines.push(line);
    else fields.push({ name: '', start, lines: [line] });
  }
  return fields;
}

export function repeatsField(lines: readonly string[]): boolean {
  const repeats = (fields: readonly Field[]): boolean =>
    new Set(fields.map(({ name }) => name)).size < fields.length ||
    fields.some((field) => holdsFields(field.lines) && repeats(fieldsOf(field.lines.slice(1))));
  return repeats(fieldsOf(splitFrontmatter(lines).head.slice(1, -1)));
}

/** Each side is a frontmatter with its rules, or empty. `contested` names the fields whose earlier value gave way. */
export function mergeFrontmatter(heads: Sides<readonly string[]>): { lines: readonly string[]; contested: string[] } {
  const side = sideThatChanged(heads);
  if (side) return { lines: heads[side], contested: [] };
  const contested: string[] = [];
  const inner = mergeFields(
    mapSides(heads, (head) => head.slice(1, -1)),
    contested,
  );
  // Stamps are all that is left where one side removed the frontmatter and the other merely saved the note.
  const isWanted = heads.earlier.length > 0 && heads.later.length > 0;
  const saysMore = inner.some((line) => !holdsNothing(line) && !STAMPS.has(FIELD.exec(line)?.[2] ?? ''));
  return { lines: inner.length > 0 && (isWanted || saysMore) ? ['---', ...inner, '---'] : [], contested };
}

function mergeFields(sides: Sides<readonly string[]>, contested: string[]): string[] {
  const fields = mapSides(sides, (lines) => new Map(fieldsOf(lines).map((field) => [field.name, field.lines])));
  const names = [...fields.later.keys()];
  let above = -1;
  for (const name of fields.earlier.keys()) {
    if (!names.includes(name)) names.splice(above + 1, 0, name);
    above = names.indexOf(name);
  }
  return names.flatMap((name) => {
    const values = mapSides(fields, (each) => each.get(name) ?? []);
    const side = sideThatChanged(values);
    if (side) return values[side];
    const { earlier, later } = values;
    if (holdsFields(earlier) && holdsFields(later)) {
      const below = mapSides(values, (lines) => lines.slice(1));
      return [...later.slice(0, 1), ...mergeFields(below, contested)];
    }
    if (earlier.length > 0 && later.every(holdsNothing)) return earlier;
    if (!STAMPS.has(name) && earlier.length > 0) contested.push(name);
    return later;
  });
}

function holdsFields([first = '', second = '']: readonly string[]): boolean {
  return /:\s*$/.test(first) && FIELD.test(second);
}

function holdsNothing(line: string): boolean {
  return /^[\w-]+\s*:\s*(?:""|'')?$/.test(line.trim());
}
