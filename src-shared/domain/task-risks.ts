/** What Cowork's old tasks put at risk. */
import type { CoworkAccount, CoworkTask } from '../api/views.ts';
import { standingOf } from './cowork-tasks.ts';

export function runsUnattended(task: CoworkTask): boolean {
  return task.scheduled && !task.archived;
}

export function linesAtRisk({ groups }: CoworkAccount): string[] {
  return [...new Set(groups.flatMap((group) => (standingOf(group) === 'old' ? group.missing : [])))];
}
