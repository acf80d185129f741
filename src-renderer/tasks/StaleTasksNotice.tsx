import type { ReactNode } from 'react';
import { oldTasksOf } from '../../src-shared/domain/cowork-tasks.ts';
import type { StaleTasks } from '../../src-shared/domain/model.ts';
import { linesAtRisk, runsUnattended } from '../../src-shared/domain/task-risks.ts';
import { describeStaleTasks } from '../../src-shared/wording/incidents.ts';
import { Button } from '../controls/Button.tsx';
import { Lines } from '../detail/Lines.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { NextStep } from './NextStep.tsx';
import { showTasks } from './store.ts';
import { TaskTable } from './TaskTable.tsx';

export function StaleTasksNotice({ notice }: { notice: StaleTasks }): ReactNode {
  const { title, summary } = describeStaleTasks(notice);
  const account = useAnswer('tasks', {}).value?.find(({ shared }) => shared?.id === notice.file);
  return (
    <article className="detail">
      <header>
        <p className="eyebrow">
          <span className="tag caution">{notice.stranded.lines > 0 ? 'Missing lines' : 'Old tasks'}</span>
        </p>
        <h2>{title}</h2>
        <p className="muted">{summary}</p>
      </header>
      {account && (
        <>
          <NextStep account={account} />
          <Lines title="What old tasks would undo" kind="removed" lines={linesAtRisk(account)} />
          <TaskTable title="Out of date, and will run unattended" tasks={oldTasksOf(account).filter(runsUnattended)} />
        </>
      )}
      <div className="actions">
        <Button onPress={() => showTasks(notice.file)}>Show Cowork tasks</Button>
      </div>
    </article>
  );
}
