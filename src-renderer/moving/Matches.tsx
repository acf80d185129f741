import type { ReactNode } from 'react';
import type { ProjectMatch } from '../../src-shared/domain/backup.ts';
import { Picker } from '../controls/Picker.tsx';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { shortPath } from '../paths.ts';
import { attempt, showToast } from '../repair/toast.ts';

const MATCHED_BY: Readonly<Record<NonNullable<ProjectMatch['by']>, string>> = {
  path: 'in the same place',
  remote: 'the same git repository',
  name: 'the same name',
  user: 'your choice',
};

/** Two choices beside the keys of the known folders. */
const ANOTHER_FOLDER = 'another-folder';
const WAIT = 'wait';

function correct(project: string, choice: string | undefined): void {
  if (choice === undefined) return;
  const request = (): Promise<unknown> =>
    choice === ANOTHER_FOLDER
      ? call('matchProjectToChosenFolder', { project })
      : call('matchProject', { project, to: choice === WAIT ? null : choice });
  // An earlier failure would seem to be this one's.
  showToast(null);
  attempt(() => request().finally(askAgain));
}

/** Where each project of the old computer lies here, and the way to correct that. */
export function Matches({ projects }: { projects: readonly ProjectMatch[] }): ReactNode {
  const folders = useAnswer('workFolders', {}).value?.filter(({ kind }) => kind === 'root') ?? [];
  return (
    <ul className="cards moving-matches">
      {projects.map(({ key, name, from, to, by }) => (
        <li key={key} aria-label={name}>
          <div>
            <p>
              <strong dir="auto">{name}</strong> <bdi className="muted">was in {from}</bdi>
            </p>
            {to === null ? (
              <p className="muted">Not here yet. Its memory waits, and is offered when it appears.</p>
            ) : (
              <p>
                Now in <bdi>{shortPath(to)}</bdi> {by && <span className="muted">· {MATCHED_BY[by]}</span>}
              </p>
            )}
          </div>
          <Picker<string | undefined>
            label={to === null ? 'Find it' : 'Change'}
            choices={[
              { value: ANOTHER_FOLDER, label: 'Choose a folder…' },
              ...(to === null ? [] : [{ value: WAIT, label: 'It is not here yet: let it wait' }]),
              ...folders
                .filter(({ path }) => path !== to)
                .map((folder) => ({ value: folder.key, label: folder.name, hint: folder.shortPath })),
            ]}
            value={undefined}
            onChange={(choice) => correct(key, choice)}
          />
        </li>
      ))}
    </ul>
  );
}
