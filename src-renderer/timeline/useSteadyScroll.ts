import type { VirtualItem, Virtualizer } from '@tanstack/react-virtual';
import { useLayoutEffect, useRef } from 'react';

/** Keeps the rows in view where they are when live changes arrive above them, unless the list is at its top. */
export function useSteadyScroll(virtualizer: Virtualizer<HTMLDivElement, Element>): void {
  const anchor = useRef<VirtualItem>(undefined);
  useLayoutEffect(() => {
    const { scrollElement: list, measurementsCache: rows } = virtualizer;
    if (!list) return;
    const before = anchor.current;
    if (before && list.scrollTop > 0 && rows[before.index]?.key !== before.key) {
      const after = rows.find(({ key }) => key === before.key);
      if (after) list.scrollBy(0, after.start - before.start);
    }
    anchor.current = virtualizer.getVirtualItemForOffset(list.scrollTop);
  });
}
