/** What Claude learned since the user last looked, and what they can do about it. */
import * as z from 'zod/mini';
import type { Id, MemoryFile, Suspect } from '../domain/model.ts';
import { id, takes } from './method.ts';
import type { Outcome } from './views.ts';

/** In characters. A longer lesson is shown cut short, and is edited in its note. */
export const LONGEST_LESSON = 10_000;

/** A paragraph, a list item, a code block or a whole new note. */
export interface Lesson {
  /** It stands for this very text, so a lesson that has changed has another. */
  readonly id: string;
  readonly file: MemoryFile;
  /** Set if the lesson is a whole note. */
  readonly title: string | null;
  /** What the index says of that note. */
  readonly summary: string | null;
  /** The heading that it stands under. */
  readonly heading: string | null;
  /** Markdown, without a list's bullet. */
  readonly text: string;
  /** Its text is some lines of an older code block. */
  readonly isCode: boolean;
  /** The wording that it replaced. */
  readonly earlier: string | null;
  readonly at: string;
  readonly author: Suspect | null;
  /** When the user dropped it, if it has come back since. */
  readonly droppedAt: string | null;
  /** What was dropped then had nearly these words, and not the very same lines. */
  readonly isReworded: boolean;
  /** False where `text` is not the file's own: a key is masked, or it is cut short. */
  readonly canEdit: boolean;
  /** Why a drop would harm other lines, and what to do instead. Null if it can be dropped. */
  readonly whyNoDrop: string | null;
}

/** Something that the user did in Review, and can undo. */
export interface Decision {
  /** A keep is undone by `undoKeep`, and an operation by `undo`. */
  readonly kind: 'keep' | 'operation';
  readonly id: Id;
  readonly at: string;
  readonly title: string;
  readonly files: readonly MemoryFile[];
}

export interface ReviewCount {
  readonly lessons: number;
  readonly projects: number;
}

const lesson = z.string();

/** None is a plain read, since the first call notes where the review begins. */
export const reviewMethods = {
  /** By project, the one with the latest lesson first. */
  lessons: takes({}).returns<readonly Lesson[]>(),
  /** The latest that are not undone, newest first. */
  decisions: takes({}).returns<readonly Decision[]>(),
  /** The keep’s id, or null if none of them waits any more. */
  keepLessons: takes({ lessons: z.array(lesson) }).returns<Id | null>(),
  undoKeep: takes({ keep: id }).returns<void>(),
  dropLesson: takes({ lesson }).returns<Outcome>(),
  editLesson: takes({ lesson, text: z.string() }).returns<Outcome>(),
  /** What the weekly notification should say, at most once a week. Null if none is due. */
  claimWeeklyReview: takes({}, { mainOnly: true }).returns<ReviewCount | null>(),
};

export type ReviewMethodName = keyof typeof reviewMethods;
