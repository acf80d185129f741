import { BellOff, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Incident } from '../../src-shared/domain/model.ts';
import { otherLossesInItsFiles, recoverAll } from '../../src-shared/domain/open-losses.ts';
import { describeIncident, isFolderGone } from '../../src-shared/wording/incidents.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { dayAndTime } from '../dates.ts';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { isAboutTaskSkills, SkillCopies } from '../memory/SkillCopies.tsx';
import { takeAction, undo, useRepair } from '../repair/flow.ts';
import { RepairButton } from '../repair/RepairButton.tsx';
import { attempt } from '../repair/toast.ts';
import { ForgetKeyButton } from './ForgetKeyButton.tsx';
import { IntoFolder } from './IntoFolder.tsx';
import type { Picks } from './picks.ts';

interface Props {
  readonly incident: Incident;
}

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
  const isDeliberate = !['approval-waiting', 'bridge-down', 'backup-overdue'].includes(incident.kind);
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
  return <OpenActions incident={incident} dismissal={isDeliberate ? 'I meant that' : 'Dismiss'} />;
}

function OpenActions({ incident, dismissal }: Props & { readonly dismissal: string }): ReactNode {
  const open = useAnswer('incidents', {});
  // Until the other losses are known, it is not known what the button will do.
  if (!open.value && !open.error) return null;
  const others = otherLossesInItsFiles(incident, open.value ?? []);
  return (
    <>
      {others.length > 0 && (
        <p className="muted">
          {count(others.length, 'other alert is', 'other alerts are')} about the same file. One button brings back all
          that they lost.
        </p>
      )}
      <div className="actions">
        {others.length > 0 ? (
          <RepairButton look="primary" repair={recoverAll([incident, ...others])} label="Bring them all back" />
        ) : (
          <ActionButton incident={incident} />
        )}
        <Button look="quiet" onPress={() => attempt(() => call('dismiss', { incident: incident.id }).then(askAgain))}>
          {dismissal}
        </Button>
      </div>
    </>
  );
}

function PickedActions({ incident, picks }: Props & { readonly picks: Picks }): ReactNode {
  return (
    <div className="actions">
      <RepairButton
        look="primary"
        repair={{ kind: 'recover', incident: incident.id, lines: [...picks.lines] }}
        label={`Bring back ${count(picks.lines.length, 'line')}`}
        onDone={picks.clear}
      />
      <Button look="quiet" onPress={picks.clear}>
        Untick all
      </Button>
    </div>
  );
}

/** Once an incident is closed, only a repair is still offered. */
function ActionButton({ incident }: Props): ReactNode {
  const { action } = describeIncident(incident);
  const isOpen = incident.state === 'open';
  if (incident.kind === 'secret') return <ForgetKeyButton incident={incident} />;
  if (isAboutTaskSkills(incident)) return <SkillCopies incident={incident} />;
  if (isFolderGone(incident)) return <IntoFolder incident={incident} />;
  if (action?.type === 'repair') {
    return <RepairButton look={isOpen ? 'primary' : 'plain'} repair={action.repair} label={action.label} />;
  }
  if (!action || !isOpen) return null;
  return (
    <Button look="primary" onPress={() => takeAction(action)}>
      {action.label}
    </Button>
  );
}

function endingOf(incident: Incident): string {
  if (incident.files.length === 0) return 'Resolved';
  if (isAboutTaskSkills(incident)) return 'Copied to Claude Code';
  return incident.kind === 'index-overflow' ? 'The list of notes fits again' : 'The text came back';
}

function Resolved({ incident }: Props): ReactNode {
  const busy = useRepair((state) => state.busy);
  const { repairedBy } = incident.details;
  return (
    <Ending icon={<CircleCheck className="gain" />} title={endingOf(incident)} at={incident.closedAt}>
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
