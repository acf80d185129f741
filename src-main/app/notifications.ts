import { Notification } from 'electron';
import type { Id, Incident } from '../../src-shared/model.ts';
import { describeIncident } from '../../src-shared/wording.ts';
import { incidentButton, showIncident } from './command.ts';
import type { Button, Command } from './command.ts';
import { APP_ICON } from './paths.ts';
import { notificationText } from './plain-text.ts';

interface Message {
  readonly title: string;
  readonly body: string;
  readonly onClick: Command;
  /** Shown on macOS and Windows; Linux has the click alone. */
  readonly button: Button | null;
}

export class Notifications {
  readonly #run: (command: Command) => void;
  readonly #announced = new Set<Id>();
  /** A notification that nothing refers to is collected, and its click is lost. */
  readonly #alerts = new Map<Id, Notification>();
  #confirmation: Notification | undefined;

  constructor(run: (command: Command) => void) {
    this.#run = run;
  }

  /** Speaks once for an incident, however often it changes, and takes it back when the incident is over. */
  onIncident(incident: Incident): void {
    const { id } = incident;
    if (incident.state !== 'open') {
      this.#alerts.get(id)?.close();
      this.#alerts.delete(id);
    } else if (incident.level === 'alert' && !this.#announced.has(id)) {
      const { title, summary } = describeIncident(incident);
      const message = { title, body: summary, onClick: showIncident(id), button: incidentButton(incident) };
      this.#announced.add(id);
      this.#alerts.set(id, this.#show(message, { silent: false }));
    }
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
