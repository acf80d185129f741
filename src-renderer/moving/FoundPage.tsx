import { Laptop } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Computer, ImportPreview } from '../../src-shared/domain/backup.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { Picker } from '../controls/Picker.tsx';
import { Loaded } from '../controls/states.tsx';
import { dayAndTime } from '../dates.ts';
import { call } from '../engine/call.ts';
import { useLoaded } from '../engine/useAnswer.ts';
import { shortPath } from '../paths.ts';
import { LeftOutList } from './LeftOutList.tsx';
import { Page } from './Page.tsx';
import { closeMoving, importBackup } from './store.ts';
import { amountOf, SET_UP } from './words.ts';

const KINDS: Readonly<Record<ImportPreview['kind'], string>> = {
  backup: 'A backup',
  'data-folder': 'A copy of Stillkept’s data',
  export: 'An export',
};

/** What the chosen folder holds. */
export function FoundPage({ folder, found }: { folder: string; found: ImportPreview }): ReactNode {
  const [computer, setComputer] = useState<string>();
  const chosen = useLoaded(
    computer ?? '',
    () => (computer === undefined ? Promise.resolve(found) : call('previewChosenBackup', { computer })),
    { fixed: true },
  );
  const nameOf = ({ name }: Computer): string => name ?? KINDS[found.kind];
  const savedOf = ({ savedAt }: Computer): string | undefined =>
    savedAt ? `Saved: ${dayAndTime(savedAt)}` : undefined;
  return (
    <Page
      title={SET_UP}
      lead="First its history joins the one here. Then you see what would be written, and decide."
      actions={
        <>
          <Button look="quiet" onPress={() => importBackup(computer, 'history')}>
            Only import the history
          </Button>
          <Button onPress={closeMoving}>Cancel</Button>
          <Button look="primary" onPress={() => importBackup(computer, 'set-up')}>
            Continue
          </Button>
        </>
      }
    >
      <div className="moving-part">
        <p className="muted">
          In <code>{shortPath(folder)}</code>
        </p>
        {found.computers.length > 1 && (
          <div className="actions">
            <p>{count(found.computers.length, 'computer')} back up here. Take the memory of</p>
            <Picker<string | undefined>
              label="All of them"
              choices={[
                { value: undefined, label: 'All of them' },
                ...found.computers.map((each) => ({ value: each.id, label: nameOf(each), hint: savedOf(each) })),
              ]}
              value={computer}
              onChange={setComputer}
            />
          </div>
        )}
        <Loaded answer={chosen}>
          {(preview) => (
            <>
              <ul className="cards" aria-label="Computers">
                {preview.computers.map((each) => (
                  <li key={each.id}>
                    <Laptop className="muted" />
                    <div>
                      <strong dir="auto">{nameOf(each)}</strong>
                      <p className="muted">{savedOf(each)}</p>
                    </div>
                  </li>
                ))}
              </ul>
              <p>
                It holds {amountOf(preview)}
                {preview.projects.length > 0 && `, and knows ${count(preview.projects.length, 'project')}`}.
              </p>
              <LeftOutList leftOut={preview.leftOut} />
            </>
          )}
        </Loaded>
      </div>
    </Page>
  );
}
