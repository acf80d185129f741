import { createRoot } from 'react-dom/client';
import { App } from './shell/App.tsx';
import { followEvents } from './shell/events.ts';

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no root element.');

// A window that was opened for an alert learns so first, and never draws the timeline.
void followEvents().then(() => createRoot(root).render(<App />));
