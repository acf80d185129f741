/** How Stillkept reaches the user. The first run and Settings share these. */
import { BellRing } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Reach } from '../../src-shared/api/first-run.ts';
import { Button } from '../controls/Button.tsx';
import { Switch } from '../controls/Switch.tsx';
import { Warning } from '../controls/Warning.tsx';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { attempt } from '../repair/toast.ts';

interface Props {
  readonly reach: Reach | undefined;
}

export function useReach(): Reach | undefined {
  return useAnswer('reach', {}).value;
}

/** `isProposed` shows it as on before it is. */
export function LoginSwitch({ reach, isProposed = false }: Props & { readonly isProposed?: boolean }): ReactNode {
  const login = reach?.login ?? 'off';
  const change = (on: boolean): void => attempt(() => call('startAtLogin', { on }).finally(askAgain));
  return (
    <div className="login-switch">
      <Switch label="Start at login" isOn={isProposed || login !== 'off'} onChange={change}>
        Recommended: Stillkept can keep only what it sees while it runs.
      </Switch>
      {login === 'requires-approval' && (
        <Warning>macOS waits for your approval. Allow Stillkept in System Settings › General › Login Items.</Warning>
      )}
    </div>
  );
}

export function TestButton(): ReactNode {
  return (
    <Button onPress={() => attempt(() => call('testNotification', {}).finally(askAgain))}>
      <BellRing />
      Send a test notification
    </Button>
  );
}

export function ReachNotes({ reach }: Props): ReactNode {
  if (!reach) return null;
  const { platform, notifications, tray } = reach;
  const place = platform === 'darwin' ? 'menu bar' : 'tray';
  return (
    <>
      {notifications === 'missing' ? (
        <Warning>
          {platform === 'darwin'
            ? 'macOS does not show this app’s notifications: it is unsigned, or they are off in System Settings. '
            : 'Notifications do not work on this desktop. '}
          Alerts appear in a small window in the corner instead.
        </Warning>
      ) : (
        <p className="muted">
          Alerts come as notifications
          {tray === 'missing' ? '' : `, and wait behind Stillkept’s icon in the ${place}`}. If the test shows nothing,
          check Do Not Disturb.
        </p>
      )}
      {tray === 'missing' && (
        <Warning>
          This desktop has no tray, so alerts wait in a small window. Start Stillkept again to get back here.
        </Warning>
      )}
    </>
  );
}
