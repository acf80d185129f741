/** Plans that put single lines of an earlier version back in their old places, and take nothing away. */
import type { Id } from '../../../src-shared/domain/model.ts';
import type { StoredPath } from '../../../src-shared/domain/stores.ts';
import { lineKey } from '../../../src-shared/text/lines.ts';
import type { Doc, Line } from '../../../src-shared/text/lines.ts';
import { count } from '../../../src-shared/wording/phrases.ts';
import { docOf } from '../../claude/memory-text.ts';
import { linesWithSecrets, maskSecrets } from '../../secrets/secrets.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { withLines } from '../formats/merge-bytes.ts';
import type { Plan, PlannedWrite } from '../plan.ts';
import type { Target } from '../target.ts';
import { relistingWrites } from './relist.ts';
import { targetOfVersion } from './version-target.ts';

/** `numbers` count the version's lines from 1. */
export function planBringBackLines(context: RepairContext, id: Id, numbers: readonly number[]): Plan {
  const { versions, blobs } = context.history;
  const version = versions.get(id);
  const source = blobs.get(version.sha256);
  if (!source) throw new Refusal(`Version ${id} is a deletion, and has no lines. Choose the version before it.`);
  const target = targetOfVersion(context, version);
  const { all } = docOf(target.store, source);
  const absent = numbers.find((number) => !all[number - 1]);
  if (absent !== undefined) throw new Refusal(`Version ${id} has no line ${absent}.`);

  const places = new Set(numbers.map((number) => number - 1));
  const bytes = withChosenLines(target, target.bytes, source, (_, place) => places.has(place));
  const withKeys = new Set(linesWithSecrets(all));
  const leftOut = all.filter((line, place) => places.has(place) && withKeys.has(line)).length;
  const writes = bytes.length > 0 ? [{ target, bytes, expected: docOf(target.store, target.bytes), from: id }] : [];
  return {
    kind: 'bring-back-lines',
    writes: relistingWrites(context, writes),
    notes: keysLeftOut(leftOut, target, id),
  };
}

/** `text` is the line as search shows it. */
export function planBringBackLine(context: RepairContext, id: Id, text: string): Plan {
  const { versions, files, docs } = context.history;
  const version = versions.get(id);
  const { all } = docs.of(files.get(version.fileId).store, version.sha256);
  const shown = all.map((line) => lineKey(maskSecrets(line.text)));
  const key = lineKey(text);
  // Search keeps only the start of a very long line.
  const place = shown.includes(key) ? shown.indexOf(key) : shown.findIndex((each) => each.startsWith(key));
  if (place < 0 || key === '') throw new Refusal(`Version ${id} does not hold that line. Search for it again.`);
  return planBringBackLines(context, id, [place + 1]);
}

/** A write that adds the wanted lines of `source` to the target. */
export function withLinesFrom(target: Target, source: Uint8Array, wanted: readonly Line[]): PlannedWrite {
  const keys = new Set(wanted.map((line) => line.key));
  const bytes = withChosenLines(target, target.bytes, source, ({ key }) => keys.has(key));
  return { target, bytes, expected: docOf(target.store, target.bytes) };
}

/**
 * Leaves out a line that is there already, and one with a key. A label or a rule that stands in many sections is never
 * chosen by itself, so it comes with the line below it.
 */
export function withChosenLines(
  file: StoredPath,
  current: Uint8Array | null,
  source: Uint8Array,
  isChosen: (line: Line, place: number) => boolean,
): Uint8Array {
  const from = docOf(file.store, source);
  const now = docOf(file.store, current);
  const missing = surplusKeys(from, now);
  const withKeys = new Set(linesWithSecrets(from.all));
  const chosen: boolean[] = [];
  let isChosenBelow = false;
  for (const [place, line] of [...from.all.entries()].reverse()) {
    const isMissing = missing.has(line.key) && !withKeys.has(line);
    const isLabel = line.key !== '' && isMissing && now.keys.has(line.key);
    if (line.key !== '') isChosenBelow = isMissing && (isChosen(line, place) || (isLabel && isChosenBelow));
    chosen[place] = line.key === '' ? isChosen(line, place) : isChosenBelow;
  }
  return withLines(file, current, source, (_, place) => chosen[place] === true);
}

/** The keys that `doc` holds more often than `other` does. */
export function surplusKeys(doc: Doc, other: Doc): Set<string> {
  const counts = new Map<string, number>();
  for (const { key } of doc.all) counts.set(key, (counts.get(key) ?? 0) + 1);
  for (const { key } of other.all) counts.set(key, (counts.get(key) ?? 0) - 1);
  return new Set([...counts].flatMap(([key, surplus]) => (key !== '' && surplus > 0 ? key : [])));
}

export function keysLeftOut(lines: number, { name }: Target, version: Id): string[] {
  const subject = count(lines, 'line with a key or token was', 'lines with a key or token were');
  return lines > 0 ? [`${subject} left out of ${name}. Version ${version} in its history is whole.`] : [];
}
