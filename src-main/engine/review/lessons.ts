/** Turns the lines that arrived into lessons, as a person would read them. */
import { hash } from 'node:crypto';
import path from 'node:path';
import { LONGEST_LESSON } from '../../../src-shared/api/review-methods.ts';
import type { Lesson } from '../../../src-shared/api/review-methods.ts';
import type { MemoryFile } from '../../../src-shared/domain/model.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { splitLines, toLine } from '../../../src-shared/text/lines.ts';
import type { Line } from '../../../src-shared/text/lines.ts';
import { normalize } from '../../../src-shared/text/normalize.ts';
import { passagesOf, placesIn } from '../../../src-shared/text/passages.ts';
import type { Passage } from '../../../src-shared/text/passages.ts';
import { vocabularyOf } from '../../../src-shared/text/words.ts';
import { isIndex, isNote } from '../../claude/memory-index.ts';
import { parseNote } from '../../claude/note.ts';
import { currentOrStoredBytes } from '../../history/current-bytes.ts';
import { iso } from '../../history/database.ts';
import { publicFile } from '../../history/files.ts';
import type { History } from '../../history/history.ts';
import { rewords } from '../../repair/dropped-lessons.ts';
import type { Drop } from '../../repair/dropped-lessons.ts';
import { bulletOf, entriesIn } from '../../repair/planners/lessons.ts';
import type { LessonPlace } from '../../repair/planners/lessons.ts';
import { linesWithSecrets, maskSecrets } from '../../secrets/secrets.ts';
import type { Arrival, FileArrivals } from './arrivals.ts';
import { obstacleToDrop, startOfDrop, withExplanations } from './extent.ts';

/** A longer new note is reviewed passage by passage. */
const MOST_LINES_OF_ONE_NOTE = 30;
const ENTRY = /^\**\[([^\]]+)\]\([^)]*\)\**[\s:—–-]*(.*)$/s;

export interface WaitingLesson {
  readonly lesson: Lesson;
  readonly place: LessonPlace;
  readonly arrivals: readonly Arrival[];
  /** The first line that goes in a drop. */
  readonly dropStart: number;
}

interface Source extends FileArrivals {
  readonly bytes: Uint8Array;
  readonly texts: readonly string[];
  readonly all: readonly Line[];
  readonly secret: ReadonlySet<Line>;
  /** Those of its project. */
  readonly drops: readonly Drop[];
}

/** By project. The project with the latest lesson comes first, and a file's lessons are in its own order. */
export function lessonsAmong(
  history: History,
  files: readonly FileArrivals[],
  drops: readonly Drop[],
): WaitingLesson[] {
  const sources = files.map((each) => sourceOf(history, each, drops));
  const byFile = withEntriesFolded(sources, sources.map(lessonsIn));
  const dated = byFile.map((lessons) => ({
    lessons,
    latest: lessons.reduce((latest, { lesson }) => Math.max(latest, Date.parse(lesson.at)), 0),
  }));
  const inOrder = dated.toSorted((a, b) => b.latest - a.latest).flatMap(({ lessons }) => lessons);
  return [...Map.groupBy(inOrder, ({ lesson }) => lesson.file.project?.id).values()].flat();
}

function sourceOf(history: History, { file, lines }: FileArrivals, drops: readonly Drop[]): Source {
  const bytes = currentOrStoredBytes(history, file.id) ?? new Uint8Array();
  const texts = splitLines(decode(bytes).text);
  const all = texts.map(toLine);
  const nearby = drops.filter((drop) => drop.file.project?.id === file.project?.id);
  return { file: publicFile(file), lines, bytes, texts, all, secret: new Set(linesWithSecrets(all)), drops: nearby };
}

function lessonsIn(source: Source): WaitingLesson[] {
  const { file, lines, texts, all } = source;
  const passages = passagesOf(texts, (place) => (all[place]?.key ? lines.get(place)?.version : null));
  const fresh = passages.filter((passage) => placesIn(passage).some((place) => lines.has(place)));
  const start = passages[0]?.start ?? 0;
  const body: Passage = { kind: 'paragraph', start, end: passages.at(-1)?.end ?? 0, heading: null };
  const isAllNew = fresh.length > 0 && placesIn(body).every((place) => lines.has(place) || !all[place]?.key);
  const isReworded = placesIn(body).some((place) => lines.get(place)?.earlier);
  if (isNote(file) && isAllNew && !isReworded && body.end - start <= MOST_LINES_OF_ONE_NOTE) {
    const title = headingOf(source, passages[0]?.heading ?? null) ?? titleOf(file, source.bytes);
    const note = lessonAt(source, body, 0);
    return [{ ...note, lesson: { ...note.lesson, title } }];
  }
  const times = new Map<string, number>();
  return withExplanations(fresh, texts, lines).map((passage) => {
    const text = texts.slice(passage.start, passage.end).join('\n');
    const repeat = times.get(text) ?? 0;
    times.set(text, repeat + 1);
    return lessonAt(source, passage, repeat);
  });
}

function titleOf(file: MemoryFile, bytes: Uint8Array): string {
  const name = maskSecrets(parseNote(bytes).name ?? path.basename(file.path, '.md'));
  const words = name.includes(' ') ? name : name.replace(/[_-]+/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function headingOf({ texts }: Source, place: number | null): string | null {
  return place === null ? null : (texts[place] ?? '').replace(/^\s*#+\s*|[*`]/g, '').trim() || null;
}

function lessonAt(source: Source, passage: Passage, repeat: number): WaitingLesson {
  const { file, bytes, texts, all, secret, drops } = source;
  const { start, end, kind } = passage;
  const arrivals = placesIn(passage).flatMap((place) => source.lines.get(place) ?? []);
  const latest = arrivals.reduce((one, other) => (other.at > one.at ? other : one));
  const bullet = prefixOf(kind, texts[start] ?? '');
  const indent = new RegExp(`^[ \\t]{0,${bullet.length}}`);
  const own = texts.slice(start, end);
  const text = own.map((line, i) => (i === 0 ? line.slice(bullet.length) : line.replace(indent, ''))).join('\n');
  const lines = all.slice(start, end);
  const hasSecret = lines.some((line) => secret.has(line));
  const before = drops.filter(({ at }) => at <= latest.at);
  const same = before.findLast(({ keys }) => lines.every(({ key }) => !key || keys.has(key)));
  const words = vocabularyOf(before.length > 0 ? lines : []);
  const drop = same ?? before.findLast((each) => rewords(words, each));
  const earlier = end - start === 1 && !hasSecret ? latest.earlier : null;
  const lesson: Lesson = {
    id: hash('sha1', `${file.id} ${latest.version} ${repeat} ${own.join('\n')}`),
    file,
    title: null,
    summary: null,
    heading: headingOf(source, passage.heading),
    text: (hasSecret ? maskedPart(text) : text).slice(0, LONGEST_LESSON),
    isCode: kind === 'code',
    earlier: earlier && earlier.slice(bulletOf(earlier).length),
    at: iso(latest.at),
    author: latest.author,
    droppedAt: drop ? iso(drop.at) : null,
    isReworded: drop !== same,
    canEdit: !hasSecret && text.length <= LONGEST_LESSON,
    whyNoDrop: obstacleToDrop(passage, texts, source.lines),
  };
  return {
    lesson,
    place: { path: file.path, bytes, start, end, bullet },
    arrivals,
    dropStart: startOfDrop(passage, texts, source.lines),
  };
}

/** What holds a lesson in its place in a list, and so is not the user's to edit. */
function prefixOf(kind: Passage['kind'], line: string): string {
  if (kind !== 'item' && kind !== 'paragraph') return '';
  return (kind === 'item' && bulletOf(line)) || line.slice(0, line.length - line.trimStart().length);
}

/** The middle of a private key is known as one only in its whole file. */
function maskedPart(text: string): string {
  const masked = maskSecrets(text);
  return masked === text ? 'Part of a key or token, which is not shown.' : masked;
}

/** The index's line for a new note is no lesson of its own: it goes with the note. */
function withEntriesFolded(sources: readonly Source[], byFile: readonly WaitingLesson[][]): WaitingLesson[][] {
  const entries = new Map<string, WaitingLesson>();
  sources.forEach(({ file, texts }, i) => {
    if (!isIndex(file)) return;
    const byStart = new Map(byFile[i]?.map((each) => [each.place.start, each]));
    for (const [note, [span]] of entriesIn(file.path, texts)) {
      const entry = span && byStart.get(span.start);
      if (entry) entries.set(note, entry);
    }
  });
  const folded = new Set<WaitingLesson>();
  const withEntry = (note: WaitingLesson): WaitingLesson => {
    const entry = note.lesson.title === null ? undefined : entries.get(normalize(note.place.path));
    if (!entry || entry.lesson.whyNoDrop) return note;
    folded.add(entry);
    const [, label, summary = entry.lesson.text] = ENTRY.exec(entry.lesson.text) ?? [];
    const title = label && !label.endsWith('.md') ? label : note.lesson.title;
    const lesson = { ...note.lesson, id: note.lesson.id + entry.lesson.id, title, summary: summary || null };
    return { ...note, lesson, arrivals: [...note.arrivals, ...entry.arrivals] };
  };
  const withEntries = byFile.map((lessons) => lessons.map(withEntry));
  return withEntries.map((lessons) => lessons.filter((each) => !folded.has(each)));
}
