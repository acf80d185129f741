import { Folder, MessagesSquare } from 'lucide-react';
import { useDeferredValue, useState, type ReactNode } from 'react';
import { ListBox, ListBoxItem, useFilter } from 'react-aria-components';
import { FilterField } from '../controls/FilterField.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { shortPath } from '../paths.ts';
import { showTimeline, useTimeline } from '../timeline/store.ts';

const FITS_AT_A_GLANCE = 8;

export function Projects(): ReactNode {
  // Hundreds of rows must not hold up the view beside them.
  const projects = useDeferredValue(useAnswer('projects', {}).value) ?? [];
  const filtered = useTimeline((state) => state.filter.project);

  const [query, setQuery] = useState('');
  const matcher = useFilter({ sensitivity: 'base' });
  if (projects.length < 2) return null;

  return (
    <div className="projects">
      <h2 className="label">Projects</h2>
      {(projects.length > FITS_AT_A_GLANCE || query) && (
        <FilterField label="Filter projects" value={query} onChange={setQuery} />
      )}
      <ListBox
        aria-label="Projects"
        className="project-list"
        items={projects.filter(({ name }) => matcher.contains(name, query))}
        selectionMode="single"
        selectedKeys={filtered === undefined ? [] : [filtered]}
        onSelectionChange={([key]) => showTimeline(typeof key === 'number' ? { project: key } : {})}
        renderEmptyState={() => <p className="no-match">No project matches.</p>}
      >
        {({ name, product, folder }) => (
          <ListBoxItem className="sidebar-item" textValue={name}>
            {product === 'cowork' ? <MessagesSquare /> : <Folder />}
            <span className="clip" dir="auto" title={folder ? `${name}\n${shortPath(folder)}` : name}>
              {name}
            </span>
          </ListBoxItem>
        )}
      </ListBox>
    </div>
  );
}
