import type { Destination } from '../../src-shared/api/methods.ts';
import { RECOVER_ALL, recoverableAlerts } from '../../src-shared/domain/open-alerts.ts';
import { describeIncident } from '../../src-shared/wording/incidents.ts';
import { setLocale } from '../../src-shared/wording/locale.ts';
import { showAlerts } from '../alerts/store.ts';
import { call } from '../engine/call.ts';
import { askAgain, useEngine } from '../engine/store.ts';
import { setManualOpen } from '../manual/store.ts';
import { setHome } from '../paths.ts';
import { startRepair, takeAction } from '../repair/flow.ts';
import { attempt } from '../repair/toast.ts';
import { setSearchOpen } from '../search/store.ts';
import { showTasks } from '../tasks/store.ts';
import { showTimeline } from '../timeline/store.ts';
import { isWelcomeShowing, useWelcome } from '../welcome/store.ts';
import { showView, useNavigation } from './navigation.ts';

/** Resolves once the app has said where the window is to open. */
export function followEvents(): Promise<unknown> {
  window.stillkept.onEvent((message) => {
    switch (message.event) {
      case 'changed':
        return askAgain();
      case 'ready':
        useEngine.setState({ stopped: null });
        return askAgain();
      case 'stopped':
        return useEngine.setState({ stopped: message });
      case 'navigate':
        return attempt(() => navigate(message.to));
      case 'returned':
        return void showWaitingAlert();
    }
  });
  const ready = call('windowReady', {}).then(({ locale, home }) => {
    setLocale(locale);
    setHome(home);
  });
  attempt(() => ready);
  return Promise.allSettled([ready]);
}

/** Takes the place of the timeline only: in any other view, the user is in the middle of something. */
async function showWaitingAlert(): Promise<void> {
  // An engine that cannot answer has a banner of its own.
  const open = await call('incidents', {}).catch(() => []);
  const waiting = open.find(({ level }) => level === 'alert');
  if (!waiting || isWelcomeShowing(useWelcome.getState(), await call('firstRun', {}))) return;
  if (useNavigation.getState().view === 'timeline') showAlerts(waiting.id);
}

async function navigate(to: Destination): Promise<void> {
  setSearchOpen(to.view === 'search');
  setManualOpen(to.view === 'manual');
  if (to.view === 'search' || to.view === 'manual') return;
  if (to.view === 'tasks') return showTasks();
  if (to.view === 'timeline') return showTimeline({}, to.version);
  if (to.view !== 'alerts') return showView(to.view);
  showAlerts(to.incident);
  if (!to.repair) return;
  if (to.incident === undefined) return offerToRecoverAll();
  const incident = await call('incident', { incident: to.incident });
  const { action } = describeIncident(incident);
  if (action && incident.state === 'open') takeAction(action);
}

async function offerToRecoverAll(): Promise<void> {
  const incidents = recoverableAlerts(await call('incidents', {}));
  const explanation = 'What each alert lost comes back, and newer text stays.';
  if (incidents.length > 0) startRepair({ kind: 'recover-all', incidents }, RECOVER_ALL, { explanation });
}
