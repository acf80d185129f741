/** Shows alerts where there are no notifications or no tray. It never takes the focus, and exists only while needed. */
import path from 'node:path';
import { BrowserWindow, nativeTheme, screen } from 'electron';
import type { WebFrameMain } from 'electron';
import { SMALL_WINDOW_HASH } from '../../src-shared/api/first-run.ts';
import type { SmallAlert, SmallAlertChoice } from '../../src-shared/api/first-run.ts';
import type { WindowEvent } from '../../src-shared/api/methods.ts';
import { plainLine } from '../../src-shared/wording/phrases.ts';
import type { Message } from './announcements.ts';
import { CHANNEL } from './channel.ts';
import type { Command } from './command.ts';
import { PAGE_FOLDER, PRELOAD_SCRIPT } from './paths.ts';

const WIDTH = 400;
const HEIGHT = 156;
const MARGIN = 16;

export class SmallWindow {
  readonly #run: (command: Command) => void;
  readonly #messages = new Map<string, Message & { readonly isAlert: boolean }>();
  #window: BrowserWindow | null = null;

  constructor(run: (command: Command) => void) {
    this.#run = run;
  }

  /** Newest first. */
  get alerts(): SmallAlert[] {
    return Array.from(this.#messages, ([key, { title, body, button, isAlert }]) => ({
      key,
      isAlert,
      title: plainLine(title),
      body: plainLine(body),
      button: button?.label ?? null,
    })).toReversed();
  }

  add(key: string, message: Message, isAlert: boolean): void {
    this.#messages.set(key, { ...message, isAlert });
    this.#draw();
  }

  remove(key: string): void {
    if (this.#messages.delete(key)) this.#draw();
  }

  answer(key: string, choice: SmallAlertChoice): void {
    const message = this.#messages.get(key);
    if (!message) return;
    if (choice === 'open') this.#run(message.onClick);
    if (choice === 'button' && message.button) this.#run(message.button.command);
    if (choice === 'close' || !message.isAlert) this.remove(key);
  }

  owns(frame: WebFrameMain | null): boolean {
    return frame !== null && frame === this.#window?.webContents.mainFrame;
  }

  #draw(): void {
    const window = this.#window;
    if (this.#messages.size === 0) {
      this.#window = null;
      window?.close();
    } else if (window) window.webContents.send(CHANNEL, { event: 'changed' } satisfies WindowEvent);
    else this.#window = this.#create();
  }

  #create(): BrowserWindow {
    const isMac = process.platform === 'darwin';
    const area = screen.getPrimaryDisplay().workArea;
    const window = new BrowserWindow({
      title: 'Stillkept alert',
      x: area.x + area.width - WIDTH - MARGIN,
      y: isMac ? area.y + MARGIN : area.y + area.height - HEIGHT - MARGIN,
      width: WIDTH,
      height: HEIGHT,
      show: false,
      frame: false,
      resizable: false,
      focusable: false,
      alwaysOnTop: true,
      skipTaskbar: true,
      acceptFirstMouse: true,
      // A panel floats over full-screen apps, and a click on it does not bring Stillkept to the front.
      ...(isMac && { type: 'panel' }),
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#26272d' : '#ffffff',
      webPreferences: { preload: PRELOAD_SCRIPT, sandbox: true, contextIsolation: true, spellcheck: false },
    });
    const forget = (): void => {
      if (this.#window === window) this.#window = null;
    };
    window.once('ready-to-show', () => window.showInactive());
    window.once('close', forget);
    window.once('closed', forget);
    window.webContents.once('render-process-gone', () => window.destroy());
    window.loadFile(path.join(PAGE_FOLDER, 'index.html'), { hash: SMALL_WINDOW_HASH }).catch((error: unknown) => {
      if (this.#window === window) console.error(error);
    });
    return window;
  }
}
