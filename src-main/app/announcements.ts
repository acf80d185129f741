/** Which changes to an incident are worth a notification, and what it says, as plain data. */
import type { Id, Incident } from '../../src-shared/domain/model.ts';
import { needsAttention } from '../../src-shared/domain/open-alerts.ts';
import { currentPause } from '../../src-shared/domain/pause.ts';
import type { Settings } from '../../src-shared/domain/settings.ts';
import { describeIncident } from '../../src-shared/wording/incidents.ts';
import { incidentButton, showIncident } from './command.ts';
import type { Button, Command } from './command.ts';

export interface Message {
  readonly title: string;
  readonly body: string;
  readonly onClick: Command;
  /** Shown on macOS and Windows; Linux has the click alone. */
  readonly button: Button | null;
}

export type Announcement =
  | { readonly type: 'alert' | 'healed'; readonly message: Message }
  | { readonly type: 'withdraw' | 'nothing' };

/** The end of an incident always gets through, since it takes a notification back. */
export function isHushed({ state, kind }: Incident, settings: Settings, now: number): boolean {
  const isSilenced = settings.silencedAlerts.some((silenced) => silenced === kind);
  return state === 'open' && (isSilenced || currentPause(settings, now) !== null);
}

export class NewsDesk {
  readonly #told = new Map<Id, 'alert' | 'healing' | 'healed' | 'over'>();

  /** Notifies once for an incident, however often it changes, and withdraws the notification when it closes. */
  about(incident: Incident): Announcement {
    const { id, state, details } = incident;
    const told = this.#told.get(id);
    if (details.guard === 'healing') {
      // The text can be back, and the incident closed, a moment before the guard says that this was its work.
      this.#told.set(id, 'healing');
      return { type: 'withdraw' };
    }
    if (state === 'resolved' && details.guard === 'healed' && (told === 'healing' || told === 'healed')) {
      this.#told.set(id, 'healed');
      return told === 'healed' ? { type: 'nothing' } : { type: 'healed', message: healedMessage(incident) };
    }
    // Open again, with `details.guard` unchanged: the user undid the guard's repair and needs no notification.
    if (state !== 'open' || (told === 'healed' && details.guard === 'healed')) {
      if (told) this.#told.set(id, 'over');
      return { type: 'withdraw' };
    }
    if (!needsAttention(incident) || told === 'alert' || told === 'over') return { type: 'nothing' };
    this.#told.set(id, 'alert');
    const { title, summary } = describeIncident(incident);
    const message = { title, body: summary, onClick: showIncident(id), button: incidentButton(incident) };
    return { type: 'alert', message };
  }
}

function healedMessage(incident: Incident): Message {
  const { title, summary } = describeIncident({ ...incident, details: { ...incident.details, guard: undefined } });
  const operation = incident.details.repairedBy;
  return {
    title: 'The guard put it back',
    body: `${title}. ${summary}`.trim(),
    onClick: showIncident(incident.id),
    button: operation === undefined ? null : { label: 'Undo', command: { type: 'undo', operation } },
  };
}
