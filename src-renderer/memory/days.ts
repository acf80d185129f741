/** Calendar days in local time, written as a date field writes them: 2026-03-09. */
import { formatTime } from '../../src-shared/wording/locale.ts';

export function dayOf(time: string | number): string {
  const date = new Date(time);
  return new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate())).toISOString().slice(0, 10);
}

export function today(): string {
  return dayOf(Date.now());
}

export function dayAfter(day: string, days: number): string {
  const noon = new Date(`${day}T12:00`);
  return dayOf(noon.setDate(noon.getDate() + days));
}

export function longDay(day: string): string {
  return formatTime(`${day}T12:00`, { weekday: 'long', day: 'numeric', month: 'long', year: 'numeric' });
}
