/** The places from which the dialog is opened. */
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ProjectMatch } from '../../src-shared/domain/backup.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { Empty } from '../controls/states.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { Setting } from '../settings/Setting.tsx';
import { Matches } from './Matches.tsx';
import { chooseBackup, showSetUp } from './store.ts';
import { arrivedSummary, arrivedTitle, SET_UP } from './words.ts';
import './moving.css';

export function MovingSection(): ReactNode {
  const move = useAnswer('move', {}).value;
  const waiting = move?.projects.filter(({ key, to }) => to === null || move.arrived.includes(key)) ?? [];
  return (
    <>
      <Setting title={SET_UP} control={<Button onPress={chooseBackup}>Choose the backup…</Button>}>
        Brings over memory and its history from a backup, an export or a copy of Stillkept’s data. It shows what it
        would write, and overwrites nothing.
      </Setting>
      {move && move.projects.length + move.code.length > 0 && (
        <Setting
          title="What was imported"
          control={<Button onPress={() => showSetUp()}>See what is left…</Button>}
          below={waiting.length > 0 && <Matches projects={waiting} />}
        >
          {waiting.length > 0 && `The memory of ${count(waiting.length, 'project')} waits. `}
          The backup is not needed to bring over the rest, or to correct where a project is.
        </Setting>
      )}
    </>
  );
}

export function ArrivedNotice({ arrived }: { arrived: readonly ProjectMatch[] }): ReactNode {
  if (arrived.length === 0) return <Empty Icon={CircleCheck} title="Nothing waits to be brought over" />;
  return (
    <article className="detail">
      <header>
        <p className="eyebrow">
          <span className="tag">From another computer</span>
        </p>
        <h2 dir="auto">{arrivedTitle(arrived)}</h2>
        <p className="muted">{arrivedSummary(arrived)}</p>
      </header>
      <div className="actions">
        <Button look="primary" onPress={() => showSetUp(arrived.map(({ key }) => key))}>
          Bring the memory over…
        </Button>
      </div>
      <Matches projects={arrived} />
    </article>
  );
}
