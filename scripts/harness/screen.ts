/** A Linux desktop of our own: a screen, a session bus, a notification daemon and a tray. */
import { execFile, spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { promisify } from 'node:util';
import { isOnPath } from '../setup/run.js';
import { end, waitUntil } from './processes.ts';
import type { Env } from './processes.ts';

const PROGRAMS = ['Xvfb', 'dbus-daemon', 'dunst', 'dunstctl', 'trayer'];

export class Screen {
  /** What a program needs in its environment to appear here, and not on the user's own desktop. */
  readonly env: Env = { WAYLAND_DISPLAY: undefined, XDG_SESSION_TYPE: 'x11', XDG_CURRENT_DESKTOP: undefined };
  readonly #children: ChildProcess[] = [];

  static get isAvailable() {
    return process.platform === 'linux' && PROGRAMS.every(isOnPath);
  }

  /** Null where there is no such desktop to be had; the app then opens on the user's. */
  static async start({ size = '1440x900', notifications = true } = {}) {
    if (!Screen.isAvailable) return null;
    const screen = new Screen();
    try {
      await screen.#start(size);
      if (notifications) await screen.#startDaemon();
    } catch (error) {
      await screen.stop();
      throw error;
    }
    return screen;
  }

  async notificationsShown() {
    return Number(await this.#dunstctl('count', 'displayed'));
  }

  async clickNotification() {
    await this.#dunstctl('action', '0');
  }

  async clearNotifications() {
    await this.#dunstctl('close-all');
  }

  async stop() {
    for (const child of this.#children.toReversed()) await end(child);
  }

  async #start(size: string) {
    const display = await this.#firstLineOf('Xvfb', ['-displayfd', '1', '-screen', '0', `${size}x24`, '-noreset']);
    this.env.DISPLAY = `:${display}`;
    this.env.DBUS_SESSION_BUS_ADDRESS = await this.#firstLineOf('dbus-daemon', [
      `--config-file=${path.join(import.meta.dirname, 'session-bus.conf')}`,
      '--print-address',
    ]);
    this.#spawn('trayer', ['--edge', 'top', '--align', 'right', '--widthtype', 'request', '--height', '28']);
  }

  async #startDaemon() {
    this.#spawn('dunst', ['-config', path.join(import.meta.dirname, 'dunstrc')]);
    await waitUntil('dunst answers', () => this.notificationsShown().then(Number.isInteger, () => false));
  }

  #spawn(program: string, args: string[]) {
    const child = spawn(program, args, { env: { ...process.env, ...this.env }, stdio: ['ignore', 'pipe', 'ignore'] });
    this.#children.push(child);
    return child;
  }

  async #firstLineOf(program: string, args: string[]) {
    const [output] = await once(this.#spawn(program, args).stdout, 'data', { signal: AbortSignal.timeout(20_000) });
    return String(output).trim();
  }

  async #dunstctl(...args: string[]) {
    const { stdout } = await promisify(execFile)('dunstctl', args, { env: { ...process.env, ...this.env } });
    return stdout;
  }
}
