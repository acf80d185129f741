import type { ReactNode } from 'react';
import { Button, Toolbar, Tooltip, TooltipTrigger } from 'react-aria-components';
import type { DayActivity } from '../../src-shared/api/views.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { dayName } from '../dates.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { startAt, useTimeline } from './store.ts';

export function ActivityStrip(): ReactNode {
  const filter = useTimeline((state) => state.filter);
  const start = useTimeline((state) => state.start);
  const { value: days = [], error } = useAnswer('activity', { filter });
  const busiest = Math.max(1, ...days.map(({ changes }) => changes));
  const losses = days.reduce((sum, day) => sum + day.losses, 0);
  return (
    <div className="activity">
      <Toolbar className="activity-days" aria-label="Jump to a day">
        {days.map((day) => (
          <TooltipTrigger key={day.day} delay={150} closeDelay={0}>
            <Button
              aria-label={describeDay(day)}
              aria-current={day.day === start?.day ? 'date' : undefined}
              data-loss={day.losses > 0 || undefined}
              isDisabled={day.latest === null}
              onPress={() => startAt(day === days.at(-1) ? null : day)}
            >
              {/* The root keeps quiet days visible beside a first scan of thousands of files. */}
              <span style={{ height: `${Math.sqrt(day.changes / busiest) * 100}%` }} />
            </Button>
            <Tooltip className="tooltip" placement="bottom" offset={4}>
              {describeDay(day)}
            </Tooltip>
          </TooltipTrigger>
        ))}
      </Toolbar>
      <p>
        <span>{error && days.length === 0 ? 'Activity could not be loaded' : 'Last 30 days'}</span>
        {losses > 0 && <span className="loss">{count(losses, 'loss', 'losses')}</span>}
      </p>
    </div>
  );
}

function describeDay({ day, changes, losses }: DayActivity): string {
  return `${dayName(day)}: ${count(changes, 'change')}${losses > 0 ? `, ${count(losses, 'loss', 'losses')}` : ''}`;
}
