import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Header, ListBox, ListBoxItem, ListBoxSection, useFilter } from 'react-aria-components';
import type { NoteSummary, PastNoteSummary } from '../../src-shared/domain/memory.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { FilterField } from '../controls/FilterField.tsx';
import { dayName } from '../dates.ts';
import { openNote } from './store.ts';

const FITS_AT_A_GLANCE = 12;
const MOST_SHOWN = 300;

export const DELETED = 'Deleted';

type Listed = NoteSummary & Partial<Pick<PastNoteSummary, 'past'>>;

export function NoteList({ notes }: { notes: readonly Listed[] }): ReactNode {
  const [query, setQuery] = useState('');
  const [unfolded, setUnfolded] = useState<readonly string[]>([]);
  const matcher = useFilter({ sensitivity: 'base' });
  const matches = notes.filter(({ file, title, kind, type, description }) =>
    matcher.contains([title, file.name, kind, type, description].join(' '), query),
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
            const isFolded = kind === DELETED || group[0]?.skill;
            const most = isFolded && !query && !unfolded.includes(kind) ? FITS_AT_A_GLANCE : MOST_SHOWN;
            const others = group.length - most;
            const repeatsItsRow = group.length === 1 && group[0]?.title === kind;
            return (
              <ListBoxSection key={kind} aria-label={repeatsItsRow ? kind : undefined}>
                {!repeatsItsRow && <Header className="label">{kind}</Header>}
                {group.slice(0, most).map(rowOf)}
                {others > 0 && (
                  <ListBoxItem id={kind} className="more muted" isDisabled={most === MOST_SHOWN}>
                    {most === MOST_SHOWN
                      ? `Type to find ${count(others, 'other')}`
                      : `Show more of the ${count(group.length, kind === DELETED ? 'deleted note' : 'skill')}`}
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

function tagOf({ skill, type, kind, past }: Listed): string | null {
  if (past?.deletedAt) return kind === DELETED ? dayName(past.deletedAt) : 'Deleted since';
  if (past) return past.hasChanged ? 'Changed since' : null;
  if (!skill?.isOfTask) return type;
  return skill.isGone ? 'Gone, but kept here' : 'Goes with its task';
}

function rowOf(note: Listed): ReactNode {
  const { file, title, description, skill, past } = note;
  const tag = tagOf(note);
  return (
    <ListBoxItem key={file.id} id={file.id} textValue={title}>
      <span className="row-line">
        <bdi className="clip row-title" title={title}>
          {title}
        </bdi>
        {skill && skill.files.length > 1 && (
          <span className="muted file-count">{count(skill.files.length, 'file')}</span>
        )}
        {past?.isRebuilt && <span className="tag">Rebuilt</span>}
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
