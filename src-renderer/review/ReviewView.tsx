import { Inbox } from 'lucide-react';
import { lazy, Suspense, useEffect, useMemo, useState, type ReactNode } from 'react';
import type { Lesson } from '../../src-shared/api/review-methods.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { ListPane } from '../controls/panes.tsx';
import { Empty, Loaded } from '../controls/states.tsx';
import { keep, undoLatest } from './acts.ts';
import { Decisions } from './Decisions.tsx';
import { useReview } from './store.ts';
import './review.css';

// It brings the Markdown parser, which the window's first paint does not need.
const LessonList = lazy(async () => ({ default: (await import('./LessonList.tsx')).LessonList }));

export function ReviewView(): ReactNode {
  const answer = useReview((state) => state.answer);
  const isEditing = useReview((state) => state.editing !== null);
  const isSettling = useReview((state) => state.isSettling);
  const { shown, held, showHeld } = useShown(answer.value);
  useEffect(() => {
    // On the document, since nothing has the focus once the last lesson has gone.
    document.addEventListener('keydown', followUndoKey);
    return () => document.removeEventListener('keydown', followUndoKey);
  }, []);
  // The next visit starts with the newest lessons, not wherever the chosen one has been pushed to.
  useEffect(() => () => useReview.setState({ chosen: { id: null, place: 0 } }), []);
  const tools = (
    <div className="actions">
      {held > 0 && <Button onPress={showHeld}>Show {count(held, 'new lesson')}</Button>}
      <Decisions />
      {shown.length > 0 && (
        <Button look="primary" isDisabled={isEditing} onPress={() => keep(shown)}>
          Keep all
        </Button>
      )}
    </div>
  );
  return (
    <div className="review" data-settling={isSettling || undefined}>
      <ListPane title="Review" tools={tools} isAlone>
        {shown.length > 0 ? (
          <Suspense>
            <LessonList lessons={shown} />
          </Suspense>
        ) : (
          <Loaded answer={answer}>
            {() => (
              <Empty Icon={Inbox} title="Nothing new to review">
                <p>When Claude learns something, it shows here, and you can keep, edit or drop it.</p>
              </Empty>
            )}
          </Loaded>
        )}
      </ListPane>
    </div>
  );
}

function followUndoKey({ key, repeat, ctrlKey, metaKey, shiftKey, target }: KeyboardEvent): void {
  if (useReview.getState().editing || (target instanceof Element && target.closest('input, [role=dialog]'))) return;
  if (key.toLowerCase() === 'z' && (ctrlKey || metaKey) && !shiftKey && !repeat) undoLatest();
}

/** What arrives while the list is being read is held back, so that nothing moves and “Keep all” keeps nothing unseen. */
function useShown(lessons: readonly Lesson[] | undefined): {
  shown: readonly Lesson[];
  held: number;
  showHeld: () => void;
} {
  const [until, setUntil] = useState(() => new Date().toISOString());
  const edited = useReview((state) => state.editing?.lesson);
  const earlier = useMemo(() => lessons?.filter(({ at }) => at <= until) ?? [], [lessons, until]);
  const held = (lessons?.length ?? 0) - earlier.length;
  const showHeld = (): void =>
    setUntil(lessons?.reduce((latest, { at }) => (at > latest ? at : latest), until) ?? until);
  if (held > 0 && earlier.length === 0) showHeld();
  // What the user is typing stays, even if its lesson has gone meanwhile.
  const shown = useMemo(
    () => (edited && !earlier.some(({ id }) => id === edited.id) ? [edited, ...earlier] : earlier),
    [earlier, edited],
  );
  return { shown, held, showHeld };
}
