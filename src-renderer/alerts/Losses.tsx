import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { Checkbox } from 'react-aria-components';
import type { IncidentFile } from '../../src-shared/domain/model.ts';
import { formatNumber } from '../../src-shared/wording/locale.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Tick } from '../controls/Tick.tsx';
import { Lines, LineText } from '../detail/Lines.tsx';
import type { Picks } from './picks.ts';

/** With `picks`, each lost line that is still missing can be ticked. */
export function Losses({ file, picks }: { file: IncidentFile; picks?: Picks }): ReactNode {
  const { after, lostLines, lostCount, returnedLines } = file;
  const back = new Set(file.linesBack);
  // Listed apart from those that are back, so that the list is as long as the alert says.
  const missing = Array.from(lostLines.keys()).filter((index) => !back.has(index));
  const picked = new Set(picks?.lines.filter((line) => line.after === after).map(({ index }) => index));

  function tickRow(line: string, place: number): ReactNode {
    const index = missing[place];
    if (!picks || index === undefined) return undefined;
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
        title={back.size > 0 ? 'Still missing' : 'What was lost'}
        hint={picks && 'Tick lines to bring back only those'}
        kind="lost"
        lines={lostLines.filter((_, index) => !back.has(index))}
        row={tickRow}
      />
      <Lines
        title="Lost, and back in the file"
        kind="returned"
        lines={lostLines.filter((_, index) => back.has(index))}
        row={backRow}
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

function backRow(line: string, place: number): ReactNode {
  return (
    <li key={place} data-back>
      <span className="sign">
        <Check className="gain" aria-hidden />
      </span>
      <LineText line={line} />
    </li>
  );
}
