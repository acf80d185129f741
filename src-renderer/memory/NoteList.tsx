import { ChevronRight, NotebookText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Header, ListBox, ListBoxItem, ListBoxSection, useFilter } from 'react-aria-components';
import type { NoteSummary } from '../../src-shared/domain/memory.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { FilterField } from '../controls/FilterField.tsx';
import { Empty, Loaded } from '../controls/states.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { openNote } from './store.ts';

const FITS_AT_A_GLANCE = 12;
const MOST_SHOWN = 300;

export function NoteList({ project }: { project?: Id }): ReactNode {
  return <Loaded answer={useAnswer('notes', { project })}>{(notes) => <Notes notes={notes} />}</Loaded>;
}

function Notes({ notes }: { notes: readonly NoteSummary[] }): ReactNode {
  const [query, setQuery] = useState('');
  const matcher = useFilter({ sensitivity: 'base' });
  if (notes.length === 0) {
    return (
      <Empty Icon={NotebookText} title="No notes here">
        <p>They appear as soon as you or Claude write one. Deleted notes are in the timeline.</p>
      </Empty>
    );
  }
  const matches = notes.filter(({ file, type, description }) =>
    matcher.contains([file.name, type, description].join(' '), query),
  );
  return (
    <div className="stack">
      {(notes.length > FITS_AT_A_GLANCE || query) && (
        <FilterField label="Find a note" value={query} onChange={setQuery} />
      )}
      <ListBox
        className="note-list"
        aria-label="Notes"
        onAction={(key) => openNote(Number(key))}
        renderEmptyState={() => <p className="no-match">No note matches.</p>}
      >
        {Array.from(
          Map.groupBy(matches.slice(0, MOST_SHOWN), (note) => note.kind),
          ([kind, group]) => (
            <ListBoxSection key={kind}>
              <Header className="label">{kind}</Header>
              {group.map(({ file, type, description }) => (
                <ListBoxItem key={file.id} id={file.id} textValue={file.name}>
                  <span className="row-line">
                    <bdi className="clip row-title" title={file.name}>
                      {file.name}
                    </bdi>
                    {type && <span className="tag clip">{type}</span>}
                    <ChevronRight className="muted" />
                  </span>
                  {description && (
                    <p className="clip row-note" dir="auto">
                      {description}
                    </p>
                  )}
                </ListBoxItem>
              ))}
            </ListBoxSection>
          ),
        )}
      </ListBox>
      {matches.length > MOST_SHOWN && (
        <p className="no-match">Type to find {count(matches.length - MOST_SHOWN, 'other')}.</p>
      )}
    </div>
  );
}
