import type { ReactNode } from 'react';
import type { Id } from '../../src-shared/model.ts';
import { count } from '../../src-shared/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { Warning } from '../controls/Warning.tsx';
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

/** Offers to make a repair of the shared file last. Before the repair, updating would hand the loss to every task. */
export function UpdateOldTasks({ file, isLossOpen }: { file: Id; isLossOpen: boolean }): ReactNode {
  const account = useAnswer('tasks', {}).value?.find(({ shared }) => shared?.id === file);
  const stale = account ? staleTasksOf(account).length : 0;
  if (stale === 0) return null;
  const risk = `${count(stale, 'old task still holds', 'old tasks still hold')} older text, and can do this again.`;
  if (isLossOpen)
    return (
      <Warning>
        {risk} Once the text is back, you can update {stale === 1 ? 'it' : 'them'} here.
      </Warning>
    );
  return (
    <div className="task-callout">
      <p>{risk}</p>
      <UpdateButton file={file} label={stale === 1 ? 'Update it…' : 'Update them…'} />
    </div>
  );
}
