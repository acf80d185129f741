/** The parts that every way of running Stillkept shares, wired together. */

import fs from 'node:fs';
import path from 'node:path';
import { NOT_STORING } from '../../src-shared/api/views.ts';
import type { Outcome } from '../../src-shared/api/views.ts';
import type { Progress } from '../../src-shared/domain/backup.ts';
import type { DesktopState, Id, Problem } from '../../src-shared/domain/model.ts';
import { currentPause } from '../../src-shared/domain/pause.ts';
import type { Settings } from '../../src-shared/domain/settings.ts';
import { openKnownSessions } from '../claude/known-sessions.ts';
import type { KnownSessions } from '../claude/known-sessions.ts';
import { LocationTracker } from '../claude/location-tracker.ts';
import type { OpenMemo } from '../claude/memo.ts';
import { StorageFault } from '../history/faults.ts';
import { History } from '../history/history.ts';
import { Lock } from '../history/lock.ts';
import { VerdictScheduler } from '../incidents/verdict-scheduler.ts';
import { DesktopMonitor } from '../presence/desktop-monitor.ts';
import { desktopPresence } from '../presence/desktop-presence.ts';
import type { Plan } from '../repair/plan.ts';
import { operate } from '../repair/writing/apply.ts';
import { SettingsFile } from '../settings/settings-file.ts';
import { dataFolder } from '../system/data-folder.ts';
import { causeOf, codeOf, isWithin, realPathOf } from '../system/files.ts';
import { log } from '../system/log.ts';
import type { Machine } from '../system/machine.ts';
import { Refusal } from '../system/refusal.ts';
import type { Health } from '../watch/report-queue.ts';
import { Backups } from './backup/backups.ts';
import { WATCH_LOCK } from './data-folder-events.ts';

/** `work` is waited for, around whatever writes; `watch` is held by the one watcher, and tried only under `work`. */
export interface Locks {
  readonly work: Lock;
  readonly watch: Lock;
}

const STICKY = 0o1000;

function makePrivate(folder: string, home: string): void {
  const { mode } = fs.statSync(folder);
  // A folder that others rely on, such as /tmp or the home folder, keeps its mode. The files are private anyway.
  const isShared = (mode & STICKY) !== 0 || isWithin(folder, home);
  if (isShared || (mode & 0o077) === 0) return;
  try {
    fs.chmodSync(folder, 0o700);
  } catch (error) {
    // A history on a read-only disk can still be read.
    if (codeOf(error) !== 'EROFS') throw error;
  }
}

export function locksOf(machine: Machine, onWait?: () => void): Locks {
  const folder = dataFolder(machine);
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    makePrivate(folder, machine.home);
  } catch (error) {
    throw new Refusal(
      `Cannot keep history in ${folder}, because ${causeOf(error)}. Set STILLKEPT_HOME to another folder.`,
    );
  }
  return { work: new Lock(path.join(folder, 'work.lock'), onWait), watch: new Lock(path.join(folder, WATCH_LOCK)) };
}

/** What the process that scans has found. It is stored, so that commands beside a running app can tell it too. */
export interface Conditions {
  readonly health: Health;
  readonly desktop: DesktopState;
  /** Problems that happened once and that the user should still hear of. Stored histories have this name for them. */
  readonly mishaps: readonly (Problem & { readonly at: number })[];
}

const UNKNOWN: Conditions = { health: { problems: [], degraded: null }, desktop: 'unknown', mishaps: [] };
const PAST_PROBLEM_SHOWN_MS = 7 * 86_400_000;

export function conditionIn<Name extends keyof Conditions>({ memos }: History, name: Name): Conditions[Name] {
  return (memos.read('conditions', name) as Conditions[Name] | undefined) ?? UNKNOWN[name];
}

export class Engine {
  readonly machine: Machine;
  readonly settings: SettingsFile;
  readonly history: History;
  readonly locations: LocationTracker;
  readonly sessions: KnownSessions;
  readonly scheduler: VerdictScheduler;
  readonly desktopMonitor: DesktopMonitor;
  readonly backups: Backups;
  /** Set while this process imports. */
  importProgress: Progress | null = null;
  /** Why nothing can be stored just now. */
  storageFault: string | null = null;
  /** A damaged history that this very command has set aside. */
  setAside: readonly Problem[] = [];

  /** Unless it only reads, the caller holds the `work` lock. */
  constructor(machine: Machine, { readOnly = false } = {}) {
    this.machine = machine;
    this.settings = new SettingsFile(dataFolder(machine));
    const history = new History(dataFolder(machine), { readOnly });
    this.history = history;
    try {
      const openMemo: OpenMemo = (topic) => history.memos.open(topic);
      this.sessions = openKnownSessions(openMemo, machine.platform);
      this.locations = new LocationTracker(machine, openMemo, this.sessions, this.settings.current);
      this.scheduler = new VerdictScheduler(this, this.isMuted);
      this.backups = new Backups(this);
      const settings = (): Settings => this.settings.current;
      const presence = desktopPresence(machine, settings);
      this.desktopMonitor = new DesktopMonitor({
        history,
        machine,
        sessions: this.sessions,
        presence,
        settings,
        steadyNow: () => performance.now(),
      });
    } catch (error) {
      // Windows cannot set a damaged history aside while it is open.
      history.close();
      throw error;
    }
  }

  get pausedUntil(): string | null {
    return currentPause(this.settings.current, this.machine.now());
  }

  /** Every path that leads to a muted file is muted with it. */
  readonly isMuted = (file: Id): boolean =>
    this.settings.current.mutedFiles.some((each) => realPathOf(each) === this.history.files.get(file).realPath);

  /** The caller holds the `work` lock. */
  operate(plan: () => Plan, token?: string): Outcome {
    let kind = 'operation';
    const planned = (): Plan => {
      const made = plan();
      kind = made.kind;
      return made;
    };
    try {
      const outcome = operate(this, planned, token);
      log(this.machine, `${kind}: operation ${outcome.operation ?? 'none'}, files written: ${outcome.paths.length}`);
      return outcome;
    } catch (error) {
      log(this.machine, `${kind}: not carried out`);
      throw error;
    }
  }

  /** Why changes are kept late, as a clause that follows "because". */
  get degraded(): string | null {
    return this.storageFault ? NOT_STORING : this.condition('health').degraded;
  }

  /** For work that can be done again later. False if the disk stopped it. */
  tryStoring(work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      return this.noteStorageFault(error);
    }
  }

  /** Any other error is thrown on. */
  noteStorageFault(error: unknown): false {
    if (!(error instanceof StorageFault)) throw error;
    this.storageFault = error.message;
    return false;
  }

  condition<Name extends keyof Conditions>(name: Name): Conditions[Name] {
    return conditionIn(this.history, name);
  }

  setCondition<Name extends keyof Conditions>(name: Name, value: Conditions[Name]): void {
    if (JSON.stringify(this.condition(name)) !== JSON.stringify(value))
      this.history.memos.write('conditions', name, value);
  }

  get pastProblems(): Conditions['mishaps'] {
    return this.condition('mishaps').filter(({ at }) => this.machine.now() - at < PAST_PROBLEM_SHOWN_MS);
  }

  reportProblems(problems: readonly Problem[]): void {
    this.setCondition('mishaps', [
      ...this.pastProblems,
      ...problems.map((each) => ({ ...each, at: this.machine.now() })),
    ]);
  }
}
