import type { ReactNode } from 'react';
import type { CoworkAccount } from '../../src-shared/api/views.ts';
import { countStranded, oldTasksOf } from '../../src-shared/domain/cowork-tasks.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { linesAtRisk, runsUnattended } from '../../src-shared/domain/task-risks.ts';
import { describeStranded } from '../../src-shared/wording/incidents.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { PathDetails } from '../detail/FileTools.tsx';
import { Lines } from '../detail/Lines.tsx';
import { CopyForSettings } from './CopyForSettings.tsx';
import { NextStep } from './NextStep.tsx';
import { TaskTable } from './TaskTable.tsx';
import { TimeAxis } from './TimeAxis.tsx';

interface Props {
  readonly account: CoworkAccount;
  readonly onChoose: (group: Id) => void;
}

export function AccountOverview({ account, onChoose }: Props): ReactNode {
  const { shared } = account;
  const old = oldTasksOf(account);
  const { title, summary } = headingOf(account);
  return (
    <article className="detail">
      <header>
        <h2>{title}</h2>
        <p className="muted">{summary}</p>
      </header>
      <NextStep account={account} />
      <TimeAxis account={account} onChoose={onChoose} />
      <Lines title="What old tasks would undo" kind="removed" lines={linesAtRisk(account)} />
      <TaskTable title="Out of date, and will run unattended" tasks={old.filter(runsUnattended)} />
      {shared && <CopyForSettings shared={shared} />}
      {shared && <PathDetails path={shared.path} />}
    </article>
  );
}

function headingOf(account: CoworkAccount): { title: string; summary: string } {
  const stranded = countStranded(account);
  if (stranded.lines > 0) return describeStranded(stranded);
  const summary = 'Each local task keeps its own copy of the shared memory, and can write that copy back when it runs.';
  return { title: headline(account), summary };
}

function headline(account: CoworkAccount): string {
  if (account.groups.length === 0) return 'No task holds a copy of this memory';
  if (!account.shared?.sha256) return 'These tasks have no shared memory file';
  const old = oldTasksOf(account).length;
  return old ? `${count(old, 'task is', 'tasks are')} out of date` : 'Every task is up to date';
}
