import type { ReactNode } from 'react';
import type { Repair } from '../../src-shared/api/repair.ts';
import type { WorkFolder } from '../../src-shared/domain/memory.ts';
import type { Incident } from '../../src-shared/domain/model.ts';
import { Picker } from '../controls/Picker.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { startRepair } from '../repair/flow.ts';
import { RepairButton } from '../repair/RepairButton.tsx';

function labelFor({ name }: WorkFolder): string {
  return `Put the text into ${name}`;
}

/** Offers another folder for the text of a removed worktree or project, the main checkout first. */
export function IntoFolder({ incident }: { incident: Incident }): ReactNode {
  const folders = useAnswer('workFolders', {}).value ?? [];
  const project = useAnswer('projectFolders', {}).value?.find(({ id }) => id === incident.files[0]?.file.project?.id);
  const main = project?.folders.find(({ kind }) => kind === 'root');
  const others = folders.filter(({ key }) => key !== main?.key);
  const repairInto = ({ key }: WorkFolder): Repair => ({ kind: 'recover', incident: incident.id, into: key });

  function choose(key: string | undefined): void {
    const folder = others.find((each) => each.key === key);
    if (!folder) return;
    const explanation = `The text is added to what ${folder.shortPath} already has.`;
    startRepair(repairInto(folder), labelFor(folder), { explanation });
  }

  const look = incident.state === 'open' ? 'primary' : 'plain';
  return (
    <>
      {main && <RepairButton look={look} repair={repairInto(main)} label={labelFor(main)} />}
      {others.length > 0 && (
        <Picker<string | undefined>
          label={main ? 'Another folder' : 'Put the text into another folder'}
          choices={others.map(({ key, name, shortPath }) => ({ value: key, label: name, hint: shortPath }))}
          value={undefined}
          onChange={choose}
        />
      )}
    </>
  );
}
