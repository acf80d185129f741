import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useEffectEvent, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { dayName } from '../dates.ts';
import type { Row } from './rows.ts';
import { selectRow, setUnfolded, useTimeline } from './store.ts';
import { TimelineRow } from './TimelineRow.tsx';
import { useSteadyScroll } from './useSteadyScroll.ts';

const HEIGHTS: Readonly<Record<Row['type'], number>> = { day: 34, gap: 30, run: 52, change: 52, prevented: 52 };
const STEPS: Readonly<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 8,
  PageUp: -8,
  End: Infinity,
  Home: -Infinity,
};
const ROWS_AHEAD = 20;

interface Props {
  readonly rows: readonly Row[];
  readonly loadOlder: () => void;
}

export function TimelineList({ rows, loadOlder }: Props): ReactNode {
  const selected = useTimeline((state) => state.selected);
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- the build does not use React Compiler
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => HEIGHTS[rows[index]?.type ?? 'change'],
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    overscan: 8,
    paddingEnd: 8,
    scrollPaddingStart: HEIGHTS.day,
  });
  const items = virtualizer.getVirtualItems();

  useSteadyScroll(virtualizer);

  const nearEnd = (items.at(-1)?.index ?? 0) + ROWS_AHEAD >= rows.length;
  useEffect(() => {
    if (nearEnd) loadOlder();
  }, [nearEnd, loadOlder]);

  const scrollTo = useEffectEvent((key: Row['key'] | null) => {
    const index = rows.findIndex((row) => row.key === key);
    if (index !== -1) virtualizer.scrollToIndex(index);
  });
  useEffect(() => scrollTo(selected), [selected]);

  return (
    <div
      ref={scroller}
      className="rows timeline"
      role="tree"
      aria-label="Changes, newest first"
      aria-activedescendant={items.some(({ key }) => key === selected) ? `row-${selected}` : undefined}
      tabIndex={0}
      onKeyDown={(event) => followKey(event, rows, selected)}
    >
      <div style={{ height: virtualizer.getTotalSize() }}>
        {items.map(({ index, start, size }) => {
          const row = rows[index];
          if (!row) return null;
          const style = { top: start, height: size };
          if (row.type === 'day') {
            return (
              <div key={row.key} className="rows-heading label" style={style}>
                {dayName(row.at)}
              </div>
            );
          }
          return (
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the tree holds the focus
            <div
              key={row.key}
              id={`row-${row.key}`}
              className={row.type === 'gap' ? 'row gap' : 'row'}
              style={style}
              role="treeitem"
              aria-level={row.type === 'change' && row.run ? 2 : 1}
              aria-selected={row.key === selected}
              aria-expanded={row.type === 'run' ? row.isUnfolded : undefined}
              onClick={() => press(row)}
            >
              <TimelineRow row={row} />
            </div>
          );
        })}
      </div>
    </div>
  );
}

function press(row: Row): void {
  selectRow(row.key);
  if (row.type === 'run') setUnfolded(row.key, !row.isUnfolded);
}

function followKey(event: KeyboardEvent, rows: readonly Row[], selected: Row['key'] | null): void {
  const stops = rows.filter(({ type }) => type !== 'day');
  const index = stops.findIndex(({ key }) => key === selected);
  const row = stops[index];
  const step = STEPS[event.key];
  if (step !== undefined) {
    const target = stops[Math.max(0, Math.min(stops.length - 1, index + step))];
    if (target) selectRow(target.key);
  } else if (row?.type === 'run' && (event.key === 'ArrowRight' || event.key === 'ArrowLeft')) {
    setUnfolded(row.key, event.key === 'ArrowRight');
  } else if (row?.type === 'change' && row.run && event.key === 'ArrowLeft') {
    selectRow(row.run);
  } else if (row && (event.key === 'Enter' || event.key === ' ')) {
    press(row);
  } else {
    return;
  }
  event.preventDefault();
}
