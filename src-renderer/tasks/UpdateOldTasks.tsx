import type { ReactNode } from 'react';
import type { Id } from '../../src-shared/model.ts';
import { count } from '../../src-shared/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { startRepair, useRepair } from '../repair/flow.ts';
import { staleTasksOf } from './groups.ts';
import './tasks.css';

export function UpdateButton({ file, label }: { file: Id; label?: string }): ReactNode {
  const busy = useRepair((state) => state.busy);
  return (
    <Button
      look={label ? 'plain' : 'primary'}
      isBusy={busy}
      onPress={() => startRepair({ kind: 'refresh', file }, 'Update old tasks')}
    >
      {label ?? 'Update old tasks…'}
    </Button>
  );
}

/** Offers to make a repair of the shared file last; nothing when no task is stale. */
export function UpdateOldTasks({ file }: { file: Id }): ReactNode {
  const account = useAnswer('tasks', {}).value?.find(({ shared }) => shared?.id === file);
  const stale = account ? staleTasksOf(account).length : 0;
  if (stale === 0) return null;
  return (
    <div className="task-callout">
      <p>{count(stale, 'old task still holds', 'old tasks still hold')} older text and can undo this again.</p>
      <UpdateButton file={file} label={stale === 1 ? 'Update it…' : 'Update them…'} />
    </div>
  );
}
