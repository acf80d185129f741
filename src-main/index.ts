import { app, nativeTheme, powerMonitor } from 'electron';
import type { EngineEvent } from '../src-shared/api/methods.ts';
import { setLocale } from '../src-shared/wording/locale.ts';
import { isHushed } from './app/announcements.ts';
import type { Command } from './app/command.ts';
import { Commands } from './app/commands.ts';
import { displayContext } from './app/display-context.ts';
import { appHandlers } from './app/handlers.ts';
import { serveWindows } from './app/ipc.ts';
import { claimInstance, finishBeforeQuitting } from './app/lifecycle.ts';
import { lockDownSession, stayOffline } from './app/lockdown.ts';
import { AT_LOGIN } from './app/login-entry.ts';
import { Notifications } from './app/notifications.ts';
import { Overview } from './app/overview.ts';
import { serviceFinder } from './app/services.ts';
import { SmallWindow } from './app/small-window.ts';
import { trayPicture } from './app/tray-picture.ts';
import { createTray } from './app/tray.ts';
import { opensWindow, welcomeHandlers } from './app/welcome.ts';
import { MainWindow } from './app/window.ts';
import { EngineHost, SettingsFile } from './engine/index.ts';
import { dataFolder } from './system/data-folder.ts';
import { logCrash } from './system/log.ts';
import { thisMachine } from './system/machine.ts';

function start(): void {
  lockDownSession();
  const machine = thisMachine();
  process.on('uncaughtExceptionMonitor', (error) => logCrash(machine, 'the app', error));
  const settings = new SettingsFile(dataFolder(machine));
  setLocale(displayContext().locale);
  const host = new EngineHost({ onEvent, retryWhenRefused: true, isApp: true });
  const window = new MainWindow();
  const run = (command: Command): void => commands.run(command);
  const findServices = serviceFinder(machine);
  const smallWindow = new SmallWindow(run);
  const onChange = (): void => window.onEngineEvent({ event: 'changed' });
  const notifications = new Notifications({ run, smallWindow, findServices, onChange });
  const commands = new Commands({ call: host.call, window, notifications, onUndoOffer: draw });
  const overview = new Overview(host.call, draw);
  const drawTray = createTray(run);
  let isScanning = true;

  function draw(): void {
    if (nativeTheme.themeSource !== settings.current.theme) nativeTheme.themeSource = settings.current.theme;
    drawTray(trayPicture(overview.current, commands.undoOffer));
  }

  function onEvent(event: EngineEvent): void {
    if (event.event === 'ready') isScanning = false;
    overview.onEngineEvent(event);
    window.onEngineEvent(event);
    if (event.event === 'incident' && !isHushed(event, settings.current, Date.now())) notifications.onIncident(event);
  }

  serveWindows(window, smallWindow, host, {
    ...appHandlers(host.call, window),
    ...welcomeHandlers({
      machine,
      call: host.call,
      settings,
      notifications,
      smallWindow,
      isScanning: () => isScanning,
    }),
  });
  powerMonitor.on('suspend', () => host.power('suspend'));
  powerMonitor.on('resume', () => host.power('resume'));
  powerMonitor.on('shutdown', () => host.power('shutdown'));
  app.on('second-instance', (_event, argv) => {
    if (!argv.includes(AT_LOGIN)) window.show();
  });
  app.on('activate', () => window.show());
  finishBeforeQuitting(() => {
    notifications.closeAll();
    return host.stop();
  });

  draw();
  void opensWindow(machine, findServices).then((opens) => opens && window.show());
}

if (claimInstance(dataFolder(thisMachine()))) {
  stayOffline();
  void app.whenReady().then(start);
}
