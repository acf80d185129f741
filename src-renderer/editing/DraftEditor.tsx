import { lazy, Suspense, useState, type ReactNode } from 'react';
import type { DraftCheck, OpenDraft } from '../../src-shared/api/editing-methods.ts';
import { Button } from '../controls/Button.tsx';
import { Warning } from '../controls/Warning.tsx';
import { Lines } from '../detail/Lines.tsx';
import { Room } from '../memory/Room.tsx';
import { startRepair, useRepair } from '../repair/flow.ts';
import { DiscardDraft } from './DiscardDraft.tsx';
import { changeDraft, finishSaving, stopEditing } from './store.ts';
import { useDraftCheck } from './useDraftCheck.ts';

// CodeMirror is large, and most visits edit nothing.
const TextEditor = lazy(async () => ({ default: (await import('./TextEditor.tsx')).TextEditor }));

const MEANWHILE = {
  merges: 'This file was changed while you were editing. Saving keeps both changes.',
  clashes:
    'The same lines were changed while you were editing. Copy what you want to keep into your text, then replace the file. What you replace stays in the history.',
  deleted: 'This file was deleted while you were editing. Saving brings it back with your text.',
};

export function DraftEditor({ draft, name }: { draft: OpenDraft; name: string }): ReactNode {
  const [initial] = useState(draft.text);
  const { cut, warnings, obstacle, meanwhile } = useDraftCheck(draft);
  const isBusy = useRepair((state) => state.busy);
  const isChanged = draft.text !== draft.base;
  const replace = meanwhile?.outcome === 'clashes';

  function save(): void {
    if (!isChanged && !meanwhile) return stopEditing();
    const onDone = (): void => finishSaving(draft);
    const { file, base, text } = draft;
    startRepair({ kind: 'edit', file, base, text, replace }, replace ? 'Replace' : 'Save', { onDone });
  }

  return (
    <section className="draft-editor" aria-label="Editor">
      <div className="actions">
        <Button look={replace ? 'plain' : 'primary'} isBusy={isBusy} onPress={save}>
          {replace ? 'Replace with my text…' : 'Save'}
        </Button>
        <Button onPress={stopEditing}>{isChanged ? 'Finish later' : 'Cancel'}</Button>
        {isChanged && <DiscardDraft file={draft.file} />}
      </div>
      <p className="muted">Claude sees nothing of this until you save.</p>
      <Suspense fallback={<div className="text-editor" />}>
        <TextEditor
          label={`Text of ${name}`}
          initial={initial}
          onChange={(text) => changeDraft({ ...draft, text })}
          onSave={save}
        />
      </Suspense>
      {cut && <Room cut={cut} />}
      <div className="stack" aria-live="polite">
        {obstacle && <Warning>{obstacle}</Warning>}
        {warnings.map((warning) => (
          <Warning key={warning}>{warning}</Warning>
        ))}
        {meanwhile && <Meanwhile {...meanwhile} />}
      </div>
    </section>
  );
}

function Meanwhile({ outcome, added, removed }: NonNullable<DraftCheck['meanwhile']>): ReactNode {
  return (
    <>
      <Warning>{MEANWHILE[outcome]}</Warning>
      <Lines title="Written meanwhile" kind="added" lines={added} />
      <Lines title="Removed meanwhile" kind="removed" lines={removed} />
    </>
  );
}
