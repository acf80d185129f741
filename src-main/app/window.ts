import path from 'node:path';
import { app, BrowserWindow, nativeTheme, powerMonitor, screen } from 'electron';
import type { WebFrameMain } from 'electron';
import type { Destination, EngineEvent, DisplayContext, WindowEvent } from '../../src-shared/api/methods.ts';
import { CHANNEL } from './channel.ts';
import { displayContext } from './display-context.ts';
import { installMenu } from './menu.ts';
import { APP_ICON, PAGE_FOLDER, PRELOAD_SCRIPT } from './paths.ts';
import { fitOnScreen, readPlacement, savePlacement, SMALLEST } from './placement.ts';

function placementFile(): string {
  return path.join(app.getPath('userData'), 'window.json');
}

/** The one window. It exists only while it is open, so a closed window costs no memory. */
export class MainWindow {
  #window: BrowserWindow | null = null;
  #listening = false;
  #hasScanned = false;
  #heldDestination: Destination | null = null;
  #engineStopped: WindowEvent | null = null;

  constructor() {
    installMenu((destination) => this.show(destination));
    powerMonitor.on('resume', () => this.#navigate());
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

  onPageReady(): DisplayContext {
    this.#listening = true;
    if (this.#engineStopped) this.#send(this.#engineStopped);
    this.#navigate();
    return displayContext();
  }

  onEngineEvent(event: EngineEvent): void {
    if (event.event === 'stopped') this.#engineStopped = event;
    else if (event.event === 'ready') this.#engineStopped = null;
    else if (event.event !== 'changed') return;
    this.#send(event);
    // The first scan finds what was lost while Stillkept was off.
    if (event.event === 'ready' && !this.#hasScanned) {
      this.#hasScanned = true;
      this.#navigate();
    }
  }

  owns(frame: WebFrameMain | null): boolean {
    return frame !== null && frame === this.#window?.webContents.mainFrame;
  }

  #navigate(): void {
    if (!this.#listening) return;
    this.#send(this.#heldDestination ? { event: 'navigate', to: this.#heldDestination } : { event: 'returned' });
    this.#heldDestination = null;
  }

  #send(event: WindowEvent): void {
    this.#window?.webContents.send(CHANNEL, event);
  }

  #create(): BrowserWindow {
    const saved = readPlacement(placementFile());
    const displays = screen.getAllDisplays().map(({ workArea }) => workArea);
    const window = new BrowserWindow({
      title: 'Stillkept',
      icon: APP_ICON,
      ...fitOnScreen(saved?.bounds, displays, screen.getPrimaryDisplay().workArea),
      minWidth: SMALLEST.width,
      minHeight: SMALLEST.height,
      show: false,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#1a1b1f' : '#ffffff',
      webPreferences: { preload: PRELOAD_SCRIPT, sandbox: true, contextIsolation: true, spellcheck: false },
    });
    window.once('ready-to-show', () => {
      if (saved?.isMaximized) window.maximize();
      window.show();
    });
    window.once('close', () =>
      savePlacement(placementFile(), { bounds: window.getNormalBounds(), isMaximized: window.isMaximized() }),
    );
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
