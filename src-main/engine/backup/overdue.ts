/** The notice that a week has passed without a backup. */
import { iso } from '../../history/database.ts';
import type { Incidents } from '../../history/incidents.ts';
import type { GoodBackup } from './record.ts';

const KIND = 'backup-overdue';

/** One for each backup that grew old, so a notice that was dismissed stays away. */
export function raiseOverdue(incidents: Incidents, { folder, savedAt }: GoodBackup, now: number): boolean {
  if (incidents.lastOpenedAt(KIND) > savedAt || incidents.openOfKind(KIND).length > 0) return false;
  const details = { backup: { folder, at: iso(savedAt) } };
  incidents.open({ kind: KIND, level: 'notice', rule: 'no-backup', suspects: [], details }, now);
  return true;
}

export function resolveOverdue(incidents: Incidents, now: number): boolean {
  const open = incidents.openOfKind(KIND);
  for (const { id } of open) incidents.close(id, 'resolved', now);
  return open.length > 0;
}
