import type { OperationSummary, TimelineEntry, TimelinePage } from '../../src-shared/api/views.ts';

/** Lays a fresh first page over what is loaded, and keeps the older entries if the two meet. */
export function withFreshHead(loaded: TimelinePage | undefined, head: TimelinePage): TimelinePage {
  const last = head.entries.findLast((entry) => entry.type === 'version');
  if (!loaded || !last || head.next === null) return head;
  const isSeam = (entry: TimelineEntry): boolean => entry.type === 'version' && entry.version.id === last.version.id;
  const seam = loaded.entries.findIndex(isSeam);
  if (seam === -1) return head;
  const fresh = head.entries.slice(0, head.entries.indexOf(last) + 1);
  return { entries: [...fresh, ...loaded.entries.slice(seam + 1)], next: loaded.next };
}

/** Older pages are loaded once, but an operation on them can be undone at any time. */
export function withFreshOperations(page: TimelinePage, operations: readonly OperationSummary[]): TimelinePage {
  const fresh = new Map(operations.map((operation) => [operation.id, operation]));
  const entries = page.entries.map((entry) =>
    entry.type === 'version' && entry.operation
      ? { ...entry, operation: fresh.get(entry.operation.id) ?? entry.operation }
      : entry,
  );
  return { ...page, entries };
}
