/** The lessons that wait. The sidebar's count and the view share them. */
import { useEffect } from 'react';
import { create } from 'zustand';
import type { Lesson } from '../../src-shared/api/review-methods.ts';
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { call } from '../engine/call.ts';
import { useEngine } from '../engine/store.ts';
import type { Answer } from '../engine/useAnswer.ts';
import { useNavigation } from '../shell/navigation.ts';

const IN_VIEW_MS = 150;
/** For the count alone, which can let the window open first. */
const ELSEWHERE_MS = 2000;

interface ReviewState {
  readonly answer: Answer<readonly Lesson[]>;
  /** The lesson that the keys act on, and its place, which the next one takes when it goes. */
  readonly chosen: { readonly id: string | null; readonly place: number };
  /** Grows whenever the chosen lesson should take the focus. */
  readonly focusRequests: number;
  readonly editing: { readonly lesson: Lesson; readonly text: string } | null;
  /** The list has just moved, so a click may have been meant for what was there before. */
  readonly isSettling: boolean;
}

export const useReview = create<ReviewState>(() => ({
  answer: {},
  chosen: { id: null, place: 0 },
  focusRequests: 0,
  editing: null,
  isSettling: false,
}));

let loads = 0;
let shownLoad = 0;

export async function loadLessons(): Promise<void> {
  const load = ++loads;
  const answer = await call('lessons', {}).then(
    (value) => ({ value }),
    (error: unknown) => ({ error: messageOf(error) }),
  );
  if (load < shownLoad) return;
  shownLoad = load;
  useReview.setState({ answer });
}

export function focusChosen(): void {
  useReview.setState(({ focusRequests }) => ({ focusRequests: focusRequests + 1 }));
}

/** Also keeps the lessons up to date, with one load at a time. */
export function useReviewCount(): number {
  const isInView = useNavigation((state) => state.view === 'review');
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isOutdated = false;
    async function load(): Promise<void> {
      isOutdated = false;
      await loadLessons();
      timer = undefined;
      if (isOutdated) loadSoon();
    }
    function loadSoon(): void {
      isOutdated = true;
      timer ??= setTimeout(() => void load(), isInView ? IN_VIEW_MS : ELSEWHERE_MS);
    }
    loadSoon();
    const unsubscribe = useEngine.subscribe(loadSoon);
    return () => {
      isOutdated = false;
      clearTimeout(timer);
      unsubscribe();
    };
  }, [isInView]);
  return useReview((state) => state.answer.value?.length ?? 0);
}
