import type { EditingMethodName, OpenDraft } from '../../src-shared/api/editing-methods.ts';
import type { Handlers } from '../../src-shared/api/methods.ts';
import { FORGOTTEN } from '../../src-shared/domain/storage.ts';
import { discardDraft, draftedFiles, keepDraft, readDraft } from '../history/drafts.ts';
import { publicFile } from '../history/files.ts';
import { checkDraft, textToEdit } from '../repair/planners/edit.ts';
import type { Engine } from './engine.ts';

/** The forgotten text is known to nobody, but it has left its marker in whatever the editor was filled from. */
function mayHoldForgotten({ history }: Engine, { file, forgettings }: OpenDraft): boolean {
  if (forgettings === history.forgetting.count) return false;
  const kept = readDraft(history.memos, file);
  if (kept) return kept.base.includes(FORGOTTEN) || kept.text.includes(FORGOTTEN);
  return history.versions.ofFile(file).some(({ redacted }) => redacted);
}

export function editingHandlersOf(engine: Engine): Handlers<EditingMethodName> {
  const { history } = engine;
  return {
    openDraft: ({ file }) => {
      const forgettings = history.forgetting.count;
      const kept = readDraft(history.memos, file);
      if (kept) return { ...kept, forgettings };
      const text = textToEdit(engine, file);
      return { file, base: text, text, forgettings };
    },
    keepDraft: (draft) => {
      // Throws for a file that has been forgotten, whose text must not come back.
      history.files.get(draft.file);
      if (mayHoldForgotten(engine, draft)) return false;
      keepDraft(history.memos, draft);
      return true;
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
