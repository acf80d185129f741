import { Bell, BellOff, CircleAlert, CircleCheck, HardDriveDownload, History, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Header, ListBox, ListBoxItem, ListBoxSection } from 'react-aria-components';
import type { ProjectMatch } from '../../src-shared/domain/backup.ts';
import type { Incident, StaleTasks, Status } from '../../src-shared/domain/model.ts';
import { describeIncident, describeStaleTasks } from '../../src-shared/wording/incidents.ts';
import { RowContent } from '../controls/panes.tsx';
import { Empty } from '../controls/states.tsx';
import { timeOrDay } from '../dates.ts';
import { arrivedSummary, arrivedTitle } from '../moving/words.ts';
import { hasProblems, problemsTitle } from './Problems.tsx';
import { noticeKey, selectAlert, useAlerts } from './store.ts';
import { toneOf } from './tone.ts';
import './alerts.css';

interface Props {
  readonly incidents: readonly Incident[];
  readonly arrived: readonly ProjectMatch[];
  readonly status?: Status;
}

export function AlertList({ incidents, arrived, status }: Props): ReactNode {
  const selected = useAlerts((state) => state.selected);
  const open = incidents.filter(({ state }) => state === 'open');
  const earlier = incidents.filter(({ state }) => state !== 'open');
  const troubled = status && hasProblems(status);
  const notices = status?.staleTasks ?? [];
  const hasNotices = notices.length > 0 || arrived.length > 0;
  if (incidents.length === 0 && !hasNotices && !troubled) {
    return (
      <Empty Icon={Bell} title="No alerts so far">
        <p>When a memory file loses text, it shows here.</p>
      </Empty>
    );
  }
  return (
    <ListBox
      className="rows alert-rows"
      aria-label="Alerts"
      selectionMode="single"
      selectionBehavior="replace"
      disallowEmptySelection
      selectedKeys={selected === undefined ? [] : [selected]}
      onSelectionChange={([key]) =>
        selectAlert(
          typeof key === 'number' || key === 'arrived'
            ? key
            : (notices.map(noticeKey).find((each) => each === key) ?? 'problems'),
        )
      }
    >
      <Section title="Open" incidents={open.filter(({ details }) => !details.alreadyLost)} />
      <Section title="Already lost" incidents={open.filter(({ details }) => details.alreadyLost)} />
      {hasNotices && (
        <ListBoxSection>
          <Header className="rows-heading label">Worth knowing</Header>
          {arrived.length > 0 && <ArrivedRow arrived={arrived} />}
          {notices.map((notice) => (
            <NoticeRow key={notice.file} notice={notice} />
          ))}
        </ListBoxSection>
      )}
      {troubled && (
        <ListBoxSection>
          <Header className="rows-heading label">Problems</Header>
          <ListBoxItem id="problems" className="row" textValue={problemsTitle(status)}>
            <RowContent icon={<TriangleAlert className="caution" />} title={problemsTitle(status)}>
              {status.problems[0]?.message ?? `Changes are kept late, because ${status.degraded}.`}
            </RowContent>
          </ListBoxItem>
        </ListBoxSection>
      )}
      <Section title="Earlier" incidents={earlier} />
    </ListBox>
  );
}

function Section({ title, incidents }: { title: string; incidents: readonly Incident[] }): ReactNode {
  if (incidents.length === 0) return null;
  return (
    <ListBoxSection>
      <Header className="rows-heading label">{title}</Header>
      {incidents.map((incident) => (
        <IncidentRow key={incident.id} incident={incident} />
      ))}
    </ListBoxSection>
  );
}

function NoticeRow({ notice }: { notice: StaleTasks }): ReactNode {
  const { title, summary } = describeStaleTasks(notice);
  return (
    <ListBoxItem id={noticeKey(notice)} className="row" textValue={title}>
      <RowContent icon={<History className="muted" />} title={title}>
        {summary}
      </RowContent>
    </ListBoxItem>
  );
}

function ArrivedRow({ arrived }: { arrived: readonly ProjectMatch[] }): ReactNode {
  const title = arrivedTitle(arrived);
  return (
    <ListBoxItem id="arrived" className="row" textValue={title}>
      <RowContent icon={<HardDriveDownload className="muted" />} title={title}>
        {arrivedSummary(arrived)}
      </RowContent>
    </ListBoxItem>
  );
}

function IncidentRow({ incident }: { incident: Incident }): ReactNode {
  const { title, summary } = describeIncident(incident);
  const Icon = { open: incident.level === 'alert' ? CircleAlert : Info, resolved: CircleCheck, dismissed: BellOff }[
    incident.state
  ];
  return (
    <ListBoxItem id={incident.id} className="row" textValue={title}>
      <RowContent icon={<Icon className={toneOf(incident)} />} title={title} time={timeOrDay(incident.at)}>
        {summary}
      </RowContent>
    </ListBoxItem>
  );
}
