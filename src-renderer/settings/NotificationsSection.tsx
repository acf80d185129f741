import { use, type ReactNode } from 'react';
import { describePause, PAUSE_SPANS, type PauseSpan } from '../../src-shared/domain/pause.ts';
import { ALERT_KINDS, type AlertKind, type Settings } from '../../src-shared/domain/settings.ts';
import { Button } from '../controls/Button.tsx';
import { Fold } from '../controls/Fold.tsx';
import { Picker } from '../controls/Picker.tsx';
import { Loaded } from '../controls/states.tsx';
import { Switch } from '../controls/Switch.tsx';
import { StatusContext } from '../engine/status.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { changeSettings, pause } from './change.ts';
import { PathList } from './PathList.tsx';
import { Setting } from './Setting.tsx';

const KINDS: Readonly<Record<AlertKind, readonly [label: string, meaning: string]>> = {
  rollback: ['Memory goes back in time', 'An older copy replaces newer text.'],
  'stale-overwrite': ['Memory is overwritten', 'One session writes over what another has just saved.'],
  wiped: ['Memory is wiped', 'A file is emptied, or nearly all of its text goes.'],
  deleted: ['Memory is deleted', 'Instructions, a list of notes or several notes are removed.'],
  'index-overflow': ['A list of notes grows too long', 'Claude stops reading before its end.'],
  'desktop-closed': ['The Claude app closes', 'Cowork cannot save memory or run tasks without it.'],
  'desktop-not-started': ['The Claude app has not started', 'It is not open a few minutes after you are back.'],
  'approval-waiting': ['A task waits for your approval', 'It cannot go on until you answer.'],
  'bridge-down': ['Cowork loses its connection', 'Tasks cannot reach this computer meanwhile.'],
};
const SPANS = Object.entries(PAUSE_SPANS).map(([value, label]) => ({ value: value as PauseSpan, label }));

export function NotificationsSection(): ReactNode {
  return (
    <Loaded answer={useAnswer('settings', {})}>
      {(settings) => (
        <>
          <Pause />
          <Kinds {...settings} />
          <WeeklyReview {...settings} />
          <Setting title="Muted files" below={<PathList lists={['mutedFiles']} action="Unmute" />}>
            Every version is kept, but a loss is only a quiet notice. To mute a file, open it in the timeline.
          </Setting>
        </>
      )}
    </Loaded>
  );
}

function WeeklyReview({ weeklyReview }: Settings): ReactNode {
  return (
    <Switch
      label="Remind me once a week"
      isOn={weeklyReview}
      onChange={(isOn) => changeSettings({ weeklyReview: isOn })}
    >
      A quiet notification says how many of Claude’s new lessons wait in Review. It never shows their text.
    </Switch>
  );
}

function Pause(): ReactNode {
  const until = use(StatusContext).value?.pausedUntil;
  const control = until ? (
    <Button onPress={() => pause(null)}>Resume</Button>
  ) : (
    <Picker<PauseSpan | undefined>
      label="Pause"
      choices={SPANS}
      value={undefined}
      onChange={(span) => pause(span ?? null)}
    />
  );
  return (
    <Setting title={until ? describePause(until) : 'Pause'} control={control}>
      No notifications, and no automatic repairs. Versions and alerts are still kept.
    </Setting>
  );
}

function Kinds({ silencedAlerts }: Settings): ReactNode {
  const notifying = ALERT_KINDS.filter((kind) => !silencedAlerts.includes(kind));
  const set = (kind: AlertKind, isOn: boolean): void =>
    changeSettings({
      silencedAlerts: ALERT_KINDS.filter((each) => (each === kind ? !isOn : !notifying.includes(each))),
    });
  const switches = (
    <Fold title="Choose which">
      <div className="stack">
        {ALERT_KINDS.map((kind) => (
          <Switch
            key={kind}
            label={KINDS[kind][0]}
            isOn={notifying.includes(kind)}
            onChange={(isOn) => set(kind, isOn)}
          >
            {KINDS[kind][1]}
          </Switch>
        ))}
      </div>
    </Fold>
  );
  return (
    <Setting title="Alerts that notify" below={switches}>
      {silencedAlerts.length === 0
        ? 'Every kind of alert sends a notification.'
        : `${notifying.length} of ${ALERT_KINDS.length} kinds notify. The others still show in the tray and under Alerts.`}
    </Setting>
  );
}
