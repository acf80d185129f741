/** Drops or rewords one lesson. Every other line keeps its bytes. */
import path from 'node:path';
import { blocksOf, isBlank } from '../../../src-shared/text/blocks.ts';
import { decode, encode } from '../../../src-shared/text/encoding.ts';
import { lineEndOf, splitLines } from '../../../src-shared/text/lines.ts';
import { BULLET, passagesOf, placesIn } from '../../../src-shared/text/passages.ts';
import type { Span } from '../../../src-shared/text/passages.ts';
import { isNote } from '../../claude/memory-index.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { DROP_LESSON } from '../dropped-lessons.ts';
import { linksIn, pathsIn } from '../formats/links.ts';
import { areSameBytes } from '../formats/merge-bytes.ts';
import { endedLinesOf, withoutSpans } from '../formats/spans.ts';
import { rewrite } from '../formats/text-file.ts';
import type { Plan } from '../plan.ts';
import { inspectTarget } from '../target.ts';
import type { Target } from '../target.ts';
import { unlistingWrites } from './unlist.ts';

export const EDIT_LESSON = 'edit-lesson';

/** Where a lesson stands in the bytes that it was read from. */
export interface LessonPlace extends Span {
  readonly path: string;
  readonly bytes: Uint8Array;
  /** The bullet that was left out of its text. */
  readonly bullet: string;
}

export function bulletOf(line: string): string {
  return BULLET.exec(line)?.[0] ?? '';
}

/** By the note's path, the entries of an index that name that note and no other. */
export function entriesIn(index: string, lines: readonly string[]): Map<string, Span[]> {
  const links = linksIn(lines, path.dirname(index));
  const notes = pathsIn(lines, path.dirname(index)).map((paths, place) => {
    const linked = links[place] ?? [];
    return linked.length > 0 ? linked.flatMap(({ targets }) => targets[0] ?? []) : paths;
  });
  const entries = passagesOf(lines, (place) => notes[place]?.[0] ?? null).flatMap((passage) => {
    const [note, ...others] = new Set(placesIn(passage).flatMap((place) => notes[place] ?? []));
    const first = lines[passage.start] ?? '';
    // A sentence that only mentions the note says something of its own.
    const isEntry = /^[*`]*(?:\[|\S+\.md)/.test(first.slice(bulletOf(first).length));
    return note && isEntry && others.length === 0 ? { ...passage, note } : [];
  });
  return Map.groupBy(entries, ({ note }) => note);
}

export function planDropLesson(context: RepairContext, lesson: LessonPlace): Plan {
  const target = unchangedTarget(context, lesson);
  const bytes = withoutSpans(lesson.bytes, [lesson]);
  const left = blocksOf(splitLines(decode(bytes).text));
  const saysNothing = left.every(({ kind }) => kind === 'frontmatter' || kind === 'heading' || kind === 'rule');
  if (!isNote(target) || !saysNothing) return { kind: DROP_LESSON, writes: [rewrite(target, bytes)] };
  return { kind: DROP_LESSON, writes: [...unlistingWrites(context, [target.path]), { target, bytes: null }] };
}

export function planEditLesson(context: RepairContext, lesson: LessonPlace, text: string): Plan {
  if (isBlank(text)) throw new Refusal('The lesson would be empty. Use Drop to remove it.');
  const target = unchangedTarget(context, lesson);
  const form = decode(lesson.bytes);
  const lines = endedLinesOf(form.text);
  const indent = lesson.bullet.replace(/\S/g, ' ');
  const worded = splitLines(text.trimEnd()).map((line, i) => {
    if (i === 0) return lesson.bullet + line;
    return isBlank(line) ? line : indent + line;
  });
  const lastEnd = lineEndOf(lines[lesson.end - 1] ?? '') ?? '';
  const replacement = worded.join(lineEndOf(form.text) ?? '\n') + lastEnd;
  const result = lines.toSpliced(lesson.start, lesson.end - lesson.start, replacement);
  const bytes = encode(result.join(''), form);
  if (decode(bytes).text !== result.join(''))
    throw new Refusal('This file’s encoding cannot hold the text. Save the file as UTF-8 in Check-up first.');
  return { kind: EDIT_LESSON, writes: [rewrite(target, bytes)] };
}

function unchangedTarget(context: RepairContext, lesson: LessonPlace): Target {
  const target = inspectTarget(context, lesson.path);
  if (!areSameBytes(target.bytes, lesson.bytes))
    throw new Refusal(`${target.name} changed a moment ago, so nothing was written. Look again, then retry.`);
  const form = decode(lesson.bytes);
  if (form.damaged || !areSameBytes(encode(form.text, form), lesson.bytes))
    throw new Refusal(`${target.name} is damaged, so nothing was written. Restore a whole version of it first.`);
  return target;
}
