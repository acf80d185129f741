/** The weekly notification of Review. It gives counts, and never text or names. */
import type { Caller, EngineMethodName } from '../../src-shared/api/methods.ts';
import { count, messageOf } from '../../src-shared/wording/phrases.ts';
import type { SettingsFile } from '../engine/index.ts';
import type { Notifications } from './notifications.ts';

const HOUR_MS = 3_600_000;

/** Looks every hour, and whenever the returned function is called. */
export function weeklyReminder(
  call: Caller<EngineMethodName>,
  settings: SettingsFile,
  notifications: Notifications,
): () => void {
  async function remind(): Promise<void> {
    const due = await call('claimWeeklyReview', {});
    if (!due) return;
    const where = due.projects > 1 ? ` in ${count(due.projects, 'project')}` : '';
    notifications.remind({
      title: `Claude learned ${count(due.lessons, 'thing')}${where}`,
      body: 'Open Review to keep, edit or drop each.',
      onClick: { type: 'show', to: { view: 'review' } },
      button: null,
    });
  }
  function remindIfDue(): void {
    if (!settings.current.weeklyReview) return;
    remind().catch((error: unknown) => console.error(`The weekly reminder failed: ${messageOf(error)}`));
  }
  setInterval(remindIfDue, HOUR_MS).unref();
  return remindIfDue;
}
