import { ListChecks } from 'lucide-react';
import { use, type ReactNode } from 'react';
import type { CoworkAccount } from '../../src-shared/api/views.ts';
import { DetailPane, ListPane } from '../controls/panes.tsx';
import { Empty, Loaded } from '../controls/states.tsx';
import { StatusContext } from '../engine/status.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { AccountOverview } from './AccountOverview.tsx';
import { CopyForSettings } from './CopyForSettings.tsx';
import { GroupDetail } from './GroupDetail.tsx';
import { GroupList } from './GroupList.tsx';
import { selectTasks, useTasks } from './store.ts';
import './tasks.css';

const TITLE = 'Cowork tasks';

export function TasksView(): ReactNode {
  const answer = useAnswer('tasks', {});
  if (answer.value?.some(({ groups }) => groups.length > 0)) return <Accounts accounts={answer.value} />;
  return (
    <ListPane title={TITLE} isAlone>
      <Loaded answer={answer}>{(accounts) => <NoTasks accounts={accounts} />}</Loaded>
    </ListPane>
  );
}

function Accounts({ accounts }: { accounts: readonly CoworkAccount[] }): ReactNode {
  const wanted = useTasks();
  const named = accounts.findIndex(({ shared, groups }) =>
    wanted.file === undefined ? groups.length > 0 : shared?.id === wanted.file,
  );
  const place = Math.min(wanted.account ?? Math.max(named, 0), accounts.length - 1);
  const account = accounts[place];
  const group = account?.groups.find(({ version }) => version === wanted.group);
  return (
    <>
      <ListPane title={TITLE}>
        <GroupList accounts={accounts} place={place} group={group?.version} />
      </ListPane>
      <DetailPane key={`${place} ${group?.version}`}>
        {account && group && <GroupDetail account={account} group={group} />}
        {account && !group && <AccountOverview account={account} onChoose={(version) => selectTasks(place, version)} />}
      </DetailPane>
    </>
  );
}

function NoTasks({ accounts }: { accounts: readonly CoworkAccount[] }): ReactNode {
  const usesCowork = accounts.length > 0 || use(StatusContext).value?.usesCowork;
  const only = accounts.length === 1 ? accounts[0]?.shared : null;
  return (
    <Empty Icon={ListChecks} title={usesCowork ? 'No task holds a copy of your memory' : 'No Cowork tasks here'}>
      <p>
        {usesCowork
          ? 'That is normal: tasks that run in the cloud leave nothing on this computer.'
          : 'That is normal if you do not use Cowork on this computer, or if your tasks run in the cloud.'}
      </p>
      <p>Once a local task takes a copy of the shared memory, you see here whether it could undo anything.</p>
      {only && <CopyForSettings shared={only} />}
    </Empty>
  );
}
