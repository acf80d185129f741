import { useId, useState, type ReactNode } from 'react';
import type { Diff, DiffRow } from '../../src-shared/api/views.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { BringBackLine, bringBackLine } from '../repair/BringBackLine.tsx';
import './text.css';

const SIGNS = { same: '', added: '+', removed: '−' } as const;
const SHOWN_PER_PRESS = 300;

/** With `older`, the version that the removed lines are from, each of them can be brought back. */
export function DiffSheet({ diff: { rows, truncated }, older }: { diff: Diff; older?: Id }): ReactNode {
  const [shown, setShown] = useState(SHOWN_PER_PRESS);
  return (
    <div className="sheet">
      {rows.length === 0 && (
        <p className="sheet-note">The wording is the same. At most the encoding or the line ends differ.</p>
      )}
      {rows.slice(0, shown).map((row, index) => (
        <Row key={index} row={row} older={older} />
      ))}
      {rows.length > shown && (
        <Button look="quiet" onPress={() => setShown(shown + SHOWN_PER_PRESS)}>
          {count(rows.length - shown, 'more line')}…
        </Button>
      )}
      {truncated && <p className="sheet-note">This change is very large, so only its start is shown.</p>}
    </div>
  );
}

function Row({ row, older }: { row: DiffRow; older?: Id }): ReactNode {
  const lineId = useId();
  if (row.type === 'skipped') return <p className="sheet-note">{count(row.lines, 'unchanged line')}</p>;
  const Mark = row.type === 'removed' ? 'del' : 'ins';
  const isRemovedText = row.type === 'removed' && row.parts.some(({ text }) => text.trim() !== '');
  return (
    <div className="diff-row" data-type={row.type}>
      <span className="line-number" aria-hidden>
        {row.number}
      </span>
      <span className="sign">{SIGNS[row.type]}</span>
      <span id={lineId} className="memory-text" dir="auto">
        {row.parts.map(({ text, changed }, index) => (changed ? <Mark key={index}>{text}</Mark> : text))}
      </span>
      {isRemovedText && older !== undefined && (
        <BringBackLine
          lineId={lineId}
          onPress={(isPreviewed) =>
            bringBackLine({ kind: 'lines', version: older, numbers: [row.number] }, isPreviewed)
          }
        />
      )}
    </div>
  );
}
