import type { ReactNode } from 'react';
import { DetailPane } from '../controls/panes.tsx';
import { Loaded } from '../controls/states.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { staleTasksOf } from './groups.ts';
import { TaskTable } from './TaskTable.tsx';

export function TasksView(): ReactNode {
  const answer = useAnswer('tasks', {});
  return (
    <DetailPane>
      <article className="detail">
        <h1>Cowork tasks</h1>
        <Loaded answer={answer}>{(all) => <TaskTable title="Old tasks" tasks={all.flatMap(staleTasksOf)} />}</Loaded>
      </article>
    </DetailPane>
  );
}
