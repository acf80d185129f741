import { diffArrays } from 'diff';
import type { Diff, DiffRow } from '../api/views.ts';
import { align } from './align.ts';
import type { Hunk } from './align.ts';
import { splitLines } from './lines.ts';
import { normalize } from './normalize.ts';

const CONTEXT_LINES = 3;
const MOST_ROWS = 5000;
const MOST_WORD_DIFFS = 400;
const LONGEST_WORD_DIFF = 4000;
const LONGEST_SHOWN_LINE = 20_000;

/** A diff for reading: unchanged stretches folded, changed words marked. */
export function proseDiff(olderText: string, newerText: string): Diff {
  const older = splitLines(olderText);
  const newer = splitLines(newerText);
  const comparable = (line: string): string => normalize(line.trimEnd());
  const hunks = align(older.map(comparable), newer.map(comparable));
  const rows: DiffRow[] = [];
  let added = 0;
  let removed = 0;
  for (const [index, hunk] of hunks.entries()) {
    if (!hunk.same) {
      added += hunk.newEnd - hunk.newStart;
      removed += hunk.oldEnd - hunk.oldStart;
    }
    if (rows.length > MOST_ROWS) continue;
    if (hunk.same) rows.push(...contextRows(newer, hunk, index > 0, index < hunks.length - 1));
    else rows.push(...changedRows(older, newer, hunk, MOST_WORD_DIFFS - rows.length));
  }
  return { rows: added + removed ? rows.slice(0, MOST_ROWS) : [], added, removed, truncated: rows.length > MOST_ROWS };
}

type Parts = { text: string; changed: boolean }[];

function whole(line: string): Parts {
  return [{ text: line.length > LONGEST_SHOWN_LINE ? `${line.slice(0, LONGEST_SHOWN_LINE)}…` : line, changed: false }];
}

function contextRows(lines: readonly string[], hunk: Hunk, afterChange: boolean, beforeChange: boolean): DiffRow[] {
  const rows = (from: number, to: number): DiffRow[] =>
    lines.slice(from, to).map((line, i) => ({ type: 'same', number: from + i + 1, parts: whole(line) }));
  const foldStart = hunk.newStart + (afterChange ? CONTEXT_LINES : 0);
  const foldEnd = hunk.newEnd - (beforeChange ? CONTEXT_LINES : 0);
  if (foldEnd - foldStart <= CONTEXT_LINES) return rows(hunk.newStart, hunk.newEnd);
  const fold: DiffRow = { type: 'skipped', lines: foldEnd - foldStart };
  return [...rows(hunk.newStart, foldStart), fold, ...rows(foldEnd, hunk.newEnd)];
}

function changedRows(older: readonly string[], newer: readonly string[], hunk: Hunk, budget: number): DiffRow[] {
  const gone = older.slice(hunk.oldStart, Math.min(hunk.oldEnd, hunk.oldStart + MOST_ROWS + 1));
  const come = newer.slice(hunk.newStart, Math.min(hunk.newEnd, hunk.newStart + MOST_ROWS + 1));
  const goneParts = gone.map(whole);
  const comeParts = come.map(whole);
  let next = 0;
  for (const [i, line] of gone.entries()) {
    // A rewording is looked for among the next few lines only, which keeps the pairs in order.
    for (let j = next; j < Math.min(come.length, next + 4) && budget-- > 0; j++) {
      const marked = markWords(line, come[j] ?? '');
      if (!marked) continue;
      goneParts[i] = marked.older;
      comeParts[j] = marked.newer;
      next = j + 1;
      break;
    }
  }
  return [
    ...goneParts.map((parts, i): DiffRow => ({ type: 'removed', number: hunk.oldStart + i + 1, parts })),
    ...comeParts.map((parts, i): DiffRow => ({ type: 'added', number: hunk.newStart + i + 1, parts })),
  ];
}

let segmenter: Intl.Segmenter | undefined;

/** Null when the two lines have too little in common for marks to help. */
function markWords(olderLine: string, newerLine: string): { older: Parts; newer: Parts } | null {
  if (olderLine.length + newerLine.length > LONGEST_WORD_DIFF) return null;
  const words = (line: string): string[] => {
    segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
    return Array.from(segmenter.segment(line), (piece) => piece.segment);
  };
  const changes = diffArrays(words(olderLine), words(newerLine), { maxEditLength: 200 }) ?? [];
  const older: Parts = [];
  const newer: Parts = [];
  let shared = 0;
  for (const { value, added, removed } of changes) {
    const text = value.join('');
    if (!added) older.push({ text, changed: removed });
    if (!removed) newer.push({ text, changed: added });
    if (!added && !removed) shared += text.trim().length;
  }
  return shared > 0 && shared * 5 >= olderLine.length + newerLine.length ? { older, newer } : null;
}
