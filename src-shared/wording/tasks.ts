/** What Cowork's tasks are called, and what is said of them. */
import type { CoworkTask, TaskGroup } from '../api/views.ts';
import { count } from './phrases.ts';

export function taskName({ title, session }: CoworkTask): string {
  return title || `Untitled task ${session.replace(/^local_/, '').slice(0, 8)}`;
}

export function groupName({ tasks: [first, ...others] }: TaskGroup): string {
  const name = first ? taskName(first) : '';
  return others.length ? `${name} and ${count(others.length, 'other')}` : name;
}

/** What these tasks have to give, or else what a run of one would do to the shared file. */
export function effectOf({ current, missing, removed, onlyHere, stranded }: TaskGroup): string {
  if (current) return 'Up to date';
  if (stranded.length) return `Has ${count(stranded.length, 'missing line')}`;
  if (missing.length) return `Would undo ${count(missing.length, 'line')}`;
  if (removed.length) return `Would bring back ${count(removed.length, 'removed line')}`;
  return `Would add ${count(onlyHere.length, 'line')}`;
}
