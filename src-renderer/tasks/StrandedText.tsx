import { useState, type ReactNode } from 'react';
import { ListBox } from 'react-aria-components';
import { count } from '../../src-shared/phrases.ts';
import type { TaskGroup } from '../../src-shared/views.ts';
import { Button } from '../controls/Button.tsx';
import { TickItem } from '../controls/Tick.tsx';
import { startRepair, useRepair } from '../repair/flow.ts';

export function StrandedText({ group: { version, stranded } }: { group: TaskGroup }): ReactNode {
  // By text, since the places shift once some of the lines are in the shared file.
  const [unticked, setUnticked] = useState<ReadonlySet<string>>(new Set());
  const busy = useRepair((state) => state.busy);
  const texts = [...new Set(stranded)];
  const ticked = texts.filter((line) => !unticked.has(line));
  const lines = stranded.flatMap((line, place) => (unticked.has(line) ? [] : place));
  const label = `Add ${count(ticked.length, 'line')} to the shared memory`;
  return (
    <div className="stack">
      <div>
        <h3 className="label">Stranded text</h3>
        <p className="muted">The shared memory lacks this, so new tasks do not know it.</p>
      </div>
      <ListBox
        aria-label="Stranded text"
        className="boxed-list"
        selectionMode="multiple"
        selectedKeys={ticked}
        onSelectionChange={(keys) => setUnticked(new Set(texts.filter((line) => keys !== 'all' && !keys.has(line))))}
      >
        {texts.map((line) => (
          <TickItem key={line} id={line} text={line} />
        ))}
      </ListBox>
      <div className="actions">
        {ticked.length > 0 ? (
          <Button look="primary" isBusy={busy} onPress={() => startRepair({ kind: 'adopt', version, lines }, label)}>
            {label}
          </Button>
        ) : (
          <p className="muted">Tick the lines to add.</p>
        )}
        {texts.length > 1 && (
          <Button look="quiet" onPress={() => setUnticked(new Set(unticked.size ? [] : texts))}>
            {unticked.size ? 'Tick all' : 'Untick all'}
          </Button>
        )}
      </div>
    </div>
  );
}
