import { Check } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ListBox, ListBoxItem, type Selection } from 'react-aria-components';
import { joinPassages, passagesOf, type Note, type WorkFolder } from '../../src-shared/memory.ts';
import { Button } from '../controls/Button.tsx';
import { Picker } from '../controls/Picker.tsx';
import { call } from '../engine/call.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { startRepair, useRepair } from '../repair/flow.ts';
import { attempt, showToast } from '../repair/toast.ts';
import '../tasks/tasks.css';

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
  const folders = useAnswer('workFolders', {}).value ?? [];
  const busy = useRepair((state) => state.busy);
  const passages = passagesOf(note.body);
  const ticked = passages.filter(({ start }) => selection === 'all' || selection.has(start));
  const allTicked = ticked.length === passages.length;

  async function copy(): Promise<void> {
    await call('copyText', { text: joinPassages(ticked).join('\n') });
    showToast({ title: 'Copied', notes: ['Paste it into a prompt in Cowork or Claude Code.'] });
  }

  function add(key: string): void {
    const lines = ticked.map(({ start }) => start);
    startRepair({ kind: 'share', version: note.file.latest, folder: key, lines }, LABEL, { onDone: onClose });
  }

  return (
    <section className="stranded share" aria-label="Share with both">
      <p className="muted">
        Cowork and Claude Code both read a project’s CLAUDE.md, and so can anyone who has its folder. Tick what to add.
      </p>
      <div className="picker-line">
        <span>Add to</span>
        <Picker
          label="Project"
          choices={folders.map(({ key, name, shortPath }) => ({ value: key, label: name, hint: shortPath }))}
          value={folder}
          onChange={setFolder}
        />
        <Button look="quiet" onPress={() => setSelection(allTicked ? new Set() : 'all')}>
          {allTicked ? 'Untick all' : 'Tick all'}
        </Button>
      </div>
      <ListBox
        // oxlint-disable-next-line jsx-a11y/no-autofocus -- it takes the place of the button that had the focus
        autoFocus
        aria-label="Lines to share"
        selectionMode="multiple"
        selectedKeys={selection}
        onSelectionChange={setSelection}
      >
        {passages.map(({ start, lines }) => (
          <ListBoxItem key={start} id={start} textValue={lines[0]}>
            <span className="stranded-tick">
              <Check />
            </span>
            <span dir="auto">{lines.join('\n').replace(/^[-*+] /, '')}</span>
          </ListBoxItem>
        ))}
      </ListBox>
      <div className="actions">
        {ticked.length > 0 && folder && (
          <Button look="primary" isBusy={busy} onPress={() => add(folder)}>
            {LABEL}
          </Button>
        )}
        {ticked.length > 0 && <Button onPress={() => attempt(copy)}>Copy for a prompt</Button>}
        <Button look="quiet" onPress={onClose}>
          Cancel
        </Button>
      </div>
      {ticked.length > 0 && !folder && <p className="muted">Choose a project to add these lines to its CLAUDE.md.</p>}
    </section>
  );
}
