import { BellOff, CircleCheck, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Id, Incident, IncidentFile } from '../../src-shared/model.ts';
import { count } from '../../src-shared/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { dayAndTime } from '../dates.ts';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { useLoaded } from '../engine/useAnswer.ts';
import { startRepair, takeAction, undo, useRepair } from '../repair/flow.ts';
import { attempt } from '../repair/toast.ts';
import { ForgetKeyButton } from './ForgetKeyButton.tsx';
import { useWording } from './missing.ts';
import type { Picks } from './picks.ts';

interface Props {
  readonly incident: Incident;
}

const RECENT_VERSIONS = 100;

export function IncidentActions({ incident, picks }: Props & { readonly picks?: Picks }): ReactNode {
  if (picks?.lines.length) return <PickedActions incident={incident} picks={picks} />;
  if (incident.state === 'resolved' && incident.kind === 'secret') {
    return (
      <Ending icon={<CircleCheck className="gain" />} title="The key is out of the file" at={incident.closedAt}>
        <ActionButton incident={incident} />
      </Ending>
    );
  }
  if (incident.state === 'resolved') return <Resolved incident={incident} />;
  const isDeliberate = incident.kind !== 'approval-waiting' && incident.kind !== 'bridge-down';
  if (incident.state === 'dismissed') {
    return (
      <Ending
        icon={<BellOff className="muted" />}
        title={isDeliberate ? 'You meant this' : 'Dismissed'}
        at={incident.closedAt}
      >
        <ActionButton incident={incident} />
      </Ending>
    );
  }
  return (
    <div className="actions">
      <ActionButton incident={incident} />
      <Button look="quiet" onPress={() => attempt(() => call('dismiss', { incident: incident.id }).then(askAgain))}>
        {isDeliberate ? 'I meant that' : 'Dismiss'}
      </Button>
    </div>
  );
}

function PickedActions({ incident, picks }: Props & { readonly picks: Picks }): ReactNode {
  const busy = useRepair((state) => state.busy);
  const label = `Bring back ${count(picks.lines.length, 'line')}`;
  function recover(): void {
    startRepair({ kind: 'recover', incident: incident.id, lines: [...picks.lines] }, label, { onDone: picks.clear });
  }
  return (
    <div className="actions">
      <Button look="primary" isBusy={busy} onPress={recover}>
        {label}
      </Button>
      <Button look="quiet" onPress={picks.clear}>
        Untick all
      </Button>
    </div>
  );
}

/** Once an incident is closed, only a repair is still offered. */
function ActionButton({ incident }: Props): ReactNode {
  const busy = useRepair((state) => state.busy);
  const { action } = useWording(incident);
  const isOpen = incident.state === 'open';
  if (incident.kind === 'secret') return <ForgetKeyButton incident={incident} />;
  if (!action || (!isOpen && action.type !== 'repair')) return null;
  return (
    <Button look={isOpen ? 'primary' : 'plain'} isBusy={busy} onPress={() => takeAction(action)}>
      {action.label}
    </Button>
  );
}

async function readsAsAfterTheLoss({ file, after }: IncidentFile): Promise<boolean> {
  const [version] = await call('versions', { file: file.id, before: after + 1, limit: 1 });
  return version?.sha256 === file.sha256;
}

async function readsAsBeforeTheRepair({ file }: IncidentFile, repair: Id | undefined): Promise<boolean> {
  const newestFirst = await call('versions', { file: file.id, limit: RECENT_VERSIONS });
  const repaired = newestFirst.findIndex(({ operation }) => operation === repair);
  return repaired >= 0 && newestFirst[repaired + 1]?.sha256 === file.sha256;
}

/** An incident stays resolved when its repair is undone, so the file itself says whether the text is back. */
function Resolved({ incident }: Props): ReactNode {
  const busy = useRepair((state) => state.busy);
  const [first] = incident.files;
  const { repairedBy } = incident.details;
  const { value: isGoneAgain } = useLoaded(
    `${incident.id} ${first?.file.latest}`,
    async () =>
      first !== undefined && ((await readsAsAfterTheLoss(first)) || readsAsBeforeTheRepair(first, repairedBy)),
    { fixed: true },
  );
  const [mended, again] =
    incident.kind === 'index-overflow'
      ? ['The index fits again', 'The index was shortened, and is too long again']
      : ['The text came back', 'The text came back, and is gone again'];
  if (isGoneAgain) {
    return (
      <Ending icon={<Undo2 className="muted" />} title={again} at={null}>
        <ActionButton incident={incident} />
      </Ending>
    );
  }
  return (
    <Ending icon={<CircleCheck className="gain" />} title={first ? mended : 'Resolved'} at={incident.closedAt}>
      {repairedBy !== undefined && (
        <Button isBusy={busy} onPress={() => undo(repairedBy)}>
          Undo
        </Button>
      )}
    </Ending>
  );
}

function Ending({
  icon,
  title,
  at,
  children,
}: {
  icon: ReactNode;
  title: string;
  at: string | null;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="ending">
      {icon}
      <p>
        <strong>{title}</strong> {at && <span className="muted">{dayAndTime(at)}</span>}
      </p>
      {children}
    </div>
  );
}
