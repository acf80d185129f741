import { useState, type ReactNode } from 'react';
import { ListBox, type Selection } from 'react-aria-components';
import { passagesOf, type Note, type WorkFolder } from '../../src-shared/domain/memory.ts';
import { Button } from '../controls/Button.tsx';
import { Picker } from '../controls/Picker.tsx';
import { TickItem } from '../controls/Tick.tsx';
import { Warning } from '../controls/Warning.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { copyFromFile } from '../repair/copy-file.ts';
import { startRepair, useRepair } from '../repair/flow.ts';

const LABEL = 'Add to CLAUDE.md';

interface Props {
  readonly note: Note;
  /** The folder of the note's own project. */
  readonly usual: WorkFolder | undefined;
  readonly onClose: () => void;
}

export function Share({ note, usual, onClose }: Props): ReactNode {
  const [selection, setSelection] = useState<Selection>('all');
  const [folder, setFolder] = useState(usual?.key);
  const folders = useAnswer('workFolders', {}).value;
  const hasNoFolder = folders?.length === 0;
  const busy = useRepair((state) => state.busy);
  const passages = passagesOf(note.body);
  const ticked = passages.filter(({ start }) => selection === 'all' || selection.has(start));
  const starts = ticked.map(({ start }) => start);
  const allTicked = ticked.length === passages.length;

  function copyTicked(): void {
    copyFromFile(
      { file: note.file.id, passages: starts },
      {
        title: 'Copied',
        notes: ['Paste it into a prompt in Cowork or Claude Code.'],
      },
    );
  }

  function add(key: string): void {
    startRepair({ kind: 'share', version: note.file.latest, folder: key, lines: starts }, LABEL, { onDone: onClose });
  }

  return (
    <section className="stack share" aria-label="Share with both">
      <p className="muted">
        Cowork and Claude Code both read a project’s CLAUDE.md, and so can anyone who has its folder. Tick what to add.
      </p>
      {hasNoFolder && (
        <Warning>
          CLAUDE.md lives in a folder on this computer, and none of your projects has one. Attach a folder to a project
          in Cowork, or start Claude Code in one, and it will be offered here. Until then, you can copy the lines.
        </Warning>
      )}
      {!usual && folders && !hasNoFolder && (
        <p className="muted">
          This note has no project folder of its own, so choose the project that should get the lines.
        </p>
      )}
      <div className="picker-line">
        {folders && !hasNoFolder && (
          <>
            <span>Add to</span>
            <Picker
              label="Project"
              choices={folders.map(({ key, name, shortPath }) => ({ value: key, label: name, hint: shortPath }))}
              value={folder}
              onChange={setFolder}
            />
          </>
        )}
        <Button look="quiet" onPress={() => setSelection(allTicked ? new Set() : 'all')}>
          {allTicked ? 'Untick all' : 'Tick all'}
        </Button>
      </div>
      <ListBox
        // oxlint-disable-next-line jsx-a11y/no-autofocus -- it takes the place of the button that had the focus
        autoFocus
        aria-label="Lines to share"
        className="boxed-list"
        selectionMode="multiple"
        selectedKeys={selection}
        onSelectionChange={setSelection}
      >
        {passages.map(({ start, lines }) => (
          <TickItem key={start} id={start} text={lines.join('\n')} />
        ))}
      </ListBox>
      <div className="actions">
        {ticked.length > 0 && folder && (
          <Button look="primary" isBusy={busy} onPress={() => add(folder)}>
            {LABEL}
          </Button>
        )}
        {ticked.length > 0 && (
          <Button look={hasNoFolder ? 'primary' : 'plain'} onPress={copyTicked}>
            Copy for a prompt
          </Button>
        )}
        <Button look="quiet" onPress={onClose}>
          Cancel
        </Button>
      </div>
    </section>
  );
}
