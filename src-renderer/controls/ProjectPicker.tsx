import type { ReactNode } from 'react';
import type { Id } from '../../src-shared/domain/model.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { shortPath } from '../paths.ts';
import { Picker } from './Picker.tsx';

interface Props {
  /** Undefined stands for all projects. */
  readonly value: Id | undefined;
  readonly onChange: (project: Id | undefined) => void;
}

export function ProjectPicker(props: Props): ReactNode {
  const projects = useAnswer('projects', {}).value ?? [];
  const choices = projects.map(({ id, name, folder }) => ({
    value: id,
    label: name,
    hint: folder ? shortPath(folder) : undefined,
  }));
  return <Picker label="Project" choices={[{ value: undefined, label: 'All projects' }, ...choices]} {...props} />;
}
