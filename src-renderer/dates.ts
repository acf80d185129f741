import { formatTime } from '../src-shared/wording/locale.ts';
import { clockTime } from '../src-shared/wording/phrases.ts';

const DAY_MS = 86_400_000;

export function midnight(time: string | number): number {
  return new Date(time).setHours(0, 0, 0, 0);
}

export function dayName(time: string): string {
  // Rounded, because a day on which the clocks change is not 24 hours long.
  const daysAgo = Math.round((midnight(Date.now()) - midnight(time)) / DAY_MS);
  if (daysAgo === 0) return 'Today';
  if (daysAgo === 1) return 'Yesterday';
  const year = new Date(time).getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return formatTime(time, { weekday: 'short', day: 'numeric', month: 'short', year });
}

export function dayAndTime(time: string): string {
  return `${dayName(time)}, ${clockTime(time)}`;
}

export function dayAndSecond(time: string): string {
  return `${dayName(time)}, ${formatTime(time, { timeStyle: 'medium' })}`;
}

export function timeOrDay(time: string): string {
  return midnight(time) === midnight(Date.now()) ? clockTime(time) : dayName(time);
}

export function exactTime(time: string): string {
  return formatTime(time, { dateStyle: 'medium', timeStyle: 'medium' });
}

export function period(from: string, to: string): string {
  const name = midnight(from) === midnight(to) ? clockTime : dayAndTime;
  return `${name(from)} to ${name(to)}`;
}
