import type { ReactNode } from 'react';
import type { Id } from '../../src-shared/model.ts';
import { count } from '../../src-shared/phrases.ts';
import type { CoworkAccount } from '../../src-shared/views.ts';
import { Button } from '../controls/Button.tsx';
import { PathDetails } from '../detail/FileTools.tsx';
import { Lines } from '../detail/Lines.tsx';
import { CopyForSettings } from './CopyForSettings.tsx';
import { linesAtRisk, runsUnattended, staleTasksOf } from './groups.ts';
import { TaskTable } from './TaskTable.tsx';
import { TimeAxis } from './TimeAxis.tsx';
import { UpdateButton } from './UpdateOldTasks.tsx';

const STRANDED_GROUPS_SHOWN = 3;

interface Props {
  readonly account: CoworkAccount;
  readonly onChoose: (group: Id) => void;
}

export function AccountOverview({ account, onChoose }: Props): ReactNode {
  const { shared, groups } = account;
  const stale = staleTasksOf(account);
  const stranding = groups.filter(({ stranded }) => stranded.length > 0);
  return (
    <article className="detail">
      <header>
        <h2>{headline(account)}</h2>
        <p className="muted">
          Each local task keeps its own copy of the shared memory, and can write that copy back when it runs.
        </p>
      </header>
      {stale.length > 0 && shared?.sha256 && (
        <div className="actions">
          <UpdateButton file={shared.id} />
        </div>
      )}
      {stranding.slice(0, STRANDED_GROUPS_SHOWN).map(({ version, stranded }) => (
        <div key={version} className="task-callout">
          <p className="clip">
            {count(stranded.length, 'stranded line')}: <bdi>{stranded[0]?.replace(/^[-*+] /, '')}</bdi>
          </p>
          <Button onPress={() => onChoose(version)}>Review</Button>
        </div>
      ))}
      {stranding.length > STRANDED_GROUPS_SHOWN && (
        <p className="muted">
          The list marks {count(stranding.length - STRANDED_GROUPS_SHOWN, 'more group')} with stranded text.
        </p>
      )}
      <TimeAxis account={account} onChoose={onChoose} />
      <Lines title="What old tasks would undo" kind="removed" lines={linesAtRisk(account)} />
      <TaskTable title="Out of date, and will run unattended" tasks={stale.filter(runsUnattended)} />
      {shared && <CopyForSettings shared={shared} />}
      {shared && <PathDetails path={shared.path} />}
    </article>
  );
}

function headline(account: CoworkAccount): string {
  if (account.groups.length === 0) return 'No task holds a copy of this memory';
  if (!account.shared?.sha256) return 'These tasks have no shared memory file';
  const stale = staleTasksOf(account).length;
  return stale ? `${count(stale, 'task is', 'tasks are')} out of date` : 'Every task is up to date';
}
