import type { ReactNode } from 'react';
import type { Id } from '../../src-shared/model.ts';
import { count } from '../../src-shared/phrases.ts';
import type { DiffRow } from '../../src-shared/views.ts';
import { Loaded } from '../controls/states.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import './text.css';

const SIGNS = { same: '', added: '+', removed: '−' } as const;

/** Without `from`, what `to` changed in its file. */
export function Changes({ from, to }: { from?: Id; to: Id }): ReactNode {
  const answer = useAnswer('compare', { from, to }, { fixed: true });
  return (
    <Loaded answer={answer}>
      {({ rows, truncated }) => (
        <div className="sheet">
          {rows.length === 0 && (
            <p className="sheet-note">The wording is the same. At most the encoding or the line ends differ.</p>
          )}
          {rows.map((row, index) => (
            <Row key={index} row={row} />
          ))}
          {truncated && <p className="sheet-note">This change is very large, so only its start is shown.</p>}
        </div>
      )}
    </Loaded>
  );
}

function Row({ row }: { row: DiffRow }): ReactNode {
  if (row.type === 'skipped') return <p className="sheet-note">{count(row.lines, 'unchanged line')}</p>;
  const Mark = row.type === 'removed' ? 'del' : 'ins';
  return (
    <div className="diff-row" data-type={row.type}>
      <span className="line-number" aria-hidden>
        {row.number}
      </span>
      <span className="sign">{SIGNS[row.type]}</span>
      <span className="memory-text" dir="auto">
        {row.parts.map(({ text, changed }, index) => (changed ? <Mark key={index}>{text}</Mark> : text))}
      </span>
    </div>
  );
}
