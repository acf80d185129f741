import { Bell, TriangleAlert, X } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import type { SmallAlertChoice } from '../../src-shared/api/first-run.ts';
import { formatNumber } from '../../src-shared/wording/locale.ts';
import { Button } from '../controls/Button.tsx';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import './small-alerts.css';

/** The whole page of the small window: the newest message, with the others behind it. */
export function SmallAlerts(): ReactNode {
  useEffect(() => window.stillkept.onEvent(askAgain), []);
  const [alert, ...others] = useAnswer('smallAlerts', {}).value ?? [];
  if (!alert) return null;
  const answer = (choice: SmallAlertChoice) => (): void => void call('answerSmallAlert', { key: alert.key, choice });
  return (
    <main className="small-alert" aria-live="assertive">
      <header className="label">
        {alert.isAlert ? <TriangleAlert className="caution" /> : <Bell />}
        <h1>Stillkept</h1>
        {others.length > 0 && <span>{formatNumber(others.length)} more</span>}
      </header>
      <AriaButton className="small-alert-text" onPress={answer('open')}>
        <strong className="clip" dir="auto" title={alert.title}>
          {alert.title}
        </strong>
        <span className="muted" dir="auto">
          {alert.body}
        </span>
      </AriaButton>
      <Button look="quiet" aria-label="Close" onPress={answer('close')}>
        <X />
      </Button>
      <div className="actions">
        {alert.isAlert && <Button onPress={answer('open')}>Details</Button>}
        {alert.button && (
          <Button look="primary" onPress={answer('button')}>
            {alert.button}
          </Button>
        )}
      </div>
    </main>
  );
}
