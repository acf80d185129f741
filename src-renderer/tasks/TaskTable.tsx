import { CalendarClock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CoworkTask } from '../../src-shared/api/views.ts';
import { runsUnattended } from '../../src-shared/domain/task-risks.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { taskName } from '../../src-shared/wording/tasks.ts';
import { Button } from '../controls/Button.tsx';
import { FilterField } from '../controls/FilterField.tsx';
import { dayAndTime } from '../dates.ts';

const FIRST_SHOWN = 8;
const SHOWN_PER_PRESS = 200;

export function TaskTable({ title, tasks }: { title: string; tasks: readonly CoworkTask[] }): ReactNode {
  const [shown, setShown] = useState(FIRST_SHOWN);
  const [query, setQuery] = useState('');
  if (tasks.length === 0) return null;
  const matches = tasks.filter((task) => taskName(task).toLowerCase().includes(query.toLowerCase()));
  return (
    <div className="task-table">
      <h3 className="label">{title}</h3>
      {(tasks.length > FIRST_SHOWN || query) && <FilterField label="Find a task" value={query} onChange={setQuery} />}
      {matches.length === 0 && <p className="no-match">No task has that title.</p>}
      <ul aria-label={title}>
        {matches.slice(0, shown).map((task) => (
          <li key={task.copy.id}>
            <span className="clip" dir="auto" title={taskName(task)}>
              {taskName(task)}
            </span>
            <span className="task-activity muted">
              {runsUnattended(task) && <CalendarClock />}
              {activityOf(task)}
            </span>
          </li>
        ))}
      </ul>
      {matches.length > shown && (
        <Button look="quiet" onPress={() => setShown(shown + SHOWN_PER_PRESS)}>
          {count(matches.length - shown, 'more task')}…
        </Button>
      )}
    </div>
  );
}

function activityOf({ archived, scheduled, nextRunAt, lastActiveAt }: CoworkTask): string {
  if (archived) return 'Archived';
  if (scheduled) return nextRunAt ? `Next run: ${dayAndTime(nextRunAt)}` : 'Scheduled';
  return lastActiveAt ? `Last used: ${dayAndTime(lastActiveAt)}` : '';
}
