import { History, ListFilter, X } from 'lucide-react';
import { use, useEffect, useMemo, type ReactNode } from 'react';
import { Button } from '../controls/Button.tsx';
import { DetailPane, ListPane } from '../controls/panes.tsx';
import { Empty, Loaded } from '../controls/states.tsx';
import { VersionDetail } from '../detail/VersionDetail.tsx';
import { StatusContext } from '../engine/status.ts';
import { SearchButton } from '../search/SearchButton.tsx';
import { NothingFound } from '../shell/NothingFound.tsx';
import { ActivityStrip } from './ActivityStrip.tsx';
import { Filters } from './Filters.tsx';
import { RowDetail } from './RowDetail.tsx';
import { toRows } from './rows.ts';
import { selectRow, showTimeline, startAt, useTimeline } from './store.ts';
import { TimelineList } from './TimelineList.tsx';
import { useFeed } from './useFeed.ts';
import './timeline.css';

export function TimelineView(): ReactNode {
  const { filter, start, selected, unfolded } = useTimeline();
  const status = use(StatusContext).value;
  const feed = useFeed(filter, start?.before ?? undefined);
  const entries = feed.value?.entries;
  const rows = useMemo(() => toRows(entries ?? [], unfolded, selected), [entries, unfolded, selected]);
  const row = rows.find(({ key }) => key === selected);
  const newest = rows.find(({ type }) => type !== 'day' && type !== 'gap')?.key;
  const isFiltered = Object.values(filter).some((value) => value !== undefined);

  // Selected for good, so that a live change does not replace what is being read.
  useEffect(() => {
    if (selected === null && newest !== undefined) selectRow(newest);
  }, [selected, newest]);

  return (
    <>
      <ListPane title="Timeline" tools={<WayBack isFiltered={isFiltered} hasJumped={start !== null} />}>
        <SearchButton />
        <Filters />
        <ActivityStrip />
        <Loaded answer={feed}>
          {() =>
            rows.length > 0 ? (
              <TimelineList rows={rows} loadOlder={feed.loadOlder} />
            ) : (
              <NoChanges isFiltered={isFiltered} />
            )
          }
        </Loaded>
      </ListPane>
      <DetailPane key={selected}>
        {row && <RowDetail row={row} />}
        {!row && typeof selected === 'number' && <VersionDetail id={selected} />}
        {selected === null && status?.files === 0 && <NothingFound status={status} />}
      </DetailPane>
    </>
  );
}

function WayBack({ isFiltered, hasJumped }: { isFiltered: boolean; hasJumped: boolean }): ReactNode {
  if (!isFiltered && !hasJumped) return null;
  return (
    <Button look="quiet" onPress={() => (hasJumped ? startAt(null) : showTimeline({}))}>
      <X />
      {hasJumped ? 'Back to now' : 'Clear filters'}
    </Button>
  );
}

function NoChanges({ isFiltered }: { isFiltered: boolean }): ReactNode {
  return isFiltered ? (
    <Empty Icon={ListFilter} title="Nothing matches">
      <p>No change fits these filters.</p>
    </Empty>
  ) : (
    <Empty Icon={History} title="No history yet">
      <p>Each change to a memory file shows here as it happens.</p>
    </Empty>
  );
}
