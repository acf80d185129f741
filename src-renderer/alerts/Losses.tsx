import { Check } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Checkbox } from 'react-aria-components';
import { formatNumber } from '../../src-shared/locale.ts';
import type { IncidentFile } from '../../src-shared/model.ts';
import { count } from '../../src-shared/phrases.ts';
import { Tick } from '../controls/Tick.tsx';
import { Lines, LineText } from '../detail/Lines.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { holderOf } from './missing.ts';
import type { Picks } from './picks.ts';

/** With `picks`, each lost line that is still missing can be ticked. */
export function Losses({ file, picks }: { file: IncidentFile; picks?: Picks }): ReactNode {
  const { after, lostLines, lostCount, returnedLines } = file;
  const now = useAnswer('text', { version: file.file.latest }, { fixed: true }).value?.text;
  const isBack = useMemo(() => holderOf(now), [now]);
  const picked = new Set(picks?.lines.filter((line) => line.after === after).map(({ index }) => index));

  function row(line: string, index: number): ReactNode {
    if (isBack(line)) {
      return (
        <li key={index} data-back>
          <span className="sign">
            <Check className="gain" aria-label="Back in the file" />
          </span>
          <LineText line={line} />
        </li>
      );
    }
    if (!picks) return undefined;
    return (
      <li key={index}>
        <Checkbox className="pick" isSelected={picked.has(index)} onChange={(on) => picks.set({ after, index }, on)}>
          <Tick />
          <LineText line={line} />
        </Checkbox>
      </li>
    );
  }

  return (
    <>
      <Lines
        title="What was lost"
        hint={picks && 'Tick lines to bring back only those'}
        kind="lost"
        lines={lostLines}
        row={row}
      />
      {lostCount > lostLines.length && (
        <p className="muted">
          The first {formatNumber(lostLines.length)} of {count(lostCount, 'lost line')} are listed. With none ticked,
          all of them come back.
        </p>
      )}
      <Lines title="Old text that came back" kind="returned" lines={returnedLines} />
    </>
  );
}
