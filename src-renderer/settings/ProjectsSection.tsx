import type { ReactNode } from 'react';
import type { Id } from '../../src-shared/domain/model.ts';
import { Button } from '../controls/Button.tsx';
import { Picker } from '../controls/Picker.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { pick, retire } from './change.ts';
import { PathList } from './PathList.tsx';
import { Setting } from './Setting.tsx';

export function ProjectsSection(): ReactNode {
  return (
    <>
      <Setting
        title="Extra projects"
        control={<Button onPress={() => pick('project')}>Add a project…</Button>}
        below={<PathList lists={['extraProjects']} action="Remove" />}
      >
        Stillkept finds every project that Claude has worked in. Add any other folder here.
      </Setting>
      <Setting
        title="Retired projects"
        control={<RetirePicker />}
        below={<PathList lists={['retiredProjects']} action="Watch again" />}
      >
        A finished project is no longer watched or checked, and its alerts are dismissed. Its history stays.
      </Setting>
    </>
  );
}

function RetirePicker(): ReactNode {
  const retired = useAnswer('chosenPaths', {}).value?.retired ?? [];
  const projects = (useAnswer('projects', {}).value ?? []).filter(({ id }) => !retired.includes(id));
  return (
    <Picker<Id | undefined>
      label="Retire a project"
      choices={projects.map(({ id, name }) => ({ value: id, label: name }))}
      value={undefined}
      onChange={(chosen) => {
        const project = projects.find(({ id }) => id === chosen);
        if (project) retire(project.id, project.name);
      }}
    />
  );
}
