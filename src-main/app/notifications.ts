import { Notification } from 'electron';
import type { Id, Incident } from '../../src-shared/model.ts';
import type { Command } from './command.ts';
import { NewsDesk } from './news.ts';
import type { Message } from './news.ts';
import { APP_ICON } from './paths.ts';
import { notificationText } from './plain-text.ts';

export class Notifications {
  readonly #run: (command: Command) => void;
  readonly #news = new NewsDesk();
  /** A notification that nothing refers to is collected, and its click is lost. */
  readonly #alerts = new Map<Id, Notification>();
  #confirmation: Notification | undefined;

  constructor(run: (command: Command) => void) {
    this.#run = run;
  }

  onIncident(incident: Incident): void {
    const { id } = incident;
    const news = this.#news.about(incident);
    if (news.type === 'nothing') return;
    this.#alerts.get(id)?.close();
    this.#alerts.delete(id);
    if ('message' in news) this.#alerts.set(id, this.#show(news.message, { silent: news.type === 'healed' }));
  }

  /** Answers something that the user just did, in place of the previous answer. */
  confirm(message: Message): void {
    this.#confirmation?.close();
    this.#confirmation = this.#show(message, { silent: true });
  }

  /** One that outlived the app would do nothing when clicked. */
  closeAll(): void {
    for (const notification of [...this.#alerts.values(), this.#confirmation]) notification?.close();
  }

  #show({ title, body, onClick, button }: Message, { silent }: { silent: boolean }): Notification {
    const notification = new Notification({
      title: notificationText(title),
      body: notificationText(body),
      silent,
      actions: button ? [{ type: 'button', text: button.label }] : [],
      // macOS adds the app's icon itself, and would show a second one.
      ...(process.platform !== 'darwin' && { icon: APP_ICON }),
    });
    notification.on('click', () => this.#run(onClick));
    if (button) notification.on('action', () => this.#run(button.command));
    notification.on('failed', (_event, cause) => console.error(`A notification could not be shown: ${cause}`));
    notification.show();
    return notification;
  }
}
