import { useEffect, type ReactNode } from 'react';
import type { MemoryFile } from '../../src-shared/domain/model.ts';
import { isTaskSkill } from '../../src-shared/domain/skills.ts';
import { isProjectList, STORES } from '../../src-shared/domain/stores.ts';
import { Button } from '../controls/Button.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { DiscardDraft } from './DiscardDraft.tsx';
import { DraftEditor } from './DraftEditor.tsx';
import { leavePage, startEditing, useEditing } from './store.ts';
import './editing.css';

interface Props {
  readonly file: MemoryFile;
  readonly children: ReactNode;
}

/** Shows the editor in place of its children while the file is being edited, and else offers a draft that waits. */
export function Editable({ file, children }: Props): ReactNode {
  const draft = useEditing((state) => state.draft);
  // The real text may hold keys, so it leaves the window with its page.
  useEffect(() => leavePage, [file.id]);
  if (draft?.file === file.id) return <DraftEditor draft={draft} name={file.name} />;
  return (
    <>
      <WaitingDraft file={file} />
      {children}
    </>
  );
}

export function EditButton({ file }: Pick<Props, 'file'>): ReactNode {
  const wasEditing = useEditing(({ closed }) => closed === file.id);
  if (file.sha256 === null || !STORES[file.store].mayRepair || isProjectList(file) || isTaskSkill(file)) return null;
  return (
    // oxlint-disable-next-line jsx-a11y/no-autofocus -- the editor that had the focus has just gone
    <Button look="primary" autoFocus={wasEditing} onPress={() => startEditing(file.id)}>
      Edit
    </Button>
  );
}

function WaitingDraft({ file }: Pick<Props, 'file'>): ReactNode {
  if (!useAnswer('filesWithDrafts', {}).value?.some(({ id }) => id === file.id)) return null;
  return (
    <div className="actions waiting-draft">
      <p>You have a draft of this that is not saved.</p>
      <Button onPress={() => startEditing(file.id)}>Continue editing</Button>
      <DiscardDraft file={file.id} />
    </div>
  );
}
