import { Folder, GitBranch, Map as MapIcon, MessagesSquare, UserRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ListBox, ListBoxItem, useFilter } from 'react-aria-components';
import type { ProjectFolders } from '../../src-shared/domain/memory.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { FilterField } from '../controls/FilterField.tsx';
import { RowContent } from '../controls/panes.tsx';
import { EVERYWHERE } from './ProjectPage.tsx';
import { openNote, selectPlace, useMemory } from './store.ts';

const FITS_AT_A_GLANCE = 8;

function selectKey(key: string): void {
  const [place = '', folder] = key.split(':');
  selectPlace(place === 'map' || place === 'everywhere' ? place : Number(place), folder);
}

/** Pressing the row that is already selected leads back to its page. */
function closeNote(): void {
  openNote(undefined);
}

function worktreesOf({ product, folders }: ProjectFolders): ProjectFolders['folders'] {
  return folders.filter(({ kind }) => product === 'code' && kind === 'worktree');
}

export function PlaceList({ projects }: { projects: readonly ProjectFolders[] }): ReactNode {
  const { place, folder } = useMemory();
  const [query, setQuery] = useState('');
  const matcher = useFilter({ sensitivity: 'base' });
  const shown = projects.filter((project) =>
    [project, ...worktreesOf(project)].some(({ name }) => matcher.contains(name, query)),
  );
  const inWorktree = projects.some((each) => each.id === place && worktreesOf(each).some(({ key }) => key === folder));
  return (
    <>
      {(projects.length > FITS_AT_A_GLANCE || query) && (
        <FilterField label="Find a project" value={query} onChange={setQuery} />
      )}
      <ListBox
        className="rows places"
        aria-label="The map, and each project’s memory"
        selectionMode="single"
        selectionBehavior="replace"
        disallowEmptySelection
        selectedKeys={[inWorktree ? `${place}:${folder}` : String(place)]}
        onSelectionChange={([key]) => selectKey(String(key))}
      >
        <ListBoxItem id="map" className="row" onPress={closeNote} textValue="Map">
          <RowContent icon={<MapIcon className="muted" />} title="Map">
            Every kind of memory
          </RowContent>
        </ListBoxItem>
        <ListBoxItem id="everywhere" className="row" onPress={closeNote} textValue={EVERYWHERE}>
          <RowContent icon={<UserRound className="muted" />} title={EVERYWHERE}>
            Not tied to one project
          </RowContent>
        </ListBoxItem>
        {shown.flatMap(rowsOf)}
      </ListBox>
      {query && shown.length === 0 && <p className="no-match">No project matches.</p>}
    </>
  );
}

function rowsOf(project: ProjectFolders): ReactNode[] {
  const { id, name, product, files } = project;
  const Icon = product === 'cowork' ? MessagesSquare : Folder;
  return [
    <ListBoxItem key={id} id={String(id)} className="row" onPress={closeNote} textValue={name}>
      <RowContent icon={<Icon className="muted" />} title={name}>
        {product === 'cowork' ? 'Cowork' : 'Claude Code'} · {count(files, 'file')}
      </RowContent>
    </ListBoxItem>,
    ...worktreesOf(project).map((tree) => (
      <ListBoxItem
        key={tree.key}
        id={`${id}:${tree.key}`}
        className="row worktree"
        onPress={closeNote}
        textValue={tree.name}
      >
        <GitBranch className="muted" />
        <span className="clip" dir="auto" title={`A worktree, at ${tree.shortPath}`}>
          {tree.name}
        </span>
      </ListBoxItem>
    )),
  ];
}
