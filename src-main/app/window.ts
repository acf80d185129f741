import path from 'node:path';
import { app, BrowserWindow, nativeTheme, powerMonitor, screen } from 'electron';
import type { WebFrameMain } from 'electron';
import type { Destination, EngineEvent, DisplayContext, WindowEvent } from '../../src-shared/api/methods.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { CHANNEL } from './channel.ts';
import { displayContext } from './display-context.ts';
import { installMenu } from './menu.ts';
import { APP_ICON, PAGE_FOLDER, PRELOAD_SCRIPT } from './paths.ts';
import { fitOnScreen, readPlacement, savePlacement, SMALLEST } from './placement.ts';
import type { Placement } from './placement.ts';

/** How long a hidden window waits for a click on its alert. */
const PREPARED_MS = 5 * 60_000;

function placementFile(): string {
  return path.join(app.getPath('userData'), 'window.json');
}

function placementNow(): Placement {
  const saved = readPlacement(placementFile());
  const displays = screen.getAllDisplays().map(({ workArea }) => workArea);
  const bounds = fitOnScreen(saved?.bounds, displays, screen.getPrimaryDisplay().workArea);
  return { bounds, isMaximized: saved?.isMaximized ?? false };
}

/** The one window. It exists only while it is open or prepared for a new alert, so at rest it costs no memory. */
export class MainWindow {
  #window: BrowserWindow | null = null;
  /** Set while the window is hidden and nobody has asked for it. */
  #prepared: { readonly incident: Id; readonly expiry: NodeJS.Timeout } | null = null;
  #isPainted = false;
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
    if (this.#window && !this.#prepared) {
      if (this.#window.isMinimized()) this.#window.restore();
      this.#window.show();
    } else {
      this.#endPreparation();
      this.#open(this.#window ?? this.#create());
    }
    this.#navigate();
  }

  /** Loads an alert into a hidden window, so that a click on its notification shows it at once. */
  prepare(incident: Id): void {
    if (this.#window && !this.#prepared) return;
    this.#endPreparation();
    this.#prepared = { incident, expiry: setTimeout(() => this.release(incident), PREPARED_MS) };
    this.#heldDestination = { view: 'alerts', incident };
    if (this.#window) this.#navigate();
    else this.#create();
  }

  /** Lets go of a window that was prepared for this alert and never asked for. */
  release(incident: Id): void {
    const window = this.#window;
    if (!window || this.#prepared?.incident !== incident) return;
    this.#forget(window);
    window.destroy();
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

  #endPreparation(): void {
    clearTimeout(this.#prepared?.expiry);
    this.#prepared = null;
  }

  #open(window: BrowserWindow): void {
    const appear = (): void => {
      // The displays may have changed since the window was prepared.
      const { bounds, isMaximized } = placementNow();
      window.setBounds(bounds);
      if (isMaximized) window.maximize();
      window.show();
    };
    if (this.#isPainted) appear();
    else window.once('ready-to-show', appear);
    window.once('close', () =>
      savePlacement(placementFile(), { bounds: window.getNormalBounds(), isMaximized: window.isMaximized() }),
    );
    void app.dock?.show();
  }

  #create(): BrowserWindow {
    const window = new BrowserWindow({
      title: 'Stillkept',
      icon: APP_ICON,
      ...placementNow().bounds,
      minWidth: SMALLEST.width,
      minHeight: SMALLEST.height,
      show: false,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#1a1b1f' : '#ffffff',
      webPreferences: { preload: PRELOAD_SCRIPT, sandbox: true, contextIsolation: true, spellcheck: false },
    });
    this.#window = window;
    window.once('ready-to-show', () => (this.#isPainted = this.#window === window));
    // The page goes before the window does, and nothing may be sent to it in between.
    window.once('close', () => this.#forget(window));
    window.once('closed', () => this.#forget(window));
    window.webContents.once('render-process-gone', () => window.destroy());
    // Loading is cut short if the window is closed meanwhile.
    window.loadFile(path.join(PAGE_FOLDER, 'index.html')).catch((error: unknown) => {
      if (this.#window === window) console.error(error);
    });
    return window;
  }

  #forget(window: BrowserWindow): void {
    if (this.#window !== window) return;
    this.#window = null;
    this.#isPainted = false;
    this.#listening = false;
    this.#heldDestination = null;
    this.#endPreparation();
    app.dock?.hide();
  }
}
