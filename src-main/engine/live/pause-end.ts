import type { Engine } from '../engine.ts';
import type { Timers } from '../timers.ts';

/** A timer stands still in sleep, so one is set only for the last stretch. */
export function lookWhenPauseEnds(
  { pausedUntil, machine }: Engine,
  timers: Timers,
  { within, look }: { readonly within: number; readonly look: () => void },
): void {
  timers.cancel('pause');
  if (pausedUntil === null || pausedUntil === 'resumed') return;
  const left = Date.parse(pausedUntil) - machine.now();
  if (left < within) timers.after('pause', left, look);
}
