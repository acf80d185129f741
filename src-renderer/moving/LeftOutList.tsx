import type { ReactNode } from 'react';
import type { LeftOut } from '../../src-shared/domain/backup.ts';
import { formatNumber } from '../../src-shared/wording/locale.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Fold } from '../controls/Fold.tsx';

const MOST_FOR_A_REASON = 50;

export function LeftOutList({ leftOut }: { leftOut: readonly LeftOut[] }): ReactNode {
  if (leftOut.length === 0) return null;
  return (
    <Fold title={`${count(leftOut.length, 'file is', 'files are')} left out`}>
      <div className="stack">
        {[...Map.groupBy(leftOut, ({ reason }) => reason)].map(([reason, files]) => (
          <div key={reason}>
            <p>{reason}</p>
            <ul className="muted">
              {files.slice(0, MOST_FOR_A_REASON).map(({ path }) => (
                <li key={path}>
                  <code>{path}</code>
                </li>
              ))}
              {files.length > MOST_FOR_A_REASON && <li>and {formatNumber(files.length - MOST_FOR_A_REASON)} more</li>}
            </ul>
          </div>
        ))}
      </div>
    </Fold>
  );
}
