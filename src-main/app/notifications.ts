import { Notification } from 'electron';
import type { Incident } from '../../src-shared/domain/model.ts';
import { NewsDesk } from './announcements.ts';
import type { Announcement, Message } from './announcements.ts';
import type { Command } from './command.ts';
import { APP_ICON } from './paths.ts';
import { notificationText } from './plain-text.ts';
import type { Services } from './services.ts';
import type { SmallWindow } from './small-window.ts';

const REMINDER = 'reminder';
const CONFIRMATION = 'confirmation';
/** The small window does not fade as a notification does. */
const CONFIRMATION_MS = 15_000;

const TEST: Message = {
  title: 'This is how Stillkept gets your attention',
  body: 'It speaks up only when something needs you. Nothing is wrong now.',
  onClick: { type: 'show' },
  button: null,
};

interface Parts {
  readonly run: (command: Command) => void;
  readonly smallWindow: SmallWindow;
  readonly findServices: () => Promise<Services>;
  /** Notifications have begun to fail, or work again. */
  readonly onChange: () => void;
}

export class Notifications {
  readonly #parts: Parts;
  readonly #news = new NewsDesk();
  /** Kept here, because a notification that is garbage-collected no longer reports clicks. */
  readonly #shown = new Map<string, { readonly notification: Notification | null }>();
  #confirmationExpiry: NodeJS.Timeout | undefined;
  #lastFailed = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** What the desktop reports, corrected by whether the last notification was shown or failed. */
  async services(): Promise<Services> {
    const found = await this.#parts.findServices();
    return this.#lastFailed || !Notification.isSupported() ? { ...found, notifications: 'missing' } : found;
  }

  onIncident(incident: Incident): Announcement['type'] {
    const key = `incident-${incident.id}`;
    const news = this.#news.about(incident);
    if (news.type !== 'nothing') this.#withdraw(key);
    if ('message' in news) this.#show(key, news.message, { isAlert: news.type === 'alert' });
    return news.type;
  }

  /** Answers something that the user just did, in place of the previous answer. */
  confirm(message: Message, { silent = true } = {}): void {
    this.#withdraw(CONFIRMATION);
    this.#show(CONFIRMATION, message, { isAlert: false, silent });
    clearTimeout(this.#confirmationExpiry);
    this.#confirmationExpiry = setTimeout(() => this.#parts.smallWindow.remove(CONFIRMATION), CONFIRMATION_MS);
  }

  /** Takes the place of the last reminder. */
  remind(message: Message): void {
    this.#withdraw(REMINDER);
    this.#show(REMINDER, message, { isAlert: false });
  }

  test(): void {
    this.confirm(TEST, { silent: false });
  }

  /** A notification that outlived the app would do nothing when clicked. */
  closeAll(): void {
    for (const key of this.#shown.keys()) this.#withdraw(key);
  }

  #withdraw(key: string): void {
    this.#shown.get(key)?.notification?.close();
    this.#shown.delete(key);
    this.#parts.smallWindow.remove(key);
  }

  #show(key: string, message: Message, { isAlert, silent = !isAlert }: { isAlert: boolean; silent?: boolean }): void {
    const notification = Notification.isSupported() ? this.#create(message, silent) : null;
    const shown = { notification };
    this.#shown.set(key, shown);
    const fallBack = (): void => {
      if (this.#shown.get(key) === shown) this.#parts.smallWindow.add(key, message, isAlert);
    };
    if (!notification) return fallBack();
    notification.on('show', () => this.#noteOutcome({ failed: false }));
    notification.on('failed', (_event, cause) => {
      console.error(`A notification could not be shown: ${cause}`);
      this.#noteOutcome({ failed: true });
      fallBack();
    });
    notification.show();
    // A notification fades, and without a tray nothing would be left to show that an alert waits.
    void this.#parts.findServices().then(({ notifications, tray }) => {
      if (notifications === 'missing' || (isAlert && tray === 'missing')) fallBack();
    });
  }

  #noteOutcome({ failed }: { failed: boolean }): void {
    if (failed === this.#lastFailed) return;
    this.#lastFailed = failed;
    this.#parts.onChange();
  }

  #create({ title, body, onClick, button }: Message, silent: boolean): Notification {
    const notification = new Notification({
      title: notificationText(title),
      body: notificationText(body),
      silent,
      actions: button ? [{ type: 'button', text: button.label }] : [],
      // macOS adds the app's icon itself, and would show a second one.
      ...(process.platform !== 'darwin' && { icon: APP_ICON }),
    });
    notification.on('click', () => this.#parts.run(onClick));
    if (button) notification.on('action', () => this.#parts.run(button.command));
    return notification;
  }
}
