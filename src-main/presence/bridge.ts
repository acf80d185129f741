/** Follows the desktop app's log for approvals that wait and for a bridge that stays down. */
import type { Id } from '../../src-shared/domain/model.ts';
import type { CoworkSessions } from '../claude/cowork-sessions.ts';
import type { LogEvent } from '../claude/desktop-log.ts';
import { iso } from '../history/database.ts';
import type { History } from '../history/history.ts';

const PATIENCE_MS = 60_000;
/** What the log said longer ago than this, before Stillkept read it, is over and done with. */
const STALE_MS = 3_600_000;

type Approval = Extract<LogEvent, { type: 'approval-asked' }>;

export class BridgeWatch {
  readonly #history: History;
  readonly #sessions: CoworkSessions;
  readonly #approvals = new Map<string, Approval>();
  #outage: { readonly since: number; incident: Id | null } | null = null;

  constructor(history: History, sessions: CoworkSessions) {
    this.#history = history;
    this.#sessions = sessions;
  }

  /** The app has closed: nothing that was waiting still is. */
  reset(): void {
    this.#approvals.clear();
    this.forgetOutage();
  }

  forgetOutage(): void {
    this.#outage = null;
  }

  take(events: readonly LogEvent[], now: number): void {
    for (const event of events) if (now - event.at < STALE_MS) this.#note({ ...event, at: Math.min(event.at, now) });
    this.#reviewApprovals(now);
    if (this.#outage && now - this.#outage.since >= PATIENCE_MS) this.#reportOutage(this.#outage);
  }

  #note(event: LogEvent): void {
    if (event.type === 'approval-asked') this.#approvals.set(event.id, event);
    else if (event.type === 'approval-ended') this.#approvals.delete(event.id);
    else if (event.type === 'bridge-down') this.#outage ??= { since: event.at, incident: null };
    else if (event.type === 'app-start') this.reset();
    else if (event.type === 'bridge-up' && this.#outage) {
      // The notice stays open: notes written meanwhile may need filing again.
      if (event.at - this.#outage.since >= PATIENCE_MS) {
        this.#history.incidents.annotate(this.#reportOutage(this.#outage), { until: iso(event.at) });
      }
      this.#outage = null;
    }
  }

  #reportOutage(outage: { readonly since: number; incident: Id | null }): Id {
    const { incidents } = this.#history;
    const heading = {
      kind: 'bridge-down',
      level: 'notice',
      rule: 'bridge-dropped',
      suspects: [],
      details: {},
    } as const;
    // After a restart the same stretch of the log is read again.
    return (outage.incident ??=
      incidents.openedAt('bridge-down', outage.since)[0]?.id ?? incidents.open(heading, outage.since));
  }

  #reviewApprovals(now: number): void {
    const { incidents } = this.#history;
    for (const { id, details } of incidents.openOfKind('approval-waiting')) {
      if (!this.#approvals.has(details.approval?.id ?? '')) incidents.close(id, 'resolved', now);
    }
    for (const { id, tool, session, at } of this.#approvals.values()) {
      if (
        now - at < PATIENCE_MS ||
        incidents.openedAt('approval-waiting', at).some(({ details }) => details.approval?.id === id)
      )
        continue;
      const suspects = [{ session, title: this.#sessions.titleOf(session), certainty: 'known' } as const];
      const details = { approval: { id, tool } };
      incidents.open({ kind: 'approval-waiting', level: 'alert', rule: 'approval-unanswered', suspects, details }, at);
    }
  }
}
