import { app, nativeTheme, powerMonitor } from 'electron';
import type { EngineEvent } from '../src-shared/api.ts';
import { setLocale } from '../src-shared/locale.ts';
import { Commands } from './app/commands.ts';
import { appHandlers } from './app/handlers.ts';
import { serveWindow } from './app/ipc.ts';
import { claimInstance, finishBeforeQuitting } from './app/lifecycle.ts';
import { lockDownSession, stayOffline } from './app/lockdown.ts';
import { isHushed } from './app/news.ts';
import { Notifications } from './app/notifications.ts';
import { Overview } from './app/overview.ts';
import { surroundings } from './app/surroundings.ts';
import { trayPicture } from './app/tray-picture.ts';
import { createTray } from './app/tray.ts';
import { MainWindow } from './app/window.ts';
import { dataFolder } from './data-folder.ts';
import { EngineHost } from './engine/host.ts';
import { logCrash } from './log.ts';
import { thisMachine } from './machine.ts';
import { SettingsFile } from './settings-file.ts';

function start(): void {
  lockDownSession();
  process.on('uncaughtExceptionMonitor', (error) => logCrash(thisMachine(), 'the app', error));
  const settings = new SettingsFile(dataFolder(thisMachine()));
  setLocale(surroundings().locale);
  const host = new EngineHost({ onEvent, retryWhenRefused: true });
  const window = new MainWindow();
  const notifications = new Notifications((command) => commands.run(command));
  const commands = new Commands({ call: host.call, window, notifications, onUndoOffer: draw });
  const overview = new Overview(host.call, draw);
  const drawTray = createTray((command) => commands.run(command));

  function draw(): void {
    if (nativeTheme.themeSource !== settings.current.theme) nativeTheme.themeSource = settings.current.theme;
    drawTray(trayPicture(overview.current, commands.undoOffer));
  }

  function onEvent(event: EngineEvent): void {
    overview.onEngineEvent(event);
    window.onEngineEvent(event);
    if (event.event === 'incident' && !isHushed(event, settings.current, Date.now())) notifications.onIncident(event);
  }

  serveWindow(window, host, appHandlers(host.call, window));
  powerMonitor.on('suspend', () => host.power('suspend'));
  powerMonitor.on('resume', () => host.power('resume'));
  powerMonitor.on('shutdown', () => host.power('shutdown'));
  app.on('second-instance', () => window.show());
  app.on('activate', () => window.show());
  finishBeforeQuitting(() => {
    notifications.closeAll();
    return host.stop();
  });

  draw();
  // Some desktops show no tray, so a launch has to be seen some other way.
  window.show();
}

if (claimInstance(dataFolder(thisMachine()))) {
  stayOffline();
  void app.whenReady().then(start);
}
