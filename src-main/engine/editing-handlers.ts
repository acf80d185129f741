import type { EditingMethodName } from '../../src-shared/api/editing-methods.ts';
import type { Handlers } from '../../src-shared/api/methods.ts';
import { discardDraft, draftedFiles, keepDraft, readDraft } from '../history/drafts.ts';
import { publicFile } from '../history/files.ts';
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
    filesWithDrafts: () => {
      const drafted = new Set(draftedFiles(history.memos));
      if (drafted.size === 0) return [];
      return history.files
        .all()
        .filter(({ id }) => drafted.has(id))
        .map(publicFile);
    },
    discardDraft: ({ file }) => discardDraft(history.memos, file),
  };
}
