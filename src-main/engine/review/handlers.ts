import type { Handlers } from '../../../src-shared/api/methods.ts';
import type { ReviewMethodName } from '../../../src-shared/api/review-methods.ts';
import { currentPause } from '../../../src-shared/domain/pause.ts';
import { dropsSince } from '../../repair/dropped-lessons.ts';
import { planDropLesson, planEditLesson } from '../../repair/planners/lessons.ts';
import { Refusal } from '../../system/refusal.ts';
import { inSlices } from '../../system/slices.ts';
import { learnedSince } from '../blame/learned.ts';
import type { Engine } from '../engine.ts';
import type { Mode } from '../mode.ts';
import { arrivalsOf } from './arrivals.ts';
import { latestDecisions } from './decisions.ts';
import { addKeep, isReminderDue, moveReviewStart, noteReminder, reviewStart, undoKeep, WEEK_MS } from './keeps.ts';
import type { KeepRecord } from './keeps.ts';
import { lessonsAmong } from './lessons.ts';
import type { WaitingLesson } from './lessons.ts';

const SLICE_MS = 20;

export function reviewHandlersOf(engine: Engine, mode: Mode): Handlers<ReviewMethodName> {
  const { history, machine } = engine;

  async function waiting(): Promise<WaitingLesson[]> {
    const since = reviewStart(history, machine.now());
    const learned = await inSlices(learnedSince(history, { since }), SLICE_MS);
    const drops = dropsSince(history, 0);
    return lessonsAmong(history, arrivalsOf(history, learned, drops, since), drops);
  }

  async function waitingWith(id: string): Promise<WaitingLesson> {
    const found = (await waiting()).find(({ lesson }) => lesson.id === id);
    if (!found) throw new Refusal('This lesson has changed or gone since it was shown, so nothing was written.');
    return found;
  }

  return {
    lessons: async () => (await waiting()).map(({ lesson }) => lesson),
    decisions: () => latestDecisions(history),
    keepLessons: async ({ lessons }) => {
      const ids = new Set(lessons);
      const all = await waiting();
      const kept = all.filter(({ lesson }) => ids.has(lesson.id));
      if (kept.length === 0) return null;
      const now = machine.now();
      // What is settled need not be traced again. The last week stays open, for versions that are rebuilt late.
      const start = Math.min(oldestOf(all.filter(({ lesson }) => !ids.has(lesson.id))), now - WEEK_MS);
      return history.transaction(() => {
        moveReviewStart(history, Math.max(start, reviewStart(history, now)));
        return addKeep(history, recordOf(kept), now);
      });
    },
    undoKeep: ({ keep }) => history.transaction(() => undoKeep(history, keep, machine.now())),
    dropLesson: async ({ lesson }) => {
      const found = await waitingWith(lesson);
      if (found.lesson.whyNoDrop) throw new Refusal(found.lesson.whyNoDrop);
      const outcome = await mode.operate(() => planDropLesson(engine, { ...found.place, start: found.dropStart }));
      // It keeps nothing, and tells how far back to look if the drop is undone.
      if (outcome.operation !== null)
        addKeep(history, { ...recordOf([found]), marks: [], operation: outcome.operation }, machine.now());
      return outcome;
    },
    editLesson: async ({ lesson, text }) => {
      const found = await waitingWith(lesson);
      if (!found.lesson.canEdit) throw new Refusal('This lesson is not shown whole. Edit it in its note.');
      const outcome = await mode.operate(() => planEditLesson(engine, found.place, text));
      // The lines that the edit left as they were have been reviewed too.
      addKeep(history, { ...recordOf([found]), operation: outcome.operation ?? undefined }, machine.now());
      return outcome;
    },
    claimWeeklyReview: async () => {
      const settings = engine.settings.current;
      const now = machine.now();
      if (!settings.weeklyReview || currentPause(settings, now) || !isReminderDue(history, now)) return null;
      const all = await waiting();
      if (all.length === 0) return null;
      noteReminder(history, now);
      return {
        lessons: all.length,
        projects: new Set(all.flatMap(({ lesson }) => lesson.file.project?.id ?? [])).size,
      };
    },
  };
}

function oldestOf(lessons: readonly WaitingLesson[]): number {
  return lessons.flatMap(({ arrivals }) => arrivals).reduce((oldest, { at }) => Math.min(oldest, at), Infinity);
}

function recordOf(lessons: readonly WaitingLesson[]): KeepRecord {
  const [file, another] = new Set(lessons.map(({ lesson }) => lesson.file.id));
  return {
    lessons: lessons.length,
    file: another === undefined ? file : undefined,
    marks: lessons.flatMap(({ arrivals }) => arrivals.map(({ mark }) => mark)),
    oldest: oldestOf(lessons),
  };
}
