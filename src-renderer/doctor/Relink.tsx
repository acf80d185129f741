import type { ReactNode } from 'react';
import type { Finding, NewPlace } from '../../src-shared/api/doctor.ts';
import { Button } from '../controls/Button.tsx';
import { Picker } from '../controls/Picker.tsx';
import { call } from '../engine/call.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { startRepair } from '../repair/flow.ts';
import { attempt } from '../repair/toast.ts';
import { retire } from '../settings/change.ts';

interface Props {
  readonly stranded: NonNullable<Finding['stranded']>;
  readonly name: string;
  readonly isPrimary: boolean;
}

export function Relink({ stranded, name, isPrimary }: Props): ReactNode {
  const { project } = stranded;
  const places = useAnswer('newPlaces', {}).value ?? [];
  const relink = (place?: NewPlace | null): void => {
    if (!place) return;
    startRepair({ kind: 'relink', file: stranded.file, to: place.id }, 'Copy the memory', {
      explanation: `The memory is copied to where Claude reads it in ${place.folder}. Nothing is overwritten.`,
    });
  };
  return (
    <>
      <ul className="new-places" aria-label="Likely places">
        {stranded.suggestions.map((place, i) => (
          <li key={place.id}>
            <div>
              <strong dir="auto">{place.folder}</strong>
              <p className="muted">{place.reason}</p>
            </div>
            <Button look={isPrimary && i === 0 ? 'primary' : 'plain'} onPress={() => relink(place)}>
              Copy it here…
            </Button>
          </li>
        ))}
      </ul>
      <div className="actions">
        <Picker<string | undefined>
          label={stranded.suggestions.length > 0 ? 'Another project' : 'Choose a project'}
          choices={places.map(({ id, folder }) => ({ value: id, label: folder }))}
          value={undefined}
          onChange={(id) => relink(places.find((place) => place.id === id))}
        />
        <Button onPress={() => attempt(() => call('pickPlace', {}).then(relink))}>Choose a folder…</Button>
        {project !== undefined && <Button onPress={() => retire(project, name)}>Retire the project</Button>}
      </div>
    </>
  );
}
