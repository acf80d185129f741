import { CalendarClock, CircleCheck, FilePlus, FileText, History } from 'lucide-react';
import type { ReactNode } from 'react';
import { Header, ListBoxItem, ListBoxSection } from 'react-aria-components';
import type { CoworkAccount, TaskGroup } from '../../src-shared/api/views.ts';
import { newerTasksOf, oldTasksOf, standingOf } from '../../src-shared/domain/cowork-tasks.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { runsUnattended } from '../../src-shared/domain/task-risks.ts';
import { formatNumber } from '../../src-shared/wording/locale.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { effectOf, groupName, taskName } from '../../src-shared/wording/tasks.ts';
import { RowContent } from '../controls/panes.tsx';
import { RowList } from '../controls/RowList.tsx';
import { timeOrDay } from '../dates.ts';
import { selectTasks } from './store.ts';

interface Props {
  readonly accounts: readonly CoworkAccount[];
  readonly place: number;
  readonly group: Id | undefined;
}

function keyOf(place: number, group?: Id): string {
  return group === undefined ? `${place}` : `${place}:${group}`;
}

function selectKey(key: string): void {
  const [place = 0, group] = key.split(':').map(Number);
  selectTasks(place, group);
}

export function GroupList({ accounts, place, group }: Props): ReactNode {
  return (
    <RowList label="Tasks, grouped by the text they hold" selected={keyOf(place, group)} onSelect={selectKey}>
      {accounts.map((account, index) => (
        <ListBoxSection key={index}>
          <Header className="rows-heading label">
            {accounts.length > 1 ? `Account ${index + 1}` : 'Grouped by the text they hold'}
          </Header>
          <OverviewRow id={keyOf(index)} account={account} />
          {account.groups.map((each) => (
            <GroupRow key={each.version} id={keyOf(index, each.version)} group={each} />
          ))}
        </ListBoxSection>
      ))}
    </RowList>
  );
}

function OverviewRow({ id, account }: { id: string; account: CoworkAccount }): ReactNode {
  const tasks = account.groups.reduce((sum, group) => sum + group.tasks.length, 0);
  const newer = newerTasksOf(account).length;
  const old = oldTasksOf(account).length;
  return (
    <ListBoxItem id={id} className="row" textValue="Overview">
      <RowContent icon={<FileText className="muted" />} title="Overview">
        {count(tasks, 'task')}
        {newer > 0 && `, ${formatNumber(newer)} probably newer`}
        {old > 0 && `, ${formatNumber(old)} out of date`}
      </RowContent>
    </ListBoxItem>
  );
}

function GroupRow({ id, group }: { id: string; group: TaskGroup }): ReactNode {
  const [first, ...others] = group.tasks;
  const unattended = group.tasks.some(runsUnattended);
  const icons = {
    current: <CircleCheck className="gain" />,
    newer: <FilePlus className="caution" />,
    old: unattended ? <CalendarClock className="caution" /> : <History className="muted" />,
  };
  return (
    <ListBoxItem id={id} className="row" textValue={groupName(group)}>
      <RowContent
        icon={icons[standingOf(group)]}
        title={first ? taskName(first) : ''}
        figure={others.length > 0 && <span className="muted">and {count(others.length, 'other')}</span>}
        time={timeOrDay(group.at)}
      >
        {unattended && 'Scheduled · '}
        {effectOf(group)}
      </RowContent>
    </ListBoxItem>
  );
}
