import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { CoworkAccount, TaskGroup } from '../../src-shared/api/views.ts';
import { standingOf } from '../../src-shared/domain/cowork-tasks.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { runsUnattended } from '../../src-shared/domain/task-risks.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { effectOf, groupName } from '../../src-shared/wording/tasks.ts';
import { dayAndTime, timeOrDay } from '../dates.ts';

const MOST_LANES = 8;

interface Props {
  readonly account: CoworkAccount;
  readonly onChoose: (group: Id) => void;
}

/** The shared file's versions, and under them how far behind each group of tasks is. */
export function TimeAxis({ account: { versions, groups }, onChoose }: Props): ReactNode {
  const weight = (group: TaskGroup): number => Number(standingOf(group) !== 'old' || group.tasks.some(runsUnattended));
  const shown = new Set(groups.toSorted((a, b) => weight(b) - weight(a)).slice(0, MOST_LANES));
  const lanes = groups.filter((group) => shown.has(group));
  const times = [...versions, ...lanes].map(({ at }) => at).toSorted();
  const [start, end] = [times[0], times.at(-1)];
  if (!start || !end) return null;
  const isSharedBehind = groups.some((group) => standingOf(group) === 'newer');
  const span = Date.parse(end) - Date.parse(start);
  const placeOf = (at: string): string => `${span ? (100 * (Date.parse(at) - Date.parse(start))) / span : 100}%`;
  return (
    <figure className="axis">
      <figcaption className="label">How old each task’s text is</figcaption>
      <div className="axis-lane">
        <strong>Shared memory</strong>
        <span className="axis-track" data-kind="shared">
          {versions.map(({ id, at, gist }) => (
            <span key={id} className="axis-dot" style={{ left: placeOf(at) }} title={`${dayAndTime(at)}\n${gist}`} />
          ))}
        </span>
      </div>
      {lanes.map((group) => {
        const left = group.current && !isSharedBehind ? '100%' : placeOf(group.at);
        const standing = standingOf(group);
        const kind = standing === 'old' && group.tasks.some(runsUnattended) ? 'scheduled' : standing;
        return (
          <Button
            key={group.version}
            className="axis-lane"
            aria-label={`${groupName(group)}. ${effectOf(group)}. Text from ${dayAndTime(group.at)}`}
            onPress={() => onChoose(group.version)}
          >
            <span className="clip" dir="auto" title={groupName(group)}>
              {groupName(group)}
            </span>
            <span className="axis-track" data-kind={kind} title={`${effectOf(group)}\n${dayAndTime(group.at)}`}>
              {standing === 'old' && <span className="axis-behind" style={{ left }} />}
              <span className="axis-dot" style={{ left }} />
            </span>
          </Button>
        );
      })}
      <div className="axis-lane row-note">
        <span>
          {groups.length > lanes.length && `${count(groups.length - lanes.length, 'more group')} in the list`}
        </span>
        <span className="axis-ends">
          <span>{span > 0 && timeOrDay(start)}</span>
          <span>{timeOrDay(end)}</span>
        </span>
      </div>
    </figure>
  );
}
