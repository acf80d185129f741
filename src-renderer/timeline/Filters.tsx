import { use, type ReactNode } from 'react';
import { type MemoryFile } from '../../src-shared/domain/model.ts';
import { STORE_IDS, STORES } from '../../src-shared/domain/stores.ts';
import { fileTitle } from '../../src-shared/wording/phrases.ts';
import { Picker, type Choice } from '../controls/Picker.tsx';
import { call } from '../engine/call.ts';
import { StatusContext } from '../engine/status.ts';
import { useAnswer, useLoaded } from '../engine/useAnswer.ts';
import { shortPath } from '../paths.ts';
import { showTimeline, useTimeline } from './store.ts';

function orAll<Value>(label: string, choices: readonly Choice<Value>[]): Choice<Value | undefined>[] {
  return [{ value: undefined, label }, ...choices];
}

export function Filters(): ReactNode {
  const filter = useTimeline((state) => state.filter);
  const { project, store, file } = filter;
  const projects = useAnswer('projects', {}).value ?? [];
  // The list can hold thousands of files, so it is fetched when their number changes, not at every edit.
  const watched = use(StatusContext).value?.files;
  const loadFiles = (): Promise<readonly MemoryFile[]> => call('files', { filter: { project, store } });
  const files = useLoaded(JSON.stringify([filter, watched]), loadFiles, { fixed: true }).value ?? [];
  return (
    <div className="filters">
      <Picker
        label="Project"
        choices={orAll(
          'All projects',
          projects.map(({ id, name, folder }) => ({
            value: id,
            label: name,
            hint: folder ? shortPath(folder) : undefined,
          })),
        )}
        value={project}
        onChange={(value) => showTimeline({ project: value, store })}
      />
      <Picker
        label="Kind"
        choices={orAll(
          'All kinds',
          STORE_IDS.map((value) => ({ value, label: STORES[value].label })),
        )}
        value={store}
        onChange={(value) => showTimeline({ project, store: value })}
      />
      <Picker
        label="File"
        choices={orAll(
          'All files',
          files.map((each) => ({ value: each.id, label: fileTitle(each), hint: each.sha256 ? undefined : 'deleted' })),
        )}
        value={file}
        onChange={(value) => showTimeline({ ...filter, file: value })}
      />
    </div>
  );
}
