import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useEffectEvent, useMemo, useRef, type KeyboardEvent, type ReactNode } from 'react';
import type { Lesson } from '../../src-shared/api/review-methods.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { drop, keep, startEditing } from './acts.ts';
import { LessonCard } from './LessonCard.tsx';
import { focusChosen, useReview } from './store.ts';

const USUAL_HEIGHT = 76;
const STEPS: Readonly<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 6,
  PageUp: -6,
  End: Infinity,
  Home: -Infinity,
};
const ACTS: Readonly<Record<string, (lesson: Lesson) => void>> = {
  k: (lesson) => keep([lesson]),
  e: startEditing,
  d: drop,
};

export function LessonList({ lessons }: { lessons: readonly Lesson[] }): ReactNode {
  const chosen = useReview((state) => state.chosen);
  const edited = useReview((state) => state.editing?.lesson.id);
  const focusRequests = useReview((state) => state.focusRequests);
  const found = lessons.findIndex(({ id }) => id === (edited ?? chosen.id));
  const place = found === -1 ? Math.min(chosen.place, lessons.length - 1) : found;
  const byProject = useMemo(() => Map.groupBy(lessons, ({ file }) => file.project?.id), [lessons]);
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- the build does not use React Compiler
  const virtualizer = useVirtualizer({
    count: lessons.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => USUAL_HEIGHT,
    getItemKey: useCallback((index: number) => lessons[index]?.id ?? index, [lessons]),
    // The chosen one stays drawn, so that it keeps the focus.
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) =>
        [...new Set([...defaultRangeExtractor(range), place])].toSorted((a, b) => a - b),
      [place],
    ),
    overscan: 4,
    paddingEnd: 72,
  });

  const takeFocus = useEffectEvent(() => {
    if (edited) return;
    virtualizer.scrollToIndex(place);
    scroller.current?.querySelector<HTMLElement>('[data-chosen]')?.focus({ preventScroll: true });
  });
  const items = virtualizer.getVirtualItems();
  const isDrawn = items.length > 0;
  useEffect(() => takeFocus(), [focusRequests, isDrawn]);

  const choose = (index: number): void =>
    useReview.setState({ chosen: { id: lessons[index]?.id ?? null, place: index } });

  function followKey(event: KeyboardEvent): void {
    const lesson = lessons[place];
    if (edited || !lesson || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = STEPS[event.key];
    const act = ACTS[event.key.toLowerCase()];
    if (step === undefined && !act) return;
    event.preventDefault();
    if (step !== undefined) {
      choose(Math.max(0, Math.min(lessons.length - 1, place + step)));
      focusChosen();
    } else if (!event.repeat) act?.(lesson);
  }

  return (
    <>
      <p className="review-lead muted">
        <span>What Claude learned since you last looked. It already uses all of it.</span>
        <span>
          <kbd>K</kbd> keep <kbd>E</kbd> edit <kbd>D</kbd> drop
        </span>
      </p>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- it hears the keys of its lessons */}
      <div ref={scroller} className="lessons" role="feed" aria-label="Lessons" onKeyDown={followKey}>
        <div style={{ height: virtualizer.getTotalSize() }}>
          {items.map(({ index, start }) => {
            const lesson = lessons[index];
            if (!lesson) return null;
            const { project } = lesson.file;
            const group = byProject.get(project?.id) ?? [];
            return (
              <article
                key={lesson.id}
                ref={virtualizer.measureElement}
                data-index={index}
                data-chosen={index === place || undefined}
                style={{ top: start }}
                // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- in a feed, the articles take the focus
                tabIndex={index === place ? 0 : -1}
                aria-labelledby={`lesson-${lesson.id}`}
                aria-posinset={index + 1}
                aria-setsize={lessons.length}
                onFocusCapture={() => choose(index)}
              >
                {group[0] === lesson && (
                  <h2>
                    <bdi className="clip">{project?.name ?? 'Everywhere'}</bdi>
                    <span className="muted">{count(group.length, 'lesson')}</span>
                  </h2>
                )}
                <LessonCard lesson={lesson} />
              </article>
            );
          })}
        </div>
      </div>
    </>
  );
}
