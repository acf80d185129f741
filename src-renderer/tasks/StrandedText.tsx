import { useState, type ReactNode } from 'react';
import { ListBox } from 'react-aria-components';
import type { Id } from '../../src-shared/domain/model.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { TickItem } from '../controls/Tick.tsx';
import { startRepair, useRepair } from '../repair/flow.ts';

interface Props {
  /** A group's version, or the shared file's latest for the lines of every group. */
  readonly version: Id;
  readonly stranded: readonly string[];
}

const TITLE = 'Missing from the shared memory';

export function StrandedText({ version, stranded }: Props): ReactNode {
  // By text, since the places shift once some of the lines are in the shared file.
  const [unticked, setUnticked] = useState<ReadonlySet<string>>(new Set());
  const busy = useRepair((state) => state.busy);
  const ticked = stranded.filter((line) => !unticked.has(line));
  const lines = stranded.flatMap((line, place) => (unticked.has(line) ? [] : place));
  const label = `Bring back ${count(ticked.length, 'line')}`;
  return (
    <div className="stack">
      <h3 className="label">{TITLE}</h3>
      <ListBox
        aria-label={TITLE}
        className="boxed-list"
        selectionMode="multiple"
        selectedKeys={ticked}
        onSelectionChange={(keys) => setUnticked(new Set(stranded.filter((line) => keys !== 'all' && !keys.has(line))))}
      >
        {stranded.map((line) => (
          <TickItem key={line} id={line} text={line} />
        ))}
      </ListBox>
      <div className="actions">
        {ticked.length > 0 ? (
          <Button look="primary" isBusy={busy} onPress={() => startRepair({ kind: 'adopt', version, lines }, label)}>
            {label}
          </Button>
        ) : (
          <p className="muted">Tick the lines to bring back.</p>
        )}
        {stranded.length > 1 && (
          <Button look="quiet" onPress={() => setUnticked(new Set(unticked.size ? [] : stranded))}>
            {unticked.size ? 'Tick all' : 'Untick all'}
          </Button>
        )}
      </div>
    </div>
  );
}
