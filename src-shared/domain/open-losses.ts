/** Which losses are brought back together. */
import type { Repair } from '../api/repair.ts';
import { describeIncident } from '../wording/incidents.ts';
import { isStanding } from './model.ts';
import type { Incident } from './model.ts';
import { recoverableAlerts } from './open-alerts.ts';

export function isRecoverableLoss(incident: Incident): boolean {
  return !isStanding(incident.kind) && describeIncident(incident).action?.type === 'repair';
}

/** Notices are left out: what they tell of is often meant. */
export function openLosses(incidents: readonly Incident[]): Incident[] {
  const recoverable = new Set(recoverableAlerts(incidents));
  return incidents.filter(({ id }) => recoverable.has(id));
}

export function otherLossesInItsFiles(incident: Incident, incidents: readonly Incident[]): Incident[] {
  if (incident.state !== 'open' || !isRecoverableLoss(incident)) return [];
  const files = new Set(incident.files.map(({ file }) => file.id));
  return openLosses(incidents).filter(
    (other) => other.id !== incident.id && other.files.every(({ file }) => files.has(file.id)),
  );
}

export function recoverAll(incidents: readonly Incident[]): Repair {
  return { kind: 'recover-all', incidents: incidents.map(({ id }) => id) };
}
