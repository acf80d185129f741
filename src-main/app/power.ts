/** Tells the engine when the computer sleeps or the session ends, since Claude's closing is then no news. */
import type { PowerEvent } from '../engine/index.ts';

/** Another app can call a logoff off, and no event says so. Whoever still runs after this long was not logged off. */
const LONGEST_LOGOFF_MS = 120_000;

interface Source<Event> {
  on(event: Event, listener: () => void): unknown;
}

interface System {
  readonly platform: NodeJS.Platform;
  readonly powerMonitor: Source<PowerEvent>;
  readonly createHiddenWindow: () => Source<'query-session-end'>;
}

export function followPower(system: System, tell: (event: PowerEvent) => void): void {
  const { platform, powerMonitor, createHiddenWindow } = system;
  let calledOff: NodeJS.Timeout | undefined;
  const pass = (event: PowerEvent): void => {
    clearTimeout(calledOff);
    if (event === 'shutdown') calledOff = setTimeout(() => tell('resume'), LONGEST_LOGOFF_MS);
    tell(event);
  };
  powerMonitor.on('suspend', () => pass('suspend'));
  powerMonitor.on('resume', () => pass('resume'));
  // Windows tells only windows. Its question comes first; after `session-end` the process is ended at once.
  if (platform === 'win32') createHiddenWindow().on('query-session-end', () => pass('shutdown'));
  else powerMonitor.on('shutdown', () => pass('shutdown'));
}
