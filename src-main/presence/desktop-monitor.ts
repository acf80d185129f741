/** Decides when a desktop app that is closed, or has not started, is worth an alert. */
import path from 'node:path';
import type { DesktopState, IncidentDetails } from '../../src-shared/domain/model.ts';
import type { Settings } from '../../src-shared/domain/settings.ts';
import { DesktopLog } from '../claude/desktop-log.ts';
import type { KnownSessions } from '../claude/known-sessions.ts';
import { desktopLogs, desktopRoots } from '../claude/roots.ts';
import { readSchedule } from '../claude/schedule.ts';
import { iso } from '../history/database.ts';
import type { History } from '../history/history.ts';
import { statOrNull } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';
import { BridgeWatch } from './bridge.ts';
import { chosenExecutable } from './desktop-presence.ts';
import type { Presence } from './presence.ts';
import { listsByProgram } from './processes.ts';

const HOUR_MS = 3_600_000;
const UPDATE_GRACE_MS = 3 * 60_000;
const START_GRACE_MS = 5 * 60_000;
const RECENT_USE_MS = 14 * 24 * HOUR_MS;
/** A task is due if it would run before the user can be expected back: overnight, say. */
const DUE_WITHIN_MS = 16 * HOUR_MS;
const MORNING_HOUR = 5;
/** No system tells of the end of a process that is not one's own child, so the app is asked after. */
const CHECK_MS = 1500;
/** Once the app has been away for a while. */
const SLOW_CHECK_MS = 5000;
const LONG_AWAY_MS = 60_000;

export interface MonitorParts {
  readonly history: History;
  readonly machine: Machine;
  readonly sessions: KnownSessions;
  readonly presence: Pick<Presence, 'check'>;
  readonly settings: () => Settings;
  /** A clock that does not jump, so that setting the time neither raises an alert nor delays one. */
  readonly steadyNow: () => number;
}

export function usesCowork({ history, sessions }: Pick<MonitorParts, 'history' | 'sessions'>): boolean {
  return sessions.cowork.any || history.files.anyOfCowork();
}

export class DesktopMonitor {
  readonly #around: MonitorParts;
  readonly #usualLogs: readonly string[];
  readonly #usualRoots: readonly string[];
  readonly #logs = new Map<string, DesktopLog>();
  readonly #bridge: BridgeWatch;
  #state: DesktopState | null = null;
  /** What the app is being waited for after, and since when. */
  #waiting: { readonly after: 'closing' | 'waking'; readonly since: number } | null;
  #updatingAt = -Infinity;
  #resting = false;
  #isWanted = false;
  #seenAt: number;

  constructor(around: MonitorParts) {
    this.#around = around;
    this.#usualLogs = desktopLogs(around.machine);
    this.#usualRoots = desktopRoots(around.machine);
    this.#seenAt = around.steadyNow();
    this.#bridge = new BridgeWatch(around.history, around.sessions.cowork);
    this.#waiting = { after: 'waking', since: around.steadyNow() };
  }

  /** Apps close and connections drop at logout, shutdown and sleep, and that is no news. */
  rest(resting: boolean): void {
    this.#resting = resting;
    this.#waiting = resting ? null : { after: 'waking', since: this.#around.steadyNow() };
    this.#bridge.forgetOutage();
  }

  /** Null while there is nothing to follow. */
  get nextCheckInMs(): number | null {
    if (!this.#isWanted) return null;
    const { steadyNow, settings } = this.#around;
    const usual = steadyNow() - this.#seenAt < LONG_AWAY_MS ? CHECK_MS : SLOW_CHECK_MS;
    if (this.#waiting?.after !== 'closing') return usual;
    const graceLeft = this.#waiting.since + settings().desktopGraceSeconds * 1000 - steadyNow();
    return graceLeft > 0 ? Math.min(usual, Math.ceil(graceLeft)) : usual;
  }

  /** For whoever must not wait: the state is unknown where only another program could tell it. */
  async checkIfQuick(): Promise<DesktopState> {
    return listsByProgram(this.#around.machine.platform) ? 'unknown' : this.check();
  }

  async check(): Promise<DesktopState> {
    this.#isWanted ||= this.#hasReasonToLook();
    if (!this.#isWanted) {
      this.#waiting = null;
      return 'unknown';
    }
    const { history, presence, steadyNow, machine } = this.#around;
    const state = await presence.check({ thorough: this.#isOverdue(), sign: () => this.#signOfLife() });
    if (state === 'running') this.#seenAt = steadyNow();
    const now = machine.now();
    const events = this.#openLogs().flatMap((log) => log.readNew());
    this.#updatingAt = events.findLast((event) => event.type === 'updating')?.at ?? this.#updatingAt;
    const hasClosed = state === 'closed' && this.#state !== 'closed';
    if (hasClosed) this.#bridge.reset();
    if (!this.#resting) this.#bridge.take(hasClosed ? [] : events, now);

    if (state !== 'closed') this.#waiting = null;
    else if (this.#state === 'running' && !this.#resting) this.#waiting = { after: 'closing', since: steadyNow() };
    if (state === 'running' && this.#state !== 'running') {
      for (const { id } of this.#openAlerts()) history.incidents.close(id, 'resolved', now);
    }
    if (this.#waiting && this.#isOverdue()) {
      this.#alert(this.#waiting.after, now);
      this.#waiting = null;
    }
    return (this.#state = state);
  }

  /** Whoever names the executable has asked for it to be followed, which is granted where it starts no program. */
  #hasReasonToLook(): boolean {
    const { machine, settings } = this.#around;
    const isAskedFor = chosenExecutable(machine, settings()) !== null && !listsByProgram(machine.platform);
    return isAskedFor || usesCowork(this.#around) || this.#openAlerts().length > 0;
  }

  #signOfLife(): string {
    const places = [...this.#usualRoots, ...this.#around.settings().extraDesktopFolders, ...this.#logFiles()];
    return places
      .map((place) => statOrNull(place))
      .map((stats) => `${stats?.size} ${stats?.mtimeMs}`)
      .join();
  }

  #logFiles(): Set<string> {
    const extra = this.#around.settings().extraDesktopFolders.map((root) => path.join(root, 'logs', 'main.log'));
    return new Set([...this.#usualLogs, ...extra]);
  }

  #openLogs(): DesktopLog[] {
    return Array.from(this.#logFiles(), (file) => {
      const log = this.#logs.get(file) ?? new DesktopLog(file);
      this.#logs.set(file, log);
      return log;
    });
  }

  #openAlerts(): { id: number }[] {
    const { incidents } = this.#around.history;
    return [...incidents.openOfKind('desktop-closed'), ...incidents.openOfKind('desktop-not-started')];
  }

  #isOverdue(): boolean {
    if (!this.#waiting) return false;
    const { settings, steadyNow, machine } = this.#around;
    const isUpdating = Math.abs(machine.now() - this.#updatingAt) < UPDATE_GRACE_MS;
    if (this.#waiting.after === 'waking') return steadyNow() - this.#waiting.since >= START_GRACE_MS;
    return !isUpdating && steadyNow() - this.#waiting.since >= settings().desktopGraceSeconds * 1000;
  }

  #alert(after: 'closing' | 'waking', now: number): void {
    const { history, settings, sessions } = this.#around;
    const { desktopQuietFromHour, desktopOnlyIfTaskDue } = settings();
    const missedTasks = this.#missedTasks(now);
    if (!usesCowork(this.#around) || this.#openAlerts().length > 0) return;
    if (isQuiet(new Date(now).getHours(), desktopQuietFromHour) || (desktopOnlyIfTaskDue && missedTasks.length === 0))
      return;
    const alert = { level: 'alert', suspects: [], details: { missedTasks } } as const;
    if (after === 'closing') history.incidents.open({ ...alert, kind: 'desktop-closed', rule: 'desktop-gone' }, now);
    else if (
      now - sessions.cowork.lastActiveAt < RECENT_USE_MS &&
      now - history.incidents.lastOpenedAt('desktop-not-started') >= 24 * HOUR_MS
    ) {
      history.incidents.open({ ...alert, kind: 'desktop-not-started', rule: 'desktop-absent' }, now);
    }
  }

  #missedTasks(now: number): NonNullable<IncidentDetails['missedTasks']> {
    return [...this.#around.sessions.schedules.all.keys()]
      .flatMap((file) => readSchedule(file, now))
      .flatMap(({ name, nextRunAt }) =>
        nextRunAt !== null && nextRunAt - now <= DUE_WITHIN_MS ? { name, at: iso(nextRunAt) } : [],
      )
      .sort((a, b) => a.at.localeCompare(b.at));
  }
}

function isQuiet(hour: number, fromHour: number | null): boolean {
  const sinceMorning = (each: number): number => (each + 24 - MORNING_HOUR) % 24;
  return fromHour !== null && sinceMorning(hour) >= sinceMorning(fromHour);
}
