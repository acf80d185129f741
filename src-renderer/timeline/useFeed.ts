import { useMemo, useRef, useState } from 'react';
import type { Filter } from '../../src-shared/api/methods.ts';
import type { TimelinePage } from '../../src-shared/api/views.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { call } from '../engine/call.ts';
import { useLoaded, type Answer } from '../engine/useAnswer.ts';
import { attempt } from '../repair/toast.ts';
import { withFreshHead, withFreshOperations } from './pages.ts';

const PAGE_SIZE = 100;
const MOST_OPERATIONS = 1000;

export interface Feed extends Answer<TimelinePage> {
  readonly loadOlder: () => void;
}

/** The first page is live, and older ones are added on demand. */
export function useFeed(filter: Filter, start: Id | undefined): Feed {
  const key = JSON.stringify([filter, start]);
  const head = useLoaded(key, () => call('timeline', { filter, before: start, limit: PAGE_SIZE }));
  const [loaded, setLoaded] = useState<{ head?: TimelinePage; all?: TimelinePage }>({});
  const asked = useRef<TimelinePage>(null);

  // Another filter or start leaves the head empty for a moment, which drops the older pages too.
  if (loaded.head !== head.value)
    setLoaded({ head: head.value, all: head.value && withFreshHead(loaded.all, head.value) });

  function loadOlder(): void {
    const { all } = loaded;
    if (!all || all.next === null || asked.current === all) return;
    asked.current = all;
    const before = all.next;
    attempt(async () => {
      const { entries, next } = await call('timeline', { filter, before, limit: PAGE_SIZE });
      setLoaded((now) =>
        now.all?.next === before ? { ...now, all: { entries: [...now.all.entries, ...entries], next } } : now,
      );
    });
  }

  const hasOlderPages = loaded.all?.next !== loaded.head?.next;
  const { value: operations } = useLoaded(String(hasOlderPages), async () =>
    hasOlderPages ? call('operations', { limit: MOST_OPERATIONS }) : null,
  );
  const value = useMemo(
    () => (loaded.all && operations ? withFreshOperations(loaded.all, operations) : loaded.all),
    [loaded.all, operations],
  );

  return { value, error: head.error, loadOlder };
}
