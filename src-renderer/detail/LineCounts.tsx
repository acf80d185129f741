import type { ReactNode } from 'react';
import { formatNumber } from '../../src-shared/wording/locale.ts';

/** Removed lines are red only when they were lost. */
export function LineCounts({ added, removed, isLoss }: { added: number; removed: number; isLoss: boolean }): ReactNode {
  return (
    <>
      {added > 0 && <span className={isLoss ? 'muted' : 'gain'}>+{formatNumber(added)}</span>}{' '}
      {removed > 0 && <span className={isLoss ? 'loss' : 'muted'}>−{formatNumber(removed)}</span>}
    </>
  );
}
