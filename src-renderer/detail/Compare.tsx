import { ArrowRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { VersionText } from '../../src-shared/api/views.ts';
import type { Id, Version } from '../../src-shared/domain/model.ts';
import { Picker } from '../controls/Picker.tsx';
import { Loaded } from '../controls/states.tsx';
import { dayAndSecond } from '../dates.ts';
import { call } from '../engine/call.ts';
import { useLoaded } from '../engine/useAnswer.ts';
import { Changes } from './Changes.tsx';
import { originOf } from './words.ts';

const PAGE_SIZE = 1000;

async function allVersions(file: Id, before?: Id): Promise<readonly Version[]> {
  const page = await call('versions', { file, before, limit: PAGE_SIZE });
  return page.length < PAGE_SIZE ? page : [...page, ...(await allVersions(file, page.at(-1)?.id))];
}

export function Compare({ shown: { version, file, previous } }: { shown: VersionText }): ReactNode {
  const answer = useLoaded(`${file.id} ${file.latest}`, () => allVersions(file.id), { fixed: true });
  const [from, setFrom] = useState(version.id === file.latest ? (previous ?? version.id) : version.id);
  const [to, setTo] = useState(file.latest);
  return (
    <Loaded answer={answer}>
      {(versions) => {
        if (versions.length < 2) return <p className="muted">This is the only version of the file so far.</p>;
        const choices = versions.map((each) => ({
          value: each.id,
          label: dayAndSecond(each.at),
          hint: each.id === file.latest ? 'Current' : (originOf(each) ?? each.gist),
        }));
        return (
          <div className="stack">
            <div className="compare-pickers">
              <Picker label="From" choices={choices} value={from} onChange={setFrom} />
              <ArrowRight className="muted" />
              <Picker label="To" choices={choices} value={to} onChange={setTo} />
            </div>
            <Changes from={from} to={to} />
          </div>
        );
      }}
    </Loaded>
  );
}
