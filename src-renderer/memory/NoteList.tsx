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
  const [unfolded, setUnfolded] = useState<readonly string[]>([]);
  const matcher = useFilter({ sensitivity: 'base' });
  if (notes.length === 0) {
    return (
      <Empty Icon={NotebookText} title="No notes here">
        <p>They appear as soon as you or Claude write one. Deleted notes are in the timeline.</p>
      </Empty>
    );
  }
  const matches = notes.filter(({ file, kind, type, description }) =>
    matcher.contains([file.name, kind, type, description].join(' '), query),
  );
  return (
    <div className="stack">
      {(notes.length > FITS_AT_A_GLANCE || query) && (
        <FilterField label="Find a note" value={query} onChange={setQuery} />
      )}
      <ListBox
        className="note-list"
        aria-label="Notes"
        onAction={(key) => (typeof key === 'number' ? openNote(key) : setUnfolded([...unfolded, key]))}
        renderEmptyState={() => <p className="no-match">No note matches.</p>}
      >
        {Array.from(
          Map.groupBy(matches, (note) => note.kind),
          ([kind, group]) => {
            const most = group[0]?.skill && !query && !unfolded.includes(kind) ? FITS_AT_A_GLANCE : MOST_SHOWN;
            const others = group.length - most;
            return (
              <ListBoxSection key={kind}>
                <Header className="label">{kind}</Header>
                {group.slice(0, most).map(rowOf)}
                {others > 0 && (
                  <ListBoxItem id={kind} className="more muted" isDisabled={most === MOST_SHOWN}>
                    {most === MOST_SHOWN
                      ? `Type to find ${count(others, 'other')}`
                      : `Show more of the ${count(group.length, 'skill')}`}
                  </ListBoxItem>
                )}
              </ListBoxSection>
            );
          },
        )}
      </ListBox>
    </div>
  );
}

function tagOf({ skill, type }: NoteSummary): string | null {
  if (!skill?.isOfTask) return type;
  return skill.isGone ? 'Gone, but kept here' : 'Goes with its task';
}

function rowOf(note: NoteSummary): ReactNode {
  const { file, description, skill } = note;
  const name = skill?.name ?? file.name;
  const tag = tagOf(note);
  return (
    <ListBoxItem key={file.id} id={file.id} textValue={name}>
      <span className="row-line">
        <bdi className="clip row-title" title={file.name}>
          {name}
        </bdi>
        {skill && skill.files.length > 1 && (
          <span className="muted file-count">{count(skill.files.length, 'file')}</span>
        )}
        {tag && <span className="tag clip">{tag}</span>}
        <ChevronRight className="muted" />
      </span>
      {description && (
        <p className="clip row-note" dir="auto">
          {description}
        </p>
      )}
    </ListBoxItem>
  );
}
