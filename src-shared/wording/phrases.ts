/** Small pieces of English that the window, the tray and the command line share. */
import type { MemoryFile, Suspect } from '../domain/model.ts';
import { formatNumber, formatTime } from './locale.ts';

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? one : many}`;
}

export function fileTitle(file: MemoryFile): string {
  return file.project ? `${file.project.name} · ${file.name}` : file.name;
}

export function suspectName({ title, session, resume }: Suspect): string {
  if (title) return `“${title}”`;
  if (session.startsWith('local_')) return 'an untitled Cowork task';
  return resume ? 'a Claude Code session' : 'an untitled session';
}

/** For the command line, where the start of an id tells sessions apart. */
export function suspectNameOrId(suspect: Suspect): string {
  return suspect.title ? suspectName(suspect) : `session ${suspect.session.replace(/^local_/, '').slice(0, 8)}`;
}

export function dayAndMonth(time: string): string {
  return formatTime(time, { day: 'numeric', month: 'long' });
}

export function clockTime(time: string): string {
  return formatTime(time, { timeStyle: 'short' });
}

/** One line without control codes or direction overrides, for a menu, a notification or a terminal. */
export function plainLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]+/gu, ' ');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
