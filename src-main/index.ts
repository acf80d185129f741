import { app, BaseWindow, nativeTheme, powerMonitor, shell } from 'electron';
import type { EngineEvent } from '../src-shared/api/methods.ts';
import type { Incident } from '../src-shared/domain/model.ts';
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
import { trayIcon } from './app/paths.ts';
import { followPower } from './app/power.ts';
import { serviceFinder } from './app/services.ts';
import { SmallWindow } from './app/small-window.ts';
import { trayPicture } from './app/tray-picture.ts';
import { createTray } from './app/tray.ts';
import { weeklyReminder } from './app/weekly-reminder.ts';
import { opensWindow, welcomeHandlers } from './app/welcome.ts';
import { MainWindow } from './app/window.ts';
import { identifyToWindows } from './app/windows-identity.ts';
import { EngineHost, SettingsFile } from './engine/index.ts';
import { dataFolder } from './system/data-folder.ts';
import { logCrash } from './system/log.ts';
import { thisMachine } from './system/machine.ts';

/** Electron closes a window that is garbage-collected. */
let hiddenWindow: BaseWindow | undefined;

function createHiddenWindow(): BaseWindow {
  hiddenWindow ??= new BaseWindow({ show: false, skipTaskbar: true, focusable: false });
  return hiddenWindow;
}

function start(): void {
  lockDownSession();
  const machine = thisMachine();
  process.on('uncaughtExceptionMonitor', (error) => logCrash(machine, 'the app', error));
  if (machine.platform === 'win32')
    identifyToWindows({ app, shell, executable: process.execPath, icon: trayIcon('watching') });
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
  const remindIfDue = weeklyReminder(host.call, settings, notifications);
  let isScanning = true;

  function draw(): void {
    if (nativeTheme.themeSource !== settings.current.theme) nativeTheme.themeSource = settings.current.theme;
    drawTray(trayPicture(overview.current, commands.undoOffer));
  }

  function onEvent(event: EngineEvent): void {
    if (event.event === 'ready') {
      isScanning = false;
      remindIfDue();
    }
    overview.onEngineEvent(event);
    window.onEngineEvent(event);
    if (event.event === 'incident' && !isHushed(event, settings.current, Date.now())) announce(event);
  }

  function announce(incident: Incident): void {
    const news = notifications.onIncident(incident);
    // An alert about the Claude app has no diff to prepare, and a prepared window would lead past the welcome.
    if (news === 'alert' && incident.files.length > 0 && settings.current.firstRunDone) window.prepare(incident.id);
    else if (news === 'withdraw' || news === 'healed') window.release(incident.id);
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
  followPower({ platform: machine.platform, powerMonitor, createHiddenWindow }, (event) => host.power(event));
  app.on('second-instance', (_event, argv) => {
    if (!argv.includes(AT_LOGIN)) window.show();
  });
  app.on('activate', () => window.show());
  finishBeforeQuitting(() => {
    notifications.closeAll();
    return host.stop();
  });

  draw();
  // Only the packaged app starts without a Dock icon.
  void opensWindow(machine, findServices).then((opens) => (opens ? window.show() : app.dock?.hide()));
}

if (claimInstance(dataFolder(thisMachine()))) {
  stayOffline();
  void app.whenReady().then(start);
}
