/** Commits what a watcher reports, has it analysed afterwards, and scans again when that has shown new places. */

import { hasTaskCopies } from '../../../src-shared/domain/stores.ts';
import type { Layout } from '../../claude/layout.ts';
import { record } from '../../history/record.ts';
import { followMovedFolders } from '../../history/redirects.ts';
import type { VersionRecord } from '../../history/versions.ts';
import { Attribution } from '../../incidents/attribution.ts';
import { reportFailure, writeEach } from '../../incidents/failures.ts';
import { atOnce, inSlices, until } from '../../system/slices.ts';
import type { Work } from '../../system/slices.ts';
import { sizeOf } from '../../watch/report-queue.ts';
import type { Report } from '../../watch/report-queue.ts';
import type { Capture } from '../../watch/settler.ts';
import type { Watch, WatcherOptions } from '../../watch/watcher.ts';
import type { Engine } from '../engine.ts';
import { analysersOf } from './analysers.ts';
import { Analysis, ANALYSIS_SLICE_MS } from './analysis.ts';
import { Clues } from './clues.ts';
import { FileNames } from './file-names.ts';
import { PluginIntake } from './plugin-intake.ts';

const LAST_ANALYSIS_MS = 500;

export type StartWatch = (options: Pick<WatcherOptions, 'known' | 'report'>) => Watch;

export class Intake {
  readonly watch: Watch;
  readonly #engine: Engine;
  readonly #onStored: (versions: readonly VersionRecord[]) => void;
  readonly #onClues: (canWait: boolean) => void;
  readonly #attribution: Attribution;
  readonly #analysis: Analysis;
  readonly #clues: Clues;
  readonly #names: FileNames;
  readonly #plugin: PluginIntake;
  /** Reports that a full disk has held up. The watcher bounds how much that can be. */
  readonly #backlog: Report[] = [];
  #stopped = false;
  #analyseUntil = Infinity;
  #scanned: Layout | null = null;
  #scanning: Promise<void> | null = null;
  #analysing: Promise<unknown> = Promise.resolve();
  #nextAnalysis: Promise<boolean> | null = null;

  /** `onClues` is called for a report that holds nothing to store. Analysing is for `analyse`, `scan` or `follow`. */
  constructor(
    engine: Engine,
    start: StartWatch,
    onStored: (versions: readonly VersionRecord[]) => void,
    onClues: (canWait: boolean) => void = () => undefined,
  ) {
    this.#onClues = onClues;
    this.#engine = engine;
    this.#onStored = onStored;
    this.#attribution = new Attribution(engine);
    this.#analysis = new Analysis(engine, analysersOf(engine, this.#attribution));
    this.#clues = new Clues(engine, this.#attribution);
    this.#names = new FileNames(engine);
    this.#plugin = new PluginIntake(engine);
    this.watch = start({ known: engine.history.files.signatures(), report: (report) => this.#receive(report) });
  }

  /** Scans until no new place turns up, and all that was found is analysed. */
  scan(): Promise<void> {
    this.#scanned = null;
    return this.reconsider();
  }

  /** Looks for new places and moved folders of which no clue tells, and scans only if there is a new place. */
  reconsider(): Promise<void> {
    this.#engine.tryStoring(() => this.#engine.locations.reconsider());
    const followed = this.follow();
    // The watching thread scans meanwhile. What it reports is stored only after this.
    this.#engine.tryStoring(() => this.#followMovedFolders());
    return followed;
  }

  /** Scans only if the places have changed. */
  follow(): Promise<void> {
    this.#scanning ??= this.#scanNewPlaces().finally(() => (this.#scanning = null));
    return this.#scanning;
  }

  /** Analyses all that is stored by now, in slices. True if an author, a place or a name may have changed. */
  analyse(): Promise<boolean> {
    if (this.#nextAnalysis) return this.#nextAnalysis;
    const next = this.#analysing.then(() => {
      this.#nextAnalysis = null;
      return this.#analyseNow();
    });
    this.#nextAnalysis = next;
    this.#analysing = next.catch(() => undefined);
    return next;
  }

  /** Stores what is held up, in order. False if some is left. */
  storeBacklog(): boolean {
    const reports = [...this.#backlog];
    for (const report of reports) {
      if (!this.#engine.tryStoring(() => this.#store(report))) return false;
    }
    return true;
  }

  /** Subagent transcripts are not watched, and can be written after the memory file. True if an author was found. */
  attributeAgain(): boolean {
    return this.#attribution.searchAgain();
  }

  /** For a command that has scanned every place: drops the plugin's records of files that are not kept. */
  takeLastRecords(): void {
    atOnce(this.#plugin.takeIn({ isFinal: true }));
  }

  /** Lets go of what is held in memory once any process has forgotten something. */
  dropForgotten(): void {
    if (!this.#engine.history.forgetting.notice()) return;
    this.#attribution.clear();
    this.#names.clearCache();
  }

  /** Resolves once all that was read is stored, if the disk takes it. What there is no time to analyse waits for the next start. */
  async stop(): Promise<void> {
    await this.watch.stop();
    this.#stopped = true;
    this.storeBacklog();
    this.#analyseUntil = performance.now() + LAST_ANALYSIS_MS;
    await this.analyse().catch(() => undefined);
  }

  #followMovedFolders(): void {
    const { history, locations } = this.#engine;
    followMovedFolders(history, (file) => !locations.held.covers(file));
  }

  #leadsElsewhere({ path, realPath }: Capture): boolean {
    const known = this.#engine.history.files.at(path);
    return known !== undefined && known.realPath !== realPath;
  }

  async #scanNewPlaces(): Promise<void> {
    const { locations, machine } = this.#engine;
    while (this.#scanned !== locations.layout) {
      this.#scanned = locations.layout;
      await this.watch.scan(locations.layout.anchors);
      if (!this.#stopped) await this.analyse();
      if (this.#stopped) return;
    }
    this.#engine.tryStoring(() => this.#names.update());
    this.#analysis.noteWatching(machine.now());
  }

  async #analyseNow(): Promise<boolean> {
    const { authorsFound } = this.#attribution;
    const { recordsTaken } = this.#plugin;
    try {
      const work = until(() => performance.now() > this.#analyseUntil, this.#analysisSteps());
      await inSlices(work, ANALYSIS_SLICE_MS);
    } catch (error) {
      this.#engine.noteStorageFault(error);
    }
    const hasNewNames = this.#names.areOutdated;
    // The first scan names every file at its end, when all places are known.
    if (this.#names.hasProvisional && this.#analysis.isWatching && !this.#clues.areWaiting && !this.#stopped)
      this.#engine.tryStoring(() => this.#names.update());
    return hasNewNames || this.#attribution.authorsFound !== authorsFound || this.#plugin.recordsTaken !== recordsTaken;
  }

  *#analysisSteps(): Work<void> {
    yield* this.#clues.readAll();
    yield* this.#analysis.catchUp();
    // After the transcripts, which know an author for certain.
    yield* this.#plugin.takeIn();
  }

  #receive(report: Report): void {
    if (this.#stopped) return;
    this.#clues.add(report.clues);
    if (report.captures.length === 0 && !report.health) {
      this.#onClues(this.#clues.canWait(report.clues));
      return;
    }
    const isHeldUp = this.#backlog.length > 0;
    this.#backlog.push(report);
    if (!isHeldUp && !this.storeBacklog()) this.#onStored([]);
  }

  #store({ captures, health }: Report): void {
    const { history, locations } = this.#engine;
    if (health) this.#engine.setCondition('health', health);
    if (captures.length > 0) this.#analysis.prepareForVersions();
    // A file that has changed since its folder moved must not be taken for another file.
    if (captures.some((capture) => this.#leadsElsewhere(capture))) this.#followMovedFolders();
    const versions = writeEach(
      history,
      captures,
      (capture) => this.#record(capture),
      ({ path }, error) => reportFailure(this.#engine, path, 'keep a version of this file', error),
    );
    this.#backlog.shift();
    if (captures.length > 0) this.watch.stored(sizeOf(captures));

    const changed = new Set(versions.map(({ path }) => path));
    this.#clues.add(captures.map(({ path }) => path).filter((path) => !changed.has(path)));
    if (versions.some(({ path }) => hasTaskCopies(locations.layout.placeOf(path))))
      this.#engine.tryStoring(() => atOnce(this.#clues.readTaskRecords()));
    this.#onStored(versions);
  }

  #record(capture: Capture): VersionRecord[] {
    const { history, locations } = this.#engine;
    const place = locations.layout.placeOf(capture.path);
    if (!place) return [];
    const cluesWait = this.#clues.areWaiting;
    return record(history, capture, place.store, () => this.#names.ofNewFile(capture.path, place, { cluesWait }));
  }
}
