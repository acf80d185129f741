import { count } from '../../src-shared/phrases.ts';
import type { CoworkAccount, CoworkTask, TaskGroup } from '../../src-shared/views.ts';

export function staleTasksOf({ groups }: CoworkAccount): CoworkTask[] {
  return groups.flatMap((group) => (group.current ? [] : group.tasks));
}

export function runsUnattended(task: CoworkTask): boolean {
  return task.scheduled && !task.archived;
}

export function taskName({ title, session }: CoworkTask): string {
  return title || `Untitled task ${session.replace(/^local_/, '').slice(0, 8)}`;
}

export function groupName({ tasks: [first, ...others] }: TaskGroup): string {
  const name = first ? taskName(first) : '';
  return others.length ? `${name} and ${count(others.length, 'other')}` : name;
}

/** What a run of one of these tasks would do to the shared file. */
export function effectOf({ current, missing, removed, onlyHere }: TaskGroup): string {
  if (current) return 'Up to date';
  if (missing.length) return `Would undo ${count(missing.length, 'line')}`;
  if (removed.length) return `Would bring back ${count(removed.length, 'removed line')}`;
  return `Would add ${count(onlyHere.length, 'line')}`;
}

export function linesAtRisk({ groups }: CoworkAccount): string[] {
  return [...new Set(groups.flatMap((group) => group.missing))];
}
