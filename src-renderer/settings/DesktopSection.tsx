import type { ReactNode } from 'react';
import { count } from '../../src-shared/wording/phrases.ts';
import { hourName } from '../alerts/DesktopOptions.tsx';
import { Picker } from '../controls/Picker.tsx';
import { Loaded } from '../controls/states.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { changeSettings } from './change.ts';
import { Setting } from './Setting.tsx';

const GRACES = [5, 30, 60, 300, 900, 3600];
const EVENING_HOURS = [16, 17, 18, 19, 20, 21, 22, 23];
const WHEN = [
  { value: 'always', label: 'Always' },
  { value: 'due', label: 'Only if a task is due' },
];

function spanName(seconds: number): string {
  return seconds % 60 ? count(seconds, 'second') : count(seconds / 60, 'minute');
}

/** A value that was set by hand is among the choices. */
function including(usual: readonly number[], current: number | null): number[] {
  return [...new Set([...usual, ...(current === null ? [] : [current])])].toSorted((a, b) => a - b);
}

export function DesktopSection(): ReactNode {
  return (
    <Loaded answer={useAnswer('settings', {})}>
      {({ desktopGraceSeconds: grace, desktopQuietFromHour: hour, desktopOnlyIfTaskDue }) => (
        <>
          <Setting
            title="Alert me"
            control={
              <Picker
                label="Alert me"
                choices={WHEN}
                value={desktopOnlyIfTaskDue ? 'due' : 'always'}
                onChange={(when) => changeSettings({ desktopOnlyIfTaskDue: when === 'due' })}
              />
            }
          >
            Cowork cannot save memory or run scheduled tasks while the app is closed.
          </Setting>
          <Setting
            title="Wait first"
            control={
              <Picker
                label="Wait first"
                choices={including(GRACES, grace).map((value) => ({ value, label: spanName(value) }))}
                value={grace}
                onChange={(desktopGraceSeconds) => changeSettings({ desktopGraceSeconds })}
              />
            }
          >
            No alert if the app is open again within this time.
          </Setting>
          <Setting
            title="Quiet evenings"
            control={
              <Picker<number | 'off'>
                label="Quiet evenings"
                choices={[
                  { value: 'off', label: 'Off' },
                  ...including(EVENING_HOURS, hour).map((value) => ({ value, label: `From ${hourName(value)}` })),
                ]}
                value={hour ?? 'off'}
                onChange={(from) => changeSettings({ desktopQuietFromHour: from === 'off' ? null : from })}
              />
            }
          >
            No alert from this hour until early morning.
          </Setting>
        </>
      )}
    </Loaded>
  );
}
