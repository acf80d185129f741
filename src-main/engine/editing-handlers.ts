import type { EditingMethodName } from '../../src-shared/api/editing-methods.ts';
import type { Handlers } from '../../src-shared/api/methods.ts';
import { discardDraft, keepDraft, readDraft } from '../history/drafts.ts';
import { checkDraft, textToEdit } from '../repair/planners/edit.ts';
import type { Engine } from './engine.ts';

export function editingHandlersOf(engine: Engine): Handlers<EditingMethodName> {
  const { history } = engine;
  return {
    openDraft: ({ file }) => {
      const kept = readDraft(history.memos, file);
      if (kept) return kept;
      const text = textToEdit(engine, file);
      return { file, base: text, text };
    },
    keepDraft: (draft) => {
      // Throws for a file that has been forgotten, whose text must not come back.
      history.files.get(draft.file);
      keepDraft(history.memos, draft);
    },
    checkDraft: (draft) => checkDraft(engine, draft),
    hasDraft: ({ file }) => readDraft(history.memos, file) !== null,
    discardDraft: ({ file }) => discardDraft(history.memos, file),
  };
}
