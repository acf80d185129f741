import type { EngineEvent, EngineMethodName, Handlers } from '../../src-shared/api.ts';
import type { DesktopState, Id } from '../../src-shared/model.ts';
import type { Outcome } from '../../src-shared/views.ts';
import { dataFolder } from '../data-folder.ts';
import type { VersionRecord } from '../history/versions.ts';
import type { Machine } from '../machine.ts';
import { Refusal } from '../refusal.ts';
import { apply, finishInterrupted } from '../repair/apply.ts';
import { claimForGuard, planGuard } from '../repair/guard.ts';
import type { Plan } from '../repair/plan.ts';
/** The engine that keeps watching: its timers, and the stream of events. */
import { inSlices } from '../slices.ts';
import { Engine, locksOf } from './engine.ts';
import type { Locks } from './engine.ts';
import { handlersOf } from './handlers.ts';
import type { PowerEvent } from './host.ts';
import { Intake } from './intake.ts';
import type { StartWatch } from './intake.ts';

const TICK_MS = 500;
/** The contract promises 30 s, which includes the scan itself. */
const SCAN_EVERY_MS = 25_000;
const HEARTBEAT_MS = 60_000;
/** A tick that comes this late means that the computer slept, or that its clock jumped. */
const MISSED_MS = 30_000;
const CHANGED_PAUSE_MS = 100;
const [JUDGE_PAUSE_MS, JUDGE_SLICE_MS] = [30, 20];
const ATTRIBUTE_AGAIN_MS = 1500;
/** The search index is built in slices, a moment after the versions, so that it never delays an alert. */
const [INDEX_DELAY_MS, INDEX_SLICE_MS] = [3000, 30];

export class LiveEngine {
  readonly api: Handlers<EngineMethodName>;
  readonly #engine: Engine;
  readonly #locks: Locks;
  readonly #intake: Intake;
  readonly #emit: (event: EngineEvent) => void;
  readonly #timers = new Map<string, NodeJS.Timeout>();
  #sitting: Promise<void> | null = null;
  #run: Id;
  #tickedAt: number;
  #toldRevision: number;
  #outsideRevision = 0;
  #desktop: DesktopState | null = null;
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
        const live = new LiveEngine(new Engine(machine), locks, startWatch, emit);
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
    this.#tickedAt = engine.machine.now();
    this.#run = engine.history.runs.record(this.#tickedAt, this.#tickedAt);
    this.#toldRevision = engine.history.incidents.revision;
    engine.reportMishaps(finishInterrupted(engine));
    this.#intake = new Intake(engine, startWatch, (versions) => this.#onStored(versions));
    this.api = handlersOf(engine, { watching: true, operate: (plan, token) => this.#operate(plan, token) });
  }

  power(event: PowerEvent): void {
    this.#engine.lookout.rest(event !== 'resume');
    if (event === 'resume') void this.#intake.scan();
  }

  /** Tells listeners of incidents that have changed, here or in another process. */
  publish(): void {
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
    for (const timer of this.#timers.values()) clearTimeout(timer);
    await Promise.all([this.#intake.watch.stop(), this.#sitting]);
    const { history, machine } = this.#engine;
    history.runs.extend(this.#run, machine.now());
    history.close();
    this.#locks.watch.release();
  }

  async #begin(): Promise<void> {
    await this.#intake.scan();
    this.#state = 'watching';
    await this.#checkDesktop();
    this.#emit({ event: 'ready', files: this.#engine.history.files.countPresent() });
    for (const { id, details } of this.#engine.history.incidents.allOpen())
      if (details.guard === 'healing') this.#guard(id);
    this.#judge();
    this.#after('index', INDEX_DELAY_MS, () => this.#index());
    this.#every('tick', TICK_MS, () => this.#tick());
    this.#every('scan', SCAN_EVERY_MS, () => this.#intake.scan());
    this.#every('heartbeat', HEARTBEAT_MS, () => this.#engine.history.runs.extend(this.#run, this.#tickedAt));
  }

  /** Runs `work` once, unless it is already waiting to. */
  #after(name: string, delay: number, work: () => unknown): void {
    if (this.#state === 'stopped' || this.#timers.has(name)) return;
    const run = (): void => {
      this.#timers.delete(name);
      work();
    };
    this.#timers.set(name, setTimeout(run, delay));
  }

  #cancel(name: string): void {
    clearTimeout(this.#timers.get(name));
    this.#timers.delete(name);
  }

  #every(name: string, period: number, work: () => unknown): void {
    this.#after(name, period, async () => {
      await work();
      this.#every(name, period, work);
    });
  }

  async #tick(): Promise<void> {
    const { history, machine, lookout } = this.#engine;
    const now = machine.now();
    if (Math.abs(now - this.#tickedAt) > MISSED_MS) {
      history.runs.extend(this.#run, this.#tickedAt);
      this.#run = history.runs.record(now, now);
      lookout.rest(false);
      void this.#intake.scan();
    }
    this.#tickedAt = now;
    if (history.outsideRevision !== this.#outsideRevision) {
      this.#outsideRevision = history.outsideRevision;
      this.#changed();
    }
    this.#learnSlowly();
    await this.#checkDesktop();
    if (this.#state === 'watching') this.publish();
  }

  #learnSlowly(): void {
    if (!this.#engine.atlas.learnSlowly()) return;
    void this.#intake.follow();
    this.#after('learn', 20, () => this.#learnSlowly());
  }

  async #checkDesktop(): Promise<void> {
    const state = await this.#engine.lookout.check();
    if (state === this.#desktop || this.#state === 'stopped') return;
    this.#desktop = state;
    this.#engine.setCondition('desktop', state);
    this.#emit({ event: 'desktop', state });
    this.#changed();
  }

  #onStored(versions: readonly VersionRecord[]): void {
    for (const { id, path, sha256 } of versions) this.#emit({ event: 'version', id, path, sha256 });
    this.#changed();
    // Verdicts wait for the first scan to end: a session's copy that explains a change may be the last file read.
    if (this.#state !== 'watching') return;
    this.#judge();
    this.#after('attribute', ATTRIBUTE_AGAIN_MS, () => this.#intake.attributeAgain() && this.#changed());
    this.#after('index', INDEX_DELAY_MS, () => this.#index());
    void this.#intake.follow();
  }

  #judge(): void {
    this.#announce(this.#engine.desk.judgeUrgent());
    this.#sit();
  }

  /** In slices, so that the verdicts on a burst of changes never hold up storing the next one. */
  #sit(): void {
    this.#sitting ??= inSlices(this.#engine.desk.judgeDue(), JUDGE_SLICE_MS).then(({ incidents, nextInMs }) => {
      this.#sitting = null;
      this.#cancel('judge');
      if (nextInMs !== null)
        this.#after('judge', nextInMs > 0 ? Math.max(nextInMs, JUDGE_PAUSE_MS) : 0, () => this.#sit());
      this.#announce(incidents);
    });
  }

  #announce(incidents: ReadonlySet<Id>): void {
    for (const incident of incidents) this.#guard(incident);
    this.publish();
    this.#changed();
  }

  #guard(incident: Id): void {
    const { incidents } = this.#engine.history;
    if (this.#state === 'stopped' || claimForGuard(this.#engine, incident) !== 'healing') return;
    const conclude = (guard: 'healed' | 'failed'): void => {
      if (this.#state === 'stopped') return;
      if (incidents.get(incident).details.guard === 'healing') incidents.annotate(incident, { guard });
      this.publish();
    };
    this.#operate(() => planGuard(this.#engine, incident)).then(
      () => conclude('healed'),
      () => conclude('failed'),
    );
  }

  #index(): void {
    const isJudging = this.#sitting !== null || this.#timers.has('judge');
    if (isJudging) this.#after('index', INDEX_DELAY_MS, () => this.#index());
    else if (!this.#engine.history.search.catchUp(INDEX_SLICE_MS))
      this.#after('index', INDEX_SLICE_MS, () => this.#index());
  }

  #changed(): void {
    this.#after('changed', CHANGED_PAUSE_MS, () => this.#emit({ event: 'changed' }));
  }

  async #operate(plan: () => Plan, token?: string): Promise<Outcome> {
    const outcome = await this.#locks.work.during(() => apply(this.#engine, plan(), token));
    await this.#intake.watch.look(outcome.paths);
    return outcome;
  }
}
