import { useEffect, useEffectEvent, useState } from 'react';
import type { Input, MethodName, Result } from '../../src-shared/api/methods.ts';
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { call } from './call.ts';
import { useEngine } from './store.ts';

/** Neither is set while loading. A refresh that fails leaves the last value beside its error. */
export interface Answer<Value> {
  readonly value?: Value;
  readonly error?: string;
}

interface Options {
  /** The answer cannot change, so it is asked for again only after a failure. */
  readonly fixed?: boolean;
}

/** Loads whenever `key` or the history changes. One load runs at a time, so a burst of changes costs two. */
export function useLoaded<Value>(key: string, load: () => Promise<Value>, { fixed }: Options = {}): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value> & { key?: string }>({});
  const loadLatest = useEffectEvent(load);

  useEffect(() => {
    let wanted = true;
    let loading = false;
    let outdated = false;
    let value: Value | undefined;

    async function refresh(): Promise<void> {
      outdated = loading;
      if (!wanted || loading || (fixed && value !== undefined)) return;
      loading = true;
      let error: string | undefined;
      try {
        value = await loadLatest();
      } catch (cause) {
        error = messageOf(cause);
      }
      loading = false;
      if (wanted) setAnswer({ key, value, error });
      if (outdated) void refresh();
    }

    void refresh();
    const unsubscribe = useEngine.subscribe(() => void refresh());
    return () => {
      wanted = false;
      unsubscribe();
    };
  }, [key, fixed]);

  return answer.key === key ? answer : {};
}

export function useAnswer<Name extends MethodName>(
  name: Name,
  input: Input<Name>,
  options?: Options,
): Answer<Result<Name>> {
  return useLoaded(JSON.stringify([name, input]), () => call(name, input), options);
}
