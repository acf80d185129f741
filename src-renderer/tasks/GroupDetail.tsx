import type { ReactNode } from 'react';
import type { CoworkAccount, TaskGroup } from '../../src-shared/api/views.ts';
import { standingOf } from '../../src-shared/domain/cowork-tasks.ts';
import { runsUnattended } from '../../src-shared/domain/task-risks.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { groupName } from '../../src-shared/wording/tasks.ts';
import { dayAndTime } from '../dates.ts';
import { Lines } from '../detail/Lines.tsx';
import { StrandedText } from './StrandedText.tsx';
import { TaskTable } from './TaskTable.tsx';
import { UpdateButton } from './UpdateOldTasks.tsx';

const STANDINGS = { current: 'Up to date', newer: 'Probably newer', old: 'Out of date' } as const;

export function GroupDetail({ account, group }: { account: CoworkAccount; group: TaskGroup }): ReactNode {
  const { current, tasks, missing, removed, onlyHere, stranded } = group;
  const strandedLines = new Set(stranded);
  return (
    <article className="detail">
      <header>
        <p className="eyebrow">
          <span className={current ? 'tag' : 'tag caution'}>{STANDINGS[standingOf(group)]}</span>
          Its text: {dayAndTime(group.at)}
        </p>
        <h2 className="task-heading" dir="auto" title={groupName(group)}>
          {groupName(group)}
        </h2>
        <p className="muted">{outlook(group)}</p>
      </header>
      {stranded.length > 0 && <StrandedText version={group.version} stranded={stranded} />}
      <Lines title="A run would undo" kind="removed" lines={missing} />
      <Lines title="A run would bring back what was removed" kind="returned" lines={removed} />
      <Lines title="A run would add" kind="returned" lines={onlyHere.filter((line) => !strandedLines.has(line))} />

      <TaskTable title={`${count(tasks.length, 'task')} with this text`} tasks={tasks} />
      {standingOf(group) === 'old' && (
        <div className="actions">
          <UpdateButton account={account} label="Update all old tasks…" />
        </div>
      )}
    </article>
  );
}

function outlook({ current, tasks, stranded }: TaskGroup): string {
  if (current) return 'This copy says the same as the shared memory, so a run undoes nothing.';
  if (stranded.length > 0) return 'This copy has text that the shared memory lacks, so new tasks do not know it.';
  const scheduled = tasks.filter(runsUnattended).length;
  const risk = 'can put this text over the shared memory';
  if (tasks.length === 1)
    return scheduled ? `It runs on a schedule, and ${risk} unattended.` : `It ${risk} if it runs.`;
  const unattended = scheduled ? ` ${count(scheduled, 'is', 'are')} scheduled, and will run unattended.` : '';
  return `Any of them ${risk} if it runs.${unattended}`;
}
