import { BellOff, CircleCheck, ShieldCheck } from 'lucide-react';
import { use, useEffect, type ReactNode } from 'react';
import type { Incident, Status } from '../../src-shared/domain/model.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { DetailPane, ListPane } from '../controls/panes.tsx';
import { Empty, Loaded } from '../controls/states.tsx';
import { StatusContext } from '../engine/status.ts';
import { useEngine } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { ArrivedNotice } from '../moving/offers.tsx';
import { useArrived } from '../moving/store.ts';
import { NothingFound } from '../shell/NothingFound.tsx';
import { StaleTasksNotice } from '../tasks/StaleTasksNotice.tsx';
import { AlertList } from './AlertList.tsx';
import { BringEverythingBack } from './BringEverythingBack.tsx';
import { IncidentDetail } from './IncidentDetail.tsx';
import { hasProblems, Problems } from './Problems.tsx';
import { noticeKey, selectAlert, useAlerts, type AlertSelection } from './store.ts';

export function AlertsView(): ReactNode {
  const incidents = useAnswer('incidents', { closed: true });
  const status = use(StatusContext);
  const selected = useAlerts((state) => state.selected);
  const arrived = useArrived();
  const offer = arrived.length > 0 ? 'arrived' : undefined;
  const urgent = incidents.value && (mostUrgent(incidents.value, status.value) ?? offer);

  // Selected for good, so that an incident stays on screen once it is repaired.
  useEffect(() => {
    if (selected === undefined && urgent !== undefined) selectAlert(urgent);
  }, [selected, urgent]);
  // The next visit begins with whatever is most urgent by then.
  useEffect(() => () => selectAlert(), []);

  return (
    <>
      <ListPane title="Alerts" tools={<BringEverythingBack incidents={incidents.value ?? []} />}>
        <Loaded answer={incidents}>
          {(all) => <AlertList incidents={all} arrived={arrived} status={status.value} />}
        </Loaded>
      </ListPane>
      <DetailPane key={selected}>
        {typeof selected === 'number' && <IncidentDetail id={selected} />}
        {selected === 'arrived' && <ArrivedNotice arrived={arrived} />}
        {typeof selected === 'string' && selected !== 'arrived' && (
          <Loaded answer={status}>{(value) => <Standing selected={selected} status={value} />}</Loaded>
        )}
        {selected === undefined && incidents.value && urgent === undefined && status.value && (
          <NothingOpen status={status.value} />
        )}
      </DetailPane>
    </>
  );
}

/** What is part of the status and no incident, and so may end while it is on screen. */
function Standing({ selected, status }: { selected: AlertSelection; status: Status }): ReactNode {
  if (selected === 'problems') return <Problems status={status} />;
  const notice = status.staleTasks.find((each) => noticeKey(each) === selected);
  return notice ? (
    <StaleTasksNotice notice={notice} />
  ) : (
    <Empty Icon={CircleCheck} title="No task that is likely to run holds old memory" />
  );
}

function mostUrgent(incidents: readonly Incident[], status: Status | undefined): AlertSelection | undefined {
  const open = incidents.filter(({ state }) => state === 'open');
  const first = open.find(({ level }) => level === 'alert') ?? open[0];
  if (first || !status) return first?.id;
  return hasProblems(status) ? 'problems' : status.staleTasks.map(noticeKey)[0];
}

function NothingOpen({ status }: { status: Status }): ReactNode {
  const stopped = useEngine((state) => state.stopped !== null);
  if (stopped || !status.watching) {
    return (
      <Empty Icon={BellOff} title="Not watching">
        <p>Changes made now are checked once Stillkept is watching again.</p>
      </Empty>
    );
  }
  if (status.files === 0) return <NothingFound status={status} />;
  return (
    <Empty Icon={ShieldCheck} title="Nothing needs you">
      <p>Stillkept is watching {count(status.files, 'memory file')}, and speaks up when text is lost.</p>
    </Empty>
  );
}
