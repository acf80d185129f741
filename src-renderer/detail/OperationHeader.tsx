import type { ReactNode } from 'react';
import type { OperationSummary } from '../../src-shared/api/views.ts';
import { dayAndTime } from '../dates.ts';
import { RepairButton } from '../repair/RepairButton.tsx';
import { filesOf } from './words.ts';

/** What Stillkept did, and the way to take all of it back. */
export function OperationHeader({ operation }: { operation: OperationSummary }): ReactNode {
  const { id, at, title, undone, canUndo } = operation;
  return (
    <>
      <header>
        <p className="eyebrow">
          {undone && <span className="tag">Undone</span>}
          {dayAndTime(at)}
        </p>
        <h2 dir="auto">{title}</h2>
        <p className="muted">
          <bdi>{filesOf(operation)}</bdi>, by Stillkept
        </p>
      </header>
      {canUndo && !undone && (
        <div className="actions">
          <RepairButton repair={{ kind: 'undo', operation: id }} label="Undo" />
        </div>
      )}
    </>
  );
}
