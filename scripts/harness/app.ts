/** The real app, driven as a person would: through its window, its tray and its notifications. */
import path from 'node:path';
import { _electron } from 'playwright';
import type { ElectronApplication } from 'playwright';
import { appCommand, ensureRuntime } from '../../bin/runtime.js';
import { SMALL_WINDOW_HASH } from '../../src-shared/api/first-run.ts';
import { waitUntil } from './processes.ts';
import type { Env } from './processes.ts';
import type { Screen } from './screen.ts';

const SPY = path.join(import.meta.dirname, 'spy.cjs');

/** In the main process, from spy.cjs. */
declare const seen: {
  icon: string;
  menu: Electron.Menu | null;
  notifications: Set<Electron.Notification>;
  everShown: number;
  opened: string[];
  dialogs: string[];
};
declare const engine: { thread: { terminate(): Promise<number> }; isDown: boolean };

export class App {
  readonly electron: ElectronApplication;
  readonly #screen: Screen | null;

  constructor(electron: ElectronApplication, screen: Screen | null) {
    this.electron = electron;
    this.#screen = screen;
  }

  /** Resolves once the first scan is over. */
  static async launch(environment: Env, screen: Screen | null, switches: string[] = []) {
    const { args, env } = appCommand(environment);
    const executablePath = await ensureRuntime();
    const electron = await _electron.launch({ executablePath, args: ['-r', SPY, ...switches, ...args], env });
    const app = new App(electron, screen);
    await waitUntil('the app has started', async () => ![undefined, 'Starting…'].includes((await app.trayMenu())[0]));
    return app;
  }

  /** The open window, or the next one to open. */
  window() {
    return this.electron.firstWindow();
  }

  /** How many windows are on the screen. One that is prepared for an alert is not. */
  windowsShown() {
    return this.electron.evaluate(
      ({ BrowserWindow }) => BrowserWindow.getAllWindows().filter((window) => window.isVisible()).length,
    );
  }

  /** The small alert window, once it is open. */
  async smallWindow() {
    const find = () => this.electron.windows().find((page) => page.url().endsWith(SMALL_WINDOW_HASH));
    await waitUntil('the small window is open', async () => find() !== undefined);
    return find()!;
  }

  async closeWindow() {
    const closed = (await this.window()).waitForEvent('close');
    await this.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.close());
    await closed;
  }

  /** Named after the icon that is showing. */
  async trayState() {
    return path.parse(await this.electron.evaluate(() => seen.icon)).name.replace(/Template$/, '');
  }

  trayMenu() {
    return this.electron.evaluate(() => seen.menu?.items.map((item) => item.label).filter(Boolean) ?? []);
  }

  async chooseInTray(start: string) {
    await waitUntil(`the tray offers “${start}”`, () =>
      this.electron.evaluate((_electron, label) => {
        const items = seen.menu?.items.flatMap((each) => each.submenu?.items ?? each);
        const item = items?.find((each) => each.enabled && each.label.startsWith(label));
        // After this call has returned: the item may be Quit.
        if (item) setImmediate(() => item.click());
        return item !== undefined;
      }, start),
    );
  }

  /** Those that the app has shown and not taken back, oldest first. */
  notifications() {
    return this.electron.evaluate(() => [...seen.notifications].map(({ title, body }) => ({ title, body })));
  }

  notificationsEverShown() {
    return this.electron.evaluate(() => seen.everShown);
  }

  /** Through the daemon where there is one. */
  async clickNotification() {
    const screen = this.#screen;
    if (!screen) {
      await this.electron.evaluate(() => [...seen.notifications][0]?.emit('click'));
      return;
    }
    await waitUntil('the daemon shows a notification', async () => (await screen.notificationsShown()) > 0);
    await screen.clickNotification();
  }

  /** The links and files that the app asked the system to open. */
  opened() {
    return this.electron.evaluate(() => seen.opened);
  }

  /** The text of each error dialog. */
  dialogs() {
    return this.electron.evaluate(() => seen.dialogs);
  }

  /** Ends the engine's thread without warning, and each next one until `letEngineStart`. */
  async crashEngine() {
    await this.electron.evaluate(() => {
      engine.isDown = true;
      return engine.thread.terminate();
    });
  }

  async letEngineStart() {
    await this.electron.evaluate(() => (engine.isDown = false));
  }

  async screenshot(file: string, colorScheme: 'light' | 'dark' = 'light') {
    const window = await this.window();
    await window.emulateMedia({ colorScheme });
    await window.screenshot({ path: file, animations: 'disabled' });
  }

  quit() {
    return this.electron.close();
  }
}
