import { Moon } from 'lucide-react';
import type { ReactNode } from 'react';
import { count, fileTitle } from '../../src-shared/wording/phrases.ts';
import { IncidentDetail } from '../alerts/IncidentDetail.tsx';
import { Button } from '../controls/Button.tsx';
import { Empty } from '../controls/states.tsx';
import { dayAndTime, period } from '../dates.ts';
import { Changes } from '../detail/Changes.tsx';
import { OperationHeader } from '../detail/OperationHeader.tsx';
import { VersionDetail } from '../detail/VersionDetail.tsx';
import { PreventedDetail } from './Prevented.tsx';
import { describeRun, type Row, type Run } from './rows.ts';
import { selectRow } from './store.ts';

const DIFFS_SHOWN = 6;

export function RowDetail({ row }: { row: Row }): ReactNode {
  if (row.type === 'day') return null;
  if (row.type === 'prevented') return <PreventedDetail loss={row} />;
  if (row.type === 'gap') {
    return (
      <Empty Icon={Moon} title="Stillkept was not running">
        <p>{period(row.from, row.to)}</p>
        <p>Files were checked when it started again. A version that came and went in between could not be kept.</p>
      </Empty>
    );
  }
  const { incident, version, operation } = row.type === 'run' ? row.changes[0] : row.change;
  if (incident && !operation) return <IncidentDetail id={incident.id} version={version.id} />;
  if (row.type === 'run') return <RunDetail changes={row.changes} />;
  return <VersionDetail id={version.id} operation={row.run ? null : operation} />;
}

function RunDetail({ changes }: { changes: Run }): ReactNode {
  const [{ operation }] = changes;
  const { title, note } = describeRun(changes);
  return (
    <article className="detail">
      {operation ? (
        <OperationHeader operation={operation} />
      ) : (
        <header>
          <p className="eyebrow">{dayAndTime(changes[0].version.at)}</p>
          <h2 dir="auto">{title}</h2>
          <p className="muted">{note}</p>
        </header>
      )}
      {changes.slice(0, DIFFS_SHOWN).map(({ version, file }) => (
        <div key={version.id}>
          <div className="run-file">
            <h3 className="clip" dir="auto">
              {fileTitle(file)}
            </h3>
            <Button look="quiet" aria-label={`Open ${fileTitle(file)}`} onPress={() => selectRow(version.id)}>
              Open
            </Button>
          </div>
          <Changes to={version.id} />
        </div>
      ))}
      {changes.length > DIFFS_SHOWN && (
        <p className="muted">Unfold the row to see {count(changes.length - DIFFS_SHOWN, 'other')}.</p>
      )}
    </article>
  );
}
