/** The engine that keeps watching: its timers, and the stream of events. */

import type { EngineEvent, EngineMethodName, Handlers } from '../../src-shared/api/methods.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { hasTaskCopies } from '../../src-shared/domain/stores.ts';
import { setAsideIfDamaged } from '../history/set-aside.ts';
import type { VersionRecord } from '../history/versions.ts';
import { finishInterrupted } from '../repair/writing/apply.ts';
import { dataFolder } from '../system/data-folder.ts';
import type { Machine } from '../system/machine.ts';
import { Refusal } from '../system/refusal.ts';
import { refreshPlugin } from './connection/connection.ts';
import { Engine, locksOf } from './engine.ts';
import type { Locks } from './engine.ts';
import { handlersOf } from './handlers.ts';
import type { PowerEvent } from './host.ts';
import { Importer } from './import/importer.ts';
import { DesktopChecks } from './live/desktop-checks.ts';
import { Guard } from './live/guard.ts';
import { Judging } from './live/judging.ts';
import { OutsideChanges } from './live/outside-changes.ts';
import { lookWhenPauseEnds } from './live/pause-end.ts';
import { Upkeep } from './live/upkeep.ts';
import { WatchedTime } from './live/watched-time.ts';
import { writingMode } from './mode.ts';
import { Intake } from './storing/intake.ts';
import type { StartWatch } from './storing/intake.ts';
import { Timers } from './timers.ts';

/** For what no event tells of: a sleep, a clock that was set, a new folder of Claude's. */
const GLANCE_MS = 15_000;
/** A change of which nothing tells is to be found within 10 minutes. */
const RECONSIDER_MS = 9 * 60_000;
/** Only while the disk takes no writes. */
const RETRY_MS = 500;
const HEARTBEAT_MS = 60_000;
const CHANGED_PAUSE_MS = 100;
const ATTRIBUTE_AGAIN_MS = 1500;
/** Transcripts grow all the time. They are read at once only around a new version, whose author they may name. */
const TRANSCRIPT_PAUSE_MS = 2000;
const JUST_STORED_MS = 10_000;

export class LiveEngine {
  readonly api: Handlers<EngineMethodName>;
  readonly #engine: Engine;
  readonly #locks: Locks;
  readonly #intake: Intake;
  readonly #emit: (event: EngineEvent) => void;
  readonly #timers = new Timers((error) => this.#onFault(error));
  readonly #guard: Guard;
  readonly #importer: Importer;
  readonly #upkeep: Upkeep;
  readonly #desktop: DesktopChecks;
  readonly #watchedTime: WatchedTime;
  readonly #judging: Judging;
  readonly #outside: OutsideChanges;
  #toldRevision: number;
  #followed: readonly unknown[] = [];
  #isShuttingDown = false;
  #storedAt = -Infinity;
  #degraded: string | null = null;
  #state: 'starting' | 'watching' | 'stopped' = 'starting';

  /** Calls `onOpen` as soon as questions can be answered, and resolves when the first scan is stored. */
  static start(
    machine: Machine,
    startWatch: StartWatch,
    emit: (event: EngineEvent) => void,
    onOpen: (live: LiveEngine) => void = () => undefined,
  ): Promise<LiveEngine> {
    const locks = locksOf(machine);
    return locks.work.during(async () => {
      if (!locks.watch.tryTake()) {
        throw new Refusal(
          `Another Stillkept is already watching, with its history in ${dataFolder(machine)}. Quit it first.`,
        );
      }
      try {
        const setAside = setAsideIfDamaged(dataFolder(machine), machine.now(), { closely: true });
        const engine = new Engine(machine);
        engine.tryStoring(() => engine.reportProblems(setAside));
        const live = new LiveEngine(engine, locks, startWatch, emit);
        onOpen(live);
        await live.#begin();
        return live;
      } catch (error) {
        locks.watch.release();
        throw error;
      }
    });
  }

  private constructor(engine: Engine, locks: Locks, startWatch: StartWatch, emit: (event: EngineEvent) => void) {
    this.#engine = engine;
    this.#locks = locks;
    this.#emit = emit;
    this.#watchedTime = new WatchedTime(engine.history, engine.machine.now());
    this.#saveWatchedTime();
    this.#toldRevision = engine.history.incidents.revision;
    engine.tryStoring(() => finishInterrupted(engine));
    this.#intake = new Intake(
      engine,
      startWatch,
      (versions) => this.#onStored(versions),
      (canWait) => this.#onClues(canWait),
    );
    this.#judging = new Judging(engine, this.#intake, this.#timers, {
      onJudged: (incidents) => this.#announce(incidents),
      onFault: (error) => this.#onFault(error),
    });
    this.#outside = new OutsideChanges(engine, locks.work, this.#timers, {
      isWatching: () => this.#state === 'watching',
      onPluginUsed: () => {
        this.#analyse();
        this.#changed();
      },
      onHistoryChanged: () => {
        this.#followImports();
        this.#changed();
      },
      onRepairFinished: () => this.#changed(),
      afterLook: () => {
        this.#intake.dropForgotten();
        this.publish();
      },
    });
    const mode = writingMode(engine, {
      watching: true,
      exclusively: (work) => locks.work.during(work).finally(() => this.#outside.lookSoon()),
      storeResult: async ({ paths }) => {
        await this.#intake.watch.look(paths);
        if (paths.length === 0) await this.#intake.follow();
        if (this.#state === 'watching') await this.#intake.analyse();
      },
    });
    this.#guard = new Guard(engine, {
      isStopped: () => this.#state === 'stopped',
      operate: (plan) => mode.operate(plan),
      onConcluded: () => this.publish(),
    });
    this.#upkeep = new Upkeep(engine, this.#timers, {
      isJudging: () => this.#judging.isBusy,
      scanned: () => this.#intake.follow().then(() => this.#state === 'watching'),
      onChange: () => this.#announce([]),
    });
    this.#desktop = new DesktopChecks(engine, this.#timers, {
      isStopped: () => this.#state === 'stopped',
      beforeCheck: () => this.#noticeMissedTime(),
      afterCheck: () => this.#publishIncidents(),
      onState: (state) => {
        this.#emit({ event: 'desktop', state });
        this.#changed();
      },
      onFault: (error) => this.#onFault(error),
    });
    engine.backups.onChange = () => {
      this.#publishIncidents();
      this.#changed();
    };
    this.#importer = new Importer(engine, {
      watching: true,
      onChange: () => {
        this.#upkeep.indexSoon();
        this.#changed();
      },
    });
    this.api = handlersOf(engine, mode, this.#upkeep.backfill, this.#importer);
  }

  power(event: PowerEvent): void {
    this.#isShuttingDown = event === 'shutdown';
    this.#engine.desktopMonitor.rest(event !== 'resume');
    if (event === 'resume') this.#inBackground(this.#intake.scan());
  }

  /** Tells listeners of incidents that have changed, here or in another process. */
  publish(): void {
    if (this.#state === 'watching') this.#followSettings();
    this.#storeAgainSoon();
    this.#publishIncidents();
  }

  #publishIncidents(): void {
    const { incidents } = this.#engine.history;
    const revision = incidents.revision;
    if (revision === this.#toldRevision) return;
    for (const incident of incidents.changedSince(this.#toldRevision)) this.#emit({ event: 'incident', ...incident });
    this.#toldRevision = revision;
    this.#changed();
  }

  async stop(): Promise<void> {
    if (this.#state === 'stopped') return;
    this.#state = 'stopped';
    this.#timers.stop();
    this.#outside.stop();
    this.#importer.stop();
    await Promise.all([
      this.#intake.stop(),
      this.#upkeep.backfill.stop(),
      this.#engine.backups.stop(),
      this.#judging.round,
    ]);
    const { history, machine } = this.#engine;
    this.#watchedTime.extendTo(machine.now());
    this.#saveWatchedTime();
    history.close();
    this.#locks.watch.release();
  }

  async #begin(): Promise<void> {
    refreshPlugin(this.#engine);
    await this.#intake.scan();
    this.#state = 'watching';
    this.#watchedTime.extendTo(this.#engine.machine.now());
    await this.#desktop.checkIfQuick();
    this.#emit({ event: 'ready', files: this.#engine.history.files.countPresent() });
    this.#engine.tryStoring(() => this.#guard.resume());
    this.#judging.judgeUrgent();
    this.#analyse();
    this.#judging.judgeDue();
    this.#upkeep.indexSoon();
    this.#outside.listen();
    this.#desktop.checkIn(0);
    this.#upkeep.keepBackedUp();
    this.#timers.every('glance', GLANCE_MS, () => this.#glance());
    this.#timers.every('reconsider', RECONSIDER_MS, () => {
      this.#upkeep.thinSoon();
      return this.#intake.reconsider();
    });
    this.#timers.every('heartbeat', HEARTBEAT_MS, () => {
      this.#engine.history.docs.clear();
      // For the plugin's records of which no event told, and those that have waited long enough.
      this.#analyse();
      this.#noticeMissedTime();
      this.#saveWatchedTime();
    });
  }

  #glance(): Promise<void> {
    this.#noticeMissedTime();
    this.#outside.look();
    this.#engine.locations.glance();
    return this.#followPlaces();
  }

  /** A project that an import waits for may be among them. */
  async #followPlaces(): Promise<void> {
    await this.#intake.follow();
    await this.#importer.followArrivals();
  }

  /** A command may have imported versions, and matched projects. */
  #followImports(): void {
    this.#upkeep.indexSoon();
    this.#engine.tryStoring(() => {
      if (this.#importer.learnMatchedFolders()) this.#inBackground(this.#intake.follow());
    });
  }

  #noticeMissedTime(): void {
    if (!this.#watchedTime.tick(this.#engine.machine.now())) return;
    this.#saveWatchedTime();
    // A slow logoff can stall this process, and is no waking.
    if (!this.#isShuttingDown) this.#engine.desktopMonitor.rest(false);
    this.#inBackground(this.#intake.scan());
    this.#outside.lookSoon();
  }

  /** Whoever changed them, and also when a pause runs out. */
  #followSettings(): void {
    const { locations, settings, pausedUntil } = this.#engine;
    this.#upkeep.backfillIfDue();
    lookWhenPauseEnds(this.#engine, this.#timers, { within: 2 * GLANCE_MS, look: () => this.#outside.look() });
    const latest = [settings.current, settings.problems[0]?.message, pausedUntil];
    if (latest.every((each, i) => each === this.#followed[i])) return;
    this.#followed = latest;
    if (locations.choose(settings.current)) {
      refreshPlugin(this.#engine);
      this.#inBackground(this.#intake.scan().then(() => this.#changed()));
    }
    this.#changed();
  }

  #onFault(error: unknown): void {
    this.#engine.noteStorageFault(error);
    this.#changed();
  }

  #storeAgainSoon(): void {
    if (this.#engine.storageFault) this.#timers.after('store', RETRY_MS, () => this.#storeAgain());
  }

  #storeAgain(): void {
    if (this.#state !== 'watching' || !this.#saveWatchedTime() || !this.#intake.storeBacklog())
      return this.#storeAgainSoon();
    this.#engine.storageFault = null;
    this.#upkeep.indexSoon();
    this.#changed();
    this.#outside.finishForCommand();
    this.#judging.judgeUrgent();
    this.#analyse();
    this.#judging.judgeDue();
  }

  #saveWatchedTime(): boolean {
    return this.#engine.tryStoring(() => this.#watchedTime.save());
  }

  #inBackground(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.#onFault(error));
  }

  #learnSlowly(): void {
    if (!this.#engine.locations.learnSlowly()) return;
    this.#inBackground(this.#intake.follow());
    this.#timers.after('learn', 20, () => this.#learnSlowly());
  }

  #onClues(canWait: boolean): void {
    if (!canWait || performance.now() - this.#storedAt < JUST_STORED_MS) this.#analyse();
    else this.#timers.after('clues', TRANSCRIPT_PAUSE_MS, () => this.#analyse());
  }

  #onStored(versions: readonly VersionRecord[]): void {
    if (versions.length > 0) this.#storedAt = performance.now();
    for (const { id, path, sha256 } of versions) this.#emit({ event: 'version', id, path, sha256 });
    this.#changed();
    // Verdicts wait for the first scan to end: a session's copy that explains a change may be the last file read.
    if (this.#state !== 'watching') return;
    this.#noticeMissedTime();
    const { layout } = this.#engine.locations;
    if (versions.some(({ path }) => hasTaskCopies(layout.placeOf(path)))) this.#judging.judgeUrgent();
    this.#analyse();
    this.#judging.judgeDue();
    this.#timers.after('attribute', ATTRIBUTE_AGAIN_MS, () => this.#intake.attributeAgain() && this.#changed());
    this.#upkeep.indexSoon();
  }

  #analyse(): void {
    if (this.#state !== 'watching') return;
    const analysed = this.#intake.analyse().then(async (hasNews) => {
      if (this.#state !== 'watching') return;
      this.publish();
      if (!this.#timers.has('learn')) this.#learnSlowly();
      await (hasNews ? this.#followPlaces() : this.#intake.follow());
      if (hasNews) this.#changed();
    });
    this.#inBackground(analysed);
  }

  #announce(incidents: Iterable<Id>): void {
    if (this.#state === 'stopped') return;
    for (const incident of incidents) this.#guard.consider(incident);
    this.publish();
    this.#changed();
  }

  #changed(): void {
    this.#timers.after('changed', CHANGED_PAUSE_MS, () => {
      const cause = this.#engine.degraded;
      if (cause !== this.#degraded) this.#emit({ event: 'degraded', cause });
      this.#degraded = cause;
      this.#emit({ event: 'changed' });
      if (this.#state !== 'watching') return;
      this.#storeAgainSoon();
      this.#upkeep.thinSoon();
      // This may have been the first sign of Cowork.
      this.#desktop.checkIn(RETRY_MS);
    });
  }
}
