/** A line with the marker in it stands for a line whose text the history no longer knows. */
import { FORGOTTEN } from '../../src-shared/domain/storage.ts';
import { docFrom, without } from '../../src-shared/text/lines.ts';
import type { Doc, Line } from '../../src-shared/text/lines.ts';

/** Past this many, a line is compared with no more, so that a large file costs little. */
const MOST_CANDIDATES = 200;

/**
 * Replaces each such line by the line of `real` that it probably stands for, so that comparing the two finds no
 * difference there. A forgotten text can span lines, so only what comes before the marker has to fit.
 */
export function withForgottenLinesFrom(real: Doc, doc: Doc): Doc {
  const marked = without(doc.lines, real).filter(({ key }) => key.includes(FORGOTTEN));
  if (marked.length === 0) return doc;
  const candidates = new Set(without(real.lines, doc));
  const originals = new Map<string, Line>();
  for (const { key } of marked) {
    const pieces = key.split(FORGOTTEN);
    const fitting = candidates
      .values()
      .take(MOST_CANDIDATES)
      .filter((line) => line.key.startsWith(pieces[0] ?? ''))
      .toArray();
    const original = fitting.find((line) => line.key.endsWith(pieces.at(-1) ?? '')) ?? fitting[0];
    if (!original) continue;
    originals.set(key, original);
    candidates.delete(original);
  }
  return docFrom(
    doc.all.map((line) => originals.get(line.key) ?? line),
    doc.garbled,
  );
}
