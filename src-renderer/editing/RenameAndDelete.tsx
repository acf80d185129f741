import { useState, type ReactNode } from 'react';
import { Dialog, Form, Heading, Input, Label, Modal, ModalOverlay, TextField } from 'react-aria-components';
import type { Id, MemoryFile } from '../../src-shared/domain/model.ts';
import { STORES } from '../../src-shared/domain/stores.ts';
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { call } from '../engine/call.ts';
import { openNote, useMemory } from '../memory/store.ts';
import { startRepair } from '../repair/flow.ts';
import { attempt } from '../repair/toast.ts';

export function RenameAndDelete({ file }: { file: MemoryFile }): ReactNode {
  const [isRenaming, setRenaming] = useState(false);
  const isNote = STORES[file.store].holds === 'notes' && !/[\\/]MEMORY\.md$/.test(file.path);
  if (!isNote || file.sha256 === null) return null;
  function remove(): void {
    startRepair({ kind: 'delete-note', file: file.id }, 'Delete', {
      explanation: 'The note goes, with its line in the list of notes. Links to it become plain words.',
      onDone: () => openNote(undefined),
    });
  }
  return (
    <>
      {/* In a narrow window they move to the next row together. */}
      <div className="actions">
        <Button look="quiet" onPress={() => setRenaming(true)}>
          Rename…
        </Button>
        <Button look="quiet" onPress={remove}>
          Delete…
        </Button>
      </div>
      {isRenaming && <RenameDialog file={file} onClose={() => setRenaming(false)} />}
    </>
  );
}

async function idAt(old: MemoryFile, path: string | undefined): Promise<Id | undefined> {
  const files = await call('files', { filter: { project: old.project?.id, store: old.store } });
  return files.find((file) => file.path === path)?.id;
}

function RenameDialog({ file, onClose }: { file: MemoryFile; onClose: () => void }): ReactNode {
  const [name, setName] = useState(file.path.replace(/^.*[\\/]|\.md$/g, ''));
  const [refusal, setRefusal] = useState<string | null>(null);

  /** A name that will not do is refused here, where it can be corrected. */
  async function propose(): Promise<void> {
    const repair = { kind: 'rename-note', file: file.id, name } as const;
    const { files } = await call('preview', { repair });
    const created = files.find(({ action }) => action === 'create');
    let renamed: Id | undefined;
    onClose();
    startRepair(repair, 'Rename', {
      explanation: 'The note gets its new name, and the links to it follow.',
      onDone: () =>
        attempt(async () => {
          renamed = await idAt(file, created?.path);
          openNote(renamed);
        }),
      onUndone: () => {
        if (useMemory.getState().note === renamed) openNote(file.id);
      },
    });
  }

  return (
    <ModalOverlay className="overlay" isOpen isDismissable onOpenChange={onClose}>
      <Modal className="modal narrow">
        <Dialog>
          <Form
            className="dialog"
            onSubmit={(event) => {
              event.preventDefault();
              propose().catch((error: unknown) => setRefusal(messageOf(error)));
            }}
          >
            <div>
              <Heading slot="title">Rename this note’s file</Heading>
              <p className="muted">You see what changes before anything is written.</p>
            </div>
            {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- the dialog's only field */}
            <TextField className="stack" autoFocus value={name} onChange={setName}>
              <Label>New name</Label>
              <div className="filter-field">
                <Input dir="auto" onFocus={(event) => event.target.select()} />
                <span className="muted">.md</span>
              </div>
              {refusal && (
                <p className="caution" role="alert">
                  {refusal}
                </p>
              )}
            </TextField>
            <div className="actions">
              <Button onPress={onClose}>Cancel</Button>
              <Button look="primary" type="submit">
                Continue
              </Button>
            </div>
          </Form>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
