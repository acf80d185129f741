import { useState, type ReactNode } from 'react';
import type { CoworkAccount } from '../../src-shared/api/views.ts';
import { oldTasksOf, strandedLinesOf } from '../../src-shared/domain/cowork-tasks.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { Warning } from '../controls/Warning.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { startRepair, useRepair } from '../repair/flow.ts';
import { KeepDialog } from './KeepDialog.tsx';
import './tasks.css';

/** Asks first about lines that the update would otherwise discard. With a label of its own, it is not the primary button. */
export function UpdateButton({ account, label }: { account: CoworkAccount; label?: string }): ReactNode {
  const busy = useRepair((state) => state.busy);
  const [isAsking, setAsking] = useState(false);
  const { shared } = account;
  if (!shared?.sha256) return null;
  const stranded = strandedLinesOf(account);
  const update = (keep: boolean): void => {
    setAsking(false);
    const discards = stranded.length > 0 && !keep;
    startRepair({ kind: 'refresh', file: shared.id, keep }, discards ? 'Discard and update' : 'Update old tasks');
  };
  return (
    <>
      <Button
        look={label ? 'plain' : 'primary'}
        isBusy={busy}
        onPress={() => (stranded.length > 0 ? setAsking(true) : update(false))}
      >
        {label ?? 'Update old tasks…'}
      </Button>
      {isAsking && <KeepDialog lines={stranded} onAnswer={update} onCancel={() => setAsking(false)} />}
    </>
  );
}

/** Offers to make a repair of the shared file last. Before the repair, updating would hand the loss to every task. */
export function UpdateOldTasks({ file, isLossOpen }: { file: Id; isLossOpen: boolean }): ReactNode {
  const account = useAnswer('tasks', {}).value?.find(({ shared }) => shared?.id === file);
  const stale = account ? oldTasksOf(account).length : 0;
  if (!account || stale === 0) return null;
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
      <UpdateButton account={account} label={stale === 1 ? 'Update it…' : 'Update them…'} />
    </div>
  );
}
