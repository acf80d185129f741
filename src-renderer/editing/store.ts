import { create } from 'zustand';
import type { Draft } from '../../src-shared/api/editing-methods.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { attempt } from '../repair/toast.ts';

/** The draft that is in the editor. The engine keeps each change at once, since the window may close at any time. */
export const useEditing = create<{ readonly draft: Draft | null }>(() => ({ draft: null }));

export function startEditing(file: Id): void {
  attempt(async () => useEditing.setState({ draft: await call('openDraft', { file }) }));
}

export function changeDraft(draft: Draft): void {
  useEditing.setState({ draft });
  attempt(() => call('keepDraft', draft));
}

export function stopEditing(): void {
  if (!useEditing.getState().draft) return;
  useEditing.setState({ draft: null });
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
