import type { ReactNode } from 'react';
import type { CoworkAccount } from '../../src-shared/api/views.ts';
import { oldTasksOf, strandedLinesOf } from '../../src-shared/domain/cowork-tasks.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { StrandedText } from './StrandedText.tsx';
import { UpdateButton } from './UpdateOldTasks.tsx';

/** Bringing back stranded lines comes first. Updating the tasks leads only when there are none. */
export function NextStep({ account }: { account: CoworkAccount }): ReactNode {
  const { shared } = account;
  const stranded = strandedLinesOf(account);
  const old = oldTasksOf(account).length;
  if (!shared) return stranded.length > 0 && <p>Choose a task in the list to bring back its lines.</p>;
  if (stranded.length === 0) {
    return (
      old > 0 && (
        <div className="actions">
          <UpdateButton account={account} />
        </div>
      )
    );
  }
  return (
    <>
      <StrandedText version={shared.latest} stranded={stranded} />
      {shared.sha256 && (
        <div className="task-callout" data-quiet>
          <p>
            {old > 0 && `${count(old, 'other task is', 'other tasks are')} out of date. `}
            Updating gives every task the same text, so that none undoes it.
          </p>
          <UpdateButton account={account} label="Update old tasks…" />
        </div>
      )}
    </>
  );
}
