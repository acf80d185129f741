import type { ReactNode } from 'react';

/** Removed lines are red only when they were lost. */
export function LineCounts({ added, removed, isLoss }: { added: number; removed: number; isLoss: boolean }): ReactNode {
  return (
    <>
      {added > 0 && <span className={isLoss ? 'muted' : 'gain'}>+{added.toLocaleString()}</span>}{' '}
      {removed > 0 && <span className={isLoss ? 'loss' : 'muted'}>−{removed.toLocaleString()}</span>}
    </>
  );
}
