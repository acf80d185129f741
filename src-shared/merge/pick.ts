/** Moves chosen lines from one text into another, or out of one, and leaves every block well formed. */
import { align, matchesOf } from '../text/align.ts';
import { allBlocks, blocksOf, fenceMarkerOf, isBlank } from '../text/blocks.ts';
import { lineKey } from '../text/lines.ts';
import { assemble, fromSide } from './assemble.ts';
import type { MergedUnit } from './assemble.ts';
import { fieldsOf, mergeFrontmatter, splitFrontmatter } from './frontmatter.ts';
import { joinAdditions } from './join.ts';
import { matchUnits } from './match-units.ts';
import { withValidJson } from './merge-enclosed.ts';
import { stretchesOf } from './stretches.ts';
import { innerToken, isEnclosed, unitsOf, withLines } from './units.ts';
import type { Unit } from './units.ts';

/** Says by its place in the text, from 0, whether a line is meant. */
export type Choice = (place: number) => boolean;

/**
 * `current` with the chosen lines of `source` in their old places. It is the merge of two texts whose base is all that
 * they share, so nothing of `current` goes, except a frontmatter value that a chosen one replaces.
 */
export function withChosenLines(current: readonly string[], source: readonly string[], isChosen: Choice): string[] {
  const from = splitFrontmatter(source);
  const into = splitFrontmatter(hasOpenFence(source) ? current : closed(current));
  const body = withChosenUnits(into.body, from.body, (place) => isChosen(place + from.head.length));
  return [...withChosenFields(into.head, from.head, isChosen), ...body];
}

/** A fence, table or frontmatter that is left with nothing in it goes too, and so does a doubled blank line. */
export function withoutChosenLines(lines: readonly string[], isChosen: Choice): string[] {
  const going = new Set([...lines.keys()].filter(isChosen));
  if (going.size === 0) return [...lines];
  for (const { kind, start, end, isOpen } of allBlocks(blocksOf(lines))) {
    if (isOpen || (kind !== 'fence' && kind !== 'table' && kind !== 'frontmatter')) continue;
    const places = Array.from({ length: end - start }, (_, i) => start + i);
    if (!places.some((place) => going.has(place))) continue;
    const frame = kind === 'table' ? [start, start + 1] : [start, end - 1];
    const isEmptied = places.every(
      (place) => frame.includes(place) || going.has(place) || !lineKey(lines[place] ?? ''),
    );
    if (isEmptied) for (const place of places) going.add(place);
    else for (const place of frame) going.delete(place);
  }
  const kept: string[] = [];
  for (const [place, line] of lines.entries()) {
    const isDoubled = isBlank(line) && going.has(place - 1) && isBlank(kept.at(-1) ?? '');
    if (!going.has(place) && !isDoubled) kept.push(line);
  }
  if (going.has(lines.length - 1) && isBlank(kept.at(-1) ?? '')) kept.pop();
  return kept;
}

function hasOpenFence(lines: readonly string[]): boolean {
  return closed(lines) !== lines;
}

/** A text that was cut off inside a fence. */
function closed(lines: readonly string[]): readonly string[] {
  const last = blocksOf(lines).at(-1);
  return last?.kind === 'fence' && last.isOpen ? [...lines, fenceMarkerOf(lines[last.start] ?? '')] : lines;
}

function withChosenFields(head: readonly string[], source: readonly string[], isChosen: Choice): readonly string[] {
  const fields = fieldsOf(source.slice(1, -1));
  const chosen = fields.filter(({ start, lines }) => lines.some((_, i) => isChosen(1 + start + i)));
  if (chosen.length === 0) return head;
  if (head.length === 0) return source;
  const present = new Set(fieldsOf(head.slice(1, -1)).map(({ name }) => name));
  const wanted = fields.filter((field) => chosen.includes(field) || present.has(field.name));
  const base = wanted.filter((field) => !chosen.includes(field));
  const framed = (each: typeof fields): string[] => ['---', ...each.flatMap((field) => field.lines), '---'];
  // The chosen fields play the later side, which wins where both have a value.
  return mergeFrontmatter({ base: framed(base), earlier: head, later: framed(wanted) }).lines;
}

function withChosenUnits(current: readonly string[], source: readonly string[], isChosen: Choice): readonly string[] {
  const earlier = unitsOf(source);
  const later = unitsOf(current);
  const heldKeys = new Set(current.map(lineKey));
  const matches = { earlier: [...earlier.keys()], later: matchUnits(earlier, later, { enclosedOnly: true }) };
  const merged: MergedUnit[] = [];
  let hasChanged = false;
  for (const stretch of stretchesOf({ base: earlier, earlier, later }, matches)) {
    const returning = stretch.earlier.flatMap((unit) => chosenPart(unit, isChosen, heldKeys) ?? []);
    const atTop = merged.length === 0;
    for (const unit of joinAdditions(fromSide('earlier', returning), fromSide('later', stretch.later), { atTop })) {
      merged.push(unit);
    }
    hasChanged ||= returning.length > 0;
    if (!stretch.shared) continue;
    const origins = stretch.shared;
    const lines = isEnclosed(origins.later) ? withChosenInside(origins.later, origins.earlier, isChosen) : null;
    if (lines && lines.length > origins.later.lines.length) hasChanged = true;
    merged.push({ ...withLines(origins.later, lines ?? origins.later.lines), origins });
  }
  return hasChanged ? assemble(merged, later.length > 0 ? current : source) : current;
}

/** A block comes back with its markers, and with the lines that were never offered because they stand elsewhere too. */
function chosenPart(unit: Unit, isChosen: Choice, heldKeys: ReadonlySet<string>): Unit | null {
  if (!unit.lines.some((_, i) => isChosen(unit.start + i))) return null;
  if (!isEnclosed(unit)) return unit;
  const frame = unit.kind === 'table' ? [0, 1] : [0, unit.lines.length - 1];
  const lines = unit.lines.filter((line, i) => {
    const key = lineKey(line);
    return isChosen(unit.start + i) || frame.includes(i) || !key || heldKeys.has(key);
  });
  return withLines(unit, withValidJson(lines, [unit.lines]) ?? unit.lines);
}

function withChosenInside(current: Unit, source: Unit, isChosen: Choice): string[] {
  const tokens = ({ kind, lines }: Unit): string[] => lines.map((line) => innerToken(kind, line));
  const numbered = source.lines.map((text, i) => ({ text, place: source.start + i }));
  const sides = { base: numbered, earlier: numbered, later: current.lines.map((text) => ({ text, place: -1 })) };
  const matches = { earlier: [...numbered.keys()], later: matchesOf(align(tokens(source), tokens(current))) };
  const frame = source.kind === 'table' ? [0, 1] : [0, source.lines.length - 1];
  const headLength = source.kind === 'table' ? 2 : 1;
  const lines: string[] = [];
  for (const { earlier, later, shared } of stretchesOf(sides, matches)) {
    const inner = earlier.filter(({ place }) => !frame.includes(place - source.start));
    const isWanted = inner.some(({ place }) => isChosen(place));
    const returning = isWanted ? inner.filter(({ text, place }) => isChosen(place) || !lineKey(text)) : [];
    // The block's own opening stays on top, even where it differs from the source's.
    const opening = Math.max(0, headLength - lines.length);
    const stretch = [...later.slice(0, opening), ...returning, ...later.slice(opening)];
    for (const { text } of stretch) lines.push(text);
    if (shared) lines.push(shared.later.text);
  }
  return withValidJson(lines, [source.lines, current.lines]) ?? lines;
}
