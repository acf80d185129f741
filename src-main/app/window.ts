import path from 'node:path';
import { app, BrowserWindow, Menu, nativeTheme } from 'electron';
import type { WebFrameMain } from 'electron';
import type { Destination, EngineEvent, WindowEvent } from '../../src-shared/api.ts';
import { CHANNEL } from './channel.ts';
import { APP_ICON, PAGE_FOLDER, PRELOAD_SCRIPT } from './paths.ts';

/** Its keys (copy, paste, zoom, close) work only while a menu holds them. Outside macOS the bar shows on Alt. */
function applicationMenu(): Menu {
  return Menu.buildFromTemplate([
    ...(process.platform === 'darwin' ? [{ role: 'appMenu' } as const] : []),
    { role: 'fileMenu' },
    { role: 'editMenu' },
    { label: 'View', submenu: [{ role: 'resetZoom' }, { role: 'zoomIn' }, { role: 'zoomOut' }] },
    { role: 'windowMenu' },
  ]);
}

/** The one window. It exists only while it is open, so a closed window costs no memory. */
export class MainWindow {
  #window: BrowserWindow | null = null;
  #listening = false;
  #heldDestination: Destination | null = null;
  #engineStopped: WindowEvent | null = null;

  constructor() {
    Menu.setApplicationMenu(applicationMenu());
  }

  show(destination?: Destination): void {
    if (destination) this.#heldDestination = destination;
    if (!this.#window) {
      this.#window = this.#create();
      return;
    }
    if (this.#window.isMinimized()) this.#window.restore();
    this.#window.show();
    this.#navigate();
  }

  onPageReady(): void {
    this.#listening = true;
    if (this.#engineStopped) this.#send(this.#engineStopped);
    this.#navigate();
  }

  onEngineEvent(event: EngineEvent): void {
    if (event.event === 'stopped') this.#engineStopped = event;
    else if (event.event === 'ready') this.#engineStopped = null;
    else if (event.event !== 'changed') return;
    this.#send(event);
  }

  owns(frame: WebFrameMain | null): boolean {
    return frame !== null && frame === this.#window?.webContents.mainFrame;
  }

  #navigate(): void {
    if (!this.#listening || !this.#heldDestination) return;
    this.#send({ event: 'navigate', to: this.#heldDestination });
    this.#heldDestination = null;
  }

  #send(event: WindowEvent): void {
    this.#window?.webContents.send(CHANNEL, event);
  }

  #create(): BrowserWindow {
    const window = new BrowserWindow({
      title: 'Stillkept',
      icon: APP_ICON,
      width: 1180,
      height: 760,
      minWidth: 900,
      minHeight: 600,
      show: false,
      autoHideMenuBar: true,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#1a1b1f' : '#ffffff',
      webPreferences: { preload: PRELOAD_SCRIPT, sandbox: true, contextIsolation: true, spellcheck: false },
    });
    window.once('ready-to-show', () => window.show());
    // The page goes before the window does, and nothing may be sent to it in between.
    window.once('close', () => this.#forget(window));
    window.once('closed', () => this.#forget(window));
    window.webContents.once('render-process-gone', () => window.destroy());
    // Loading is cut short if the window is closed meanwhile.
    window.loadFile(path.join(PAGE_FOLDER, 'index.html')).catch((error: unknown) => {
      if (this.#window === window) console.error(error);
    });
    void app.dock?.show();
    return window;
  }

  #forget(window: BrowserWindow): void {
    if (this.#window !== window) return;
    this.#window = null;
    this.#listening = false;
    this.#heldDestination = null;
  }
}
