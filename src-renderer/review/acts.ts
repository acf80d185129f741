/** Keep, edit, drop and undo. */
import type { Decision, Lesson } from '../../src-shared/api/review-methods.ts';
import type { Outcome } from '../../src-shared/api/views.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { attempt, showToast } from '../repair/toast.ts';
import { showView } from '../shell/navigation.ts';
import { focusChosen, loadLessons, useReview } from './store.ts';

const SETTLING_MS = 500;

let isBusy = false;
let settling: ReturnType<typeof setTimeout> | undefined;

/** One at a time, and until the list shows the result, so that a second press finds nothing else to act on. */
function act(work: () => Promise<void>): void {
  if (isBusy) return;
  isBusy = true;
  clearTimeout(settling);
  useReview.setState({ isSettling: true });
  attempt(() =>
    work().finally(async () => {
      await loadLessons();
      isBusy = false;
      settling = setTimeout(() => useReview.setState({ isSettling: false }), SETTLING_MS);
      focusChosen();
      askAgain();
    }),
  );
}

export function keep(lessons: readonly Lesson[]): void {
  act(async () => {
    const id = await call('keepLessons', { lessons: lessons.map((lesson) => lesson.id) });
    if (id === null) return;
    const title = lessons.length === 1 ? 'Kept' : `Kept ${count(lessons.length, 'lesson')}`;
    showToast({ title, onUndo: () => undoDecision({ kind: 'keep', id }) });
  });
}

export function drop(lesson: Lesson): void {
  if (lesson.whyNoDrop) return showToast({ title: 'This cannot be dropped', notes: [lesson.whyNoDrop] });
  act(async () => tell(`Dropped from ${lesson.file.name}`, await call('dropLesson', { lesson: lesson.id })));
}

export function startEditing(lesson: Lesson): void {
  if (lesson.canEdit && !isBusy) useReview.setState({ editing: { lesson, text: lesson.text } });
}

export function stopEditing(): void {
  const { editing } = useReview.getState();
  useReview.setState({ editing: null });
  focusChosen();
  if (editing && editing.text !== editing.lesson.text)
    showToast({ title: 'Your edit was not saved', onUndo: () => resumeEditing(editing) });
}

/** An edit that has begun since is not given up for it. */
function resumeEditing(draft: { readonly lesson: Lesson; readonly text: string }): void {
  useReview.setState(({ editing }) => ({ editing: editing ?? draft }));
  showView('review');
}

export function saveEdit(lesson: Lesson, text: string): void {
  act(async () => {
    tell(`Saved in ${lesson.file.name}`, await call('editLesson', { lesson: lesson.id, text }));
    useReview.setState({ editing: null });
  });
}

export function undoDecision(decision: Pick<Decision, 'kind' | 'id'>): void {
  // It names what it undoes, so it need not wait for another act.
  attempt(async () => {
    await takeBack(decision);
    askAgain();
  });
}

export function undoLatest(): void {
  act(async () => {
    const [latest] = await call('decisions', {});
    if (latest) await takeBack(latest);
  });
}

async function takeBack({ kind, id }: Pick<Decision, 'kind' | 'id'>): Promise<void> {
  const outcome = await (kind === 'keep' ? call('undoKeep', { keep: id }) : call('undo', { operation: id }));
  showToast({ title: 'Undone', notes: outcome?.notes });
}

function tell(title: string, { operation, notes }: Outcome): void {
  showToast(operation === null ? { title: 'Kept as it was' } : { title, notes, operation });
}
