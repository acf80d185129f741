import { createRoot } from 'react-dom/client';
import { SMALL_WINDOW_HASH } from '../src-shared/api/first-run.ts';
import { App } from './shell/App.tsx';
import { followEvents } from './shell/events.ts';
import { SmallAlerts } from './welcome/SmallAlerts.tsx';

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no root element.');

if (location.hash === SMALL_WINDOW_HASH) createRoot(root).render(<SmallAlerts />);
// A window that was opened for an alert learns so first, and never draws the timeline.
else void followEvents().then(() => createRoot(root).render(<App />));
