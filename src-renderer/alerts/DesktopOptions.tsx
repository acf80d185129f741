import type { ReactNode } from 'react';
import type { Incident } from '../../src-shared/domain/model.ts';
import { clockTime } from '../../src-shared/wording/phrases.ts';
import { Loaded } from '../controls/states.tsx';
import { Switch } from '../controls/Switch.tsx';
import { dayAndTime } from '../dates.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { changeSettings } from '../settings/change.ts';

export function MissedTasks({ incident: { details, state } }: { incident: Incident }): ReactNode {
  if (!details.missedTasks?.length) return null;
  return (
    <figure className="captioned">
      <figcaption className="label">
        {state === 'resolved' ? 'Scheduled tasks that were coming up' : 'Scheduled tasks that will be missed'}
      </figcaption>
      <ul className="cards">
        {details.missedTasks.map(({ name, at }, index) => (
          <li key={index}>
            <div dir="auto">{name}</div>
            <span className="muted">{dayAndTime(at)}</span>
          </li>
        ))}
      </ul>
    </figure>
  );
}

export function hourName(hour: number): string {
  return clockTime(new Date(2000, 0, 1, hour).toISOString());
}

/** For someone who quits the desktop app on purpose. "This hour" is the alert's, however late it is read. */
export function DesktopOptions({ at }: { at: string }): ReactNode {
  const answer = useAnswer('settings', {});
  const hour = new Date(at).getHours();
  return (
    <Loaded answer={answer}>
      {({ desktopQuietFromHour, desktopOnlyIfTaskDue }) => (
        <section className="stack">
          <h3 className="label">When to tell you that Claude is closed</h3>
          <Switch
            label="Not after this hour"
            isOn={desktopQuietFromHour !== null}
            onChange={(isOn) => changeSettings({ desktopQuietFromHour: isOn ? hour : null })}
          >
            No alert from {hourName(desktopQuietFromHour ?? hour)} until early morning, every day.
          </Switch>
          <Switch
            label="Only if a task is due"
            isOn={desktopOnlyIfTaskDue}
            onChange={(isOn) => changeSettings({ desktopOnlyIfTaskDue: isOn })}
          >
            No alert unless a scheduled task would be missed.
          </Switch>
        </section>
      )}
    </Loaded>
  );
}
