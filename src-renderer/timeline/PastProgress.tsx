import type { ReactNode } from 'react';
import { ProgressBar } from 'react-aria-components';
import { formatNumber } from '../../src-shared/wording/locale.ts';
import { Button } from '../controls/Button.tsx';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { attempt } from '../repair/toast.ts';
import './past-progress.css';

/** Shows only while the past is being read, or was stopped part of the way. */
export function PastProgress(): ReactNode {
  const progress = useAnswer('backfillProgress', {}).value;
  if (progress?.state !== 'running' && progress?.state !== 'stopped') return null;
  const { done, total } = progress;
  const isRunning = progress.state === 'running';
  const toggle = (): Promise<unknown> => (isRunning ? call('stopBackfill', {}) : call('backfill', {}));
  return (
    <div className="past-progress">
      <ProgressBar aria-label="Reading the past" value={done} maxValue={Math.max(total, 1)}>
        {({ percentage }) => (
          <>
            <p>{isRunning ? 'Reading the past…' : 'Stopped reading the past'}</p>
            <div className="past-progress-track" style={{ backgroundSize: `${percentage}%` }} />
          </>
        )}
      </ProgressBar>
      <p className="muted">{total > 0 && `${formatNumber(done)} of ${formatNumber(total)}`}</p>
      <Button look="quiet" onPress={() => attempt(() => toggle().finally(askAgain))}>
        {isRunning ? 'Stop' : 'Resume'}
      </Button>
    </div>
  );
}
