/** Takes a Markdown text apart into lines for the merge, and gives each line its line end again. */
import { merge } from '../../../src-shared/merge/merge.ts';
import { withChosenLines, withoutChosenLines } from '../../../src-shared/merge/pick.ts';
import type { Choice } from '../../../src-shared/merge/pick.ts';
import { mapSides } from '../../../src-shared/merge/stretches.ts';
import { align, areEqual, matchesOf } from '../../../src-shared/text/align.ts';
import { lineEndOf, splitLines } from '../../../src-shared/text/lines.ts';
import { keyedLines } from '../../claude/memory-text.ts';
import type { Format, LineChoice } from './format.ts';

export const markdown: Format = {
  merge(padded) {
    const texts = mapSides(padded, withoutPadding);
    const { lines, doubts } = merge(mapSides(texts, splitLines));
    const { base, earlier, later } = mapSides(texts, endsInsideLine);
    const isUnended = later === base ? earlier : later;
    return { text: joined(lines, [texts.later, texts.earlier], isUnended), doubts };
  },

  withLines(padded, source, isChosen) {
    const current = withoutPadding(padded);
    const sourceLines = splitLines(source);
    const currentLines = splitLines(current);
    const lines = withChosenLines(currentLines, sourceLines, byPlace(sourceLines, isChosen));
    if (areEqual(lines, currentLines)) return current;
    const ending = lines.at(-1) === currentLines.at(-1) ? current : source;
    return joined(lines, [current, source], endsInsideLine(ending));
  },

  withoutLines(padded, isChosen) {
    const text = withoutPadding(padded);
    const all = splitLines(text);
    const lines = withoutChosenLines(all, byPlace(all, isChosen));
    return joined(lines, [text], endsInsideLine(text) && lines.at(-1) === all.at(-1));
  },
};

/** Zero bytes are padding, and text that was appended after them starts a line of its own. */
export function withoutPadding(text: string): string {
  if (!text.includes('\0')) return text;
  const lineEnd = lineEndOf(text) ?? '\n';
  return text.replace(/\0+/g, (zeros: string, at: number) => {
    const isInsideLine = [text[at - 1], text[at + zeros.length]].every((beside) => beside && !/[\r\n]/.test(beside));
    return isInsideLine ? lineEnd : '';
  });
}

function byPlace(lines: readonly string[], isChosen: LineChoice): Choice {
  const chosen = keyedLines(lines).map(isChosen);
  return (place) => chosen[place] ?? false;
}

export function endsInsideLine(text: string): boolean {
  return text !== '' && !/[\r\n]$/.test(text);
}

/** The first of `models` that has a line end decides. Where that one mixes them, each of its lines keeps its own. */
export function joined(lines: readonly string[], models: readonly string[], isUnended: boolean): string {
  const model = models.find(lineEndOf) ?? '\n';
  const ends = model.match(/\r\n|[\n\r]/g) ?? [];
  const usual = ends[0] ?? '\n';
  const places = ends.every((end) => end === usual) ? [] : matchesOf(align(lines, splitLines(model)));
  const endOf = (i: number): string => (isUnended && i === lines.length - 1 ? '' : (ends[places[i] ?? -1] ?? usual));
  return lines.map((line, i) => line + endOf(i)).join('');
}
