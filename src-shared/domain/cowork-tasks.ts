/** What is counted about Cowork's tasks. The engine, the tray and the window all count with these. */
import type { CoworkAccount, CoworkTask, TaskGroup } from '../api/views.ts';
import { lineKey } from '../text/lines.ts';
import type { StaleTasks } from './model.ts';

/** A group that holds stranded lines is never called old, even if it lacks other lines. */
export function standingOf({ current, stranded }: TaskGroup): 'current' | 'newer' | 'old' {
  if (current) return 'current';
  return stranded.length > 0 ? 'newer' : 'old';
}

export function oldTasksOf({ groups }: CoworkAccount): CoworkTask[] {
  return groups.flatMap((group) => (standingOf(group) === 'old' ? group.tasks : []));
}

export function newerTasksOf({ groups }: CoworkAccount): CoworkTask[] {
  return groups.flatMap((group) => (standingOf(group) === 'newer' ? group.tasks : []));
}

/** The lines that tasks hold, that the shared memory lacks, and that are probably newer or lost. Each once. */
export function strandedLinesOf({ groups }: CoworkAccount): string[] {
  const lines = groups.flatMap((group) => group.stranded);
  return [...new Map(lines.map((line) => [lineKey(line), line])).values()];
}

export function countStranded(account: CoworkAccount): StaleTasks['stranded'] {
  const tasks = newerTasksOf(account);
  return { lines: strandedLinesOf(account).length, tasks: tasks.length, title: tasks[0]?.title ?? null };
}
