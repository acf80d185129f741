import type { Destination } from '../../src-shared/api/methods.ts';
import type { Repair } from '../../src-shared/api/repair.ts';
import type { Id, Incident } from '../../src-shared/domain/model.ts';
import type { PauseSpan } from '../../src-shared/domain/pause.ts';
import { describeIncident } from '../../src-shared/wording/incidents.ts';

/** What a menu item or a notification does, as plain data. */
export type Command =
  | { readonly type: 'show'; readonly to?: Destination }
  | { readonly type: 'repair'; readonly incident: Id; readonly repair: Repair }
  | { readonly type: 'undo'; readonly operation: Id }
  | { readonly type: 'open-desktop' }
  | { readonly type: 'pause'; readonly span: PauseSpan | null }
  | { readonly type: 'quit' };

export interface Button {
  readonly label: string;
  readonly command: Command;
}

export const OPEN_DESKTOP: Button = { label: 'Open Claude', command: { type: 'open-desktop' } };

export function showIncident(incident: Id): Command {
  return { type: 'show', to: { view: 'alerts', incident } };
}

export function incidentButton(incident: Incident): Button | null {
  const { action } = describeIncident(incident);
  if (!action) return null;
  switch (action.type) {
    case 'repair':
      return { label: action.label, command: { type: 'repair', incident: incident.id, repair: action.repair } };
    case 'open-desktop':
      return { label: action.label, command: OPEN_DESKTOP.command };
  }
}
