/** Which incidents count as alerts. The engine, the tray and the window all count with these. */
import { describeIncident } from '../wording/incidents.ts';
import type { Id, Incident } from './model.ts';

export const RECOVER_ALL = 'Bring everything back';

/** A loss that the guard is putting back needs nothing from the user. */
export function needsAttention({ state, level, details }: Incident): boolean {
  return state === 'open' && level === 'alert' && details.guard !== 'healing';
}

/** The open alerts that lost text, and can be recovered. */
export function recoverableAlerts(incidents: readonly Incident[]): Id[] {
  return incidents
    .filter((incident) => needsAttention(incident) && incident.kind !== 'index-overflow')
    .filter((incident) => describeIncident(incident).action?.type === 'repair')
    .map(({ id }) => id);
}
