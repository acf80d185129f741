/** While paused, versions are kept and incidents recorded, but nothing notifies and the guard rests. */
import { clockTime, dayAndMonth } from '../wording/phrases.ts';
import type { Settings } from './settings.ts';

const HOUR_MS = 3_600_000;
const MORNING_HOUR = 6;

export const PAUSE_SPANS = { hour: 'For an hour', tomorrow: 'Until tomorrow', resumed: 'Until I resume' } as const;
export type PauseSpan = keyof typeof PAUSE_SPANS;

/** "Tomorrow" starts on the next morning, which in the small hours is today's. */
export function pauseEnd(span: PauseSpan, now: number): string {
  if (span === 'resumed') return span;
  if (span === 'hour') return new Date(now + HOUR_MS).toISOString();
  const end = new Date(now);
  if (end.getHours() >= MORNING_HOUR) end.setDate(end.getDate() + 1);
  end.setHours(MORNING_HOUR, 0, 0, 0);
  return end.toISOString();
}

/** The end of the pause that is in force, if any. */
export function currentPause({ pausedUntil }: Pick<Settings, 'pausedUntil'>, now: number): string | null {
  return pausedUntil === 'resumed' || (pausedUntil && Date.parse(pausedUntil) > now) ? pausedUntil : null;
}

export function describePause(until: string): string {
  if (until === 'resumed') return 'Paused until you resume';
  const isToday = new Date(until).toDateString() === new Date().toDateString();
  return `Paused until ${isToday ? '' : `${dayAndMonth(until)}, `}${clockTime(until)}`;
}
