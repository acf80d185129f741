import type { Destination } from '../../src-shared/api.ts';
import { describeIncident } from '../../src-shared/wording.ts';
import { showAlerts } from '../alerts/store.ts';
import { call } from '../engine/call.ts';
import { askAgain, useEngine } from '../engine/store.ts';
import { takeAction } from '../repair/flow.ts';
import { attempt } from '../repair/toast.ts';
import { showTasks } from '../tasks/store.ts';
import { showTimeline } from '../timeline/store.ts';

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
    }
  });
  const ready = call('windowReady', {});
  attempt(() => ready);
  return Promise.allSettled([ready]);
}

async function navigate(to: Destination): Promise<void> {
  if (to.view === 'tasks') return showTasks();
  if (to.view === 'timeline') return showTimeline({}, to.version);
  showAlerts(to.incident);
  if (!to.repair || to.incident === undefined) return;
  const incident = await call('incident', { incident: to.incident });
  const { action } = describeIncident(incident);
  if (action && incident.state === 'open') takeAction(action);
}
