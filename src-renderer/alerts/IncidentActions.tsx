import { BellOff, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Incident } from '../../src-shared/model.ts';
import { describeIncident } from '../../src-shared/wording.ts';
import { Button } from '../controls/Button.tsx';
import { dayAndTime } from '../dates.ts';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { takeAction, undo, useRepair } from '../repair/flow.ts';
import { attempt } from '../repair/toast.ts';

export function IncidentActions({ incident }: { incident: Incident }): ReactNode {
  const busy = useRepair((state) => state.busy);
  const { action } = describeIncident(incident);
  const {
    id,
    state,
    closedAt,
    files,
    details: { repairedBy },
  } = incident;
  const actionButton = action && (
    <Button look={state === 'open' ? 'primary' : 'plain'} isBusy={busy} onPress={() => takeAction(action)}>
      {action.label}
    </Button>
  );

  if (state === 'open') {
    return (
      <div className="actions">
        {actionButton}
        <Button look="quiet" onPress={() => attempt(() => call('dismiss', { incident: id }).then(askAgain))}>
          I meant that
        </Button>
      </div>
    );
  }
  const when = closedAt && <span className="muted">{dayAndTime(closedAt)}</span>;
  if (state === 'dismissed') {
    return (
      <div className="ending">
        <BellOff className="muted" />
        <p>
          <strong>You meant this</strong> {when}
        </p>
        {action?.type === 'repair' && actionButton}
      </div>
    );
  }
  return (
    <div className="ending" data-resolved>
      <CircleCheck className="gain" />
      <p>
        <strong>{files.length > 0 ? 'The text is back' : 'Resolved'}</strong> {when}
      </p>
      {repairedBy !== undefined && (
        <Button isBusy={busy} onPress={() => undo(repairedBy)}>
          Undo
        </Button>
      )}
    </div>
  );
}
