import type { ReactNode } from 'react';
import type { StaleTasks } from '../../src-shared/model.ts';
import { count } from '../../src-shared/phrases.ts';
import { describeStaleTasks } from '../../src-shared/wording.ts';
import { Button } from '../controls/Button.tsx';
import { Lines } from '../detail/Lines.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { linesAtRisk, runsUnattended, staleTasksOf } from './groups.ts';
import { showTasks } from './store.ts';
import { TaskTable } from './TaskTable.tsx';
import { UpdateButton } from './UpdateOldTasks.tsx';

export function StaleTasksNotice({ notice }: { notice: StaleTasks }): ReactNode {
  const { title, summary } = describeStaleTasks(notice);
  const account = useAnswer('tasks', {}).value?.find(({ shared }) => shared?.id === notice.file);
  const stale = account ? staleTasksOf(account) : [];
  const idle = stale.length - notice.scheduled - notice.recent;
  return (
    <article className="detail">
      <header>
        <p className="eyebrow">
          <span className="tag caution">Old tasks</span>
        </p>
        <h2>{title}</h2>
        <p className="muted">
          {summary}{' '}
          {idle > 0 && `${count(idle, 'other task is', 'other tasks are')} out of date too, but unlikely to run.`}
        </p>
      </header>
      <Lines title="What old tasks would undo" kind="removed" lines={account ? linesAtRisk(account) : []} />
      <div className="actions">
        <UpdateButton file={notice.file} />
        <Button onPress={() => showTasks(notice.file)}>Show Cowork tasks</Button>
      </div>
      <TaskTable title="Will run unattended" tasks={stale.filter(runsUnattended)} />
    </article>
  );
}
