import { create } from 'zustand';
import type { Draft, OpenDraft } from '../../src-shared/api/editing-methods.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { attempt, showToast } from '../repair/toast.ts';

interface EditingState {
  readonly draft: OpenDraft | null;
  /** The file whose editor has just closed. Its Edit button takes the focus. */
  readonly closed?: Id;
}

/** The draft that is in the editor. The engine keeps each change at once, since the window may close at any time. */
export const useEditing = create<EditingState>(() => ({ draft: null }));

export function startEditing(file: Id): void {
  attempt(async () => useEditing.setState({ draft: await call('openDraft', { file }) }));
}

export function changeDraft(draft: OpenDraft): void {
  useEditing.setState({ draft });
  attempt(async () => {
    if ((await call('keepDraft', draft)) || useEditing.getState().draft !== draft) return;
    showToast({ title: 'Some text was forgotten', notes: ['Your draft is kept, without your last change.'] });
    stopEditing();
  });
}

export function leavePage(): void {
  stopEditing();
  useEditing.setState({ closed: undefined });
}

export function stopEditing(): void {
  const { draft } = useEditing.getState();
  if (!draft) return;
  useEditing.setState({ draft: null, closed: draft.file });
  // The list of drafts may have changed.
  askAgain();
}

export function discardDraft(file: Id): void {
  attempt(async () => {
    await call('discardDraft', { file });
    if (useEditing.getState().draft?.file === file) stopEditing();
    askAgain();
  });
}

/** What was typed while the save was on its way stays, as a draft upon the saved text. */
export function finishSaving(saved: Draft): void {
  const { draft } = useEditing.getState();
  if (draft?.file === saved.file && draft.text !== saved.text) changeDraft({ ...draft, base: saved.text });
  else discardDraft(saved.file);
}
