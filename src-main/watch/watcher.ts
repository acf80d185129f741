/** Turns folder events and the backing scan into settled bytes. It stores nothing and judges nothing. */

import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Problem } from '../../src-shared/domain/model.ts';
import { SKILL_FILE } from '../../src-shared/domain/skills.ts';
import { hasTaskCopies } from '../../src-shared/domain/stores.ts';
import { claudeWriteTarget, Layout } from '../claude/layout.ts';
import type { Anchor } from '../claude/layout.ts';
import { INDEX_NAME } from '../claude/memory-index.ts';
import { whyLeftOut } from '../claude/trust.ts';
import { ancestorsOf, isFolder, isWithin, signatureOf, statOrNull } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';
import { inSlices } from '../system/slices.ts';
import type { Work } from '../system/slices.ts';
import { BackingScan } from './backing-scan.ts';
import type { Rhythm } from './backing-scan.ts';
import { Coverage } from './coverage.ts';
import { copyIn, sessionFoldersOf } from './dormancy.ts';
import type { FolderEvents, FolderListener } from './folder-events.ts';
import { FolderMonitor } from './folder-monitor.ts';
import { Listings } from './listings.ts';
import { changedAtOf, QuickCheck } from './quick-check.ts';
import { Reader } from './reader.ts';
import { ReportQueue } from './report-queue.ts';
import type { Report } from './report-queue.ts';
import type { Capture } from './settler.ts';
import { SkillFilter } from './skill-filter.ts';
import { survey } from './survey.ts';
import type { Survey } from './survey.ts';

/** A scan that holds the thread for longer makes capture miss versions. */
const SLICE_MS = 2;
/** More new folders than this are checked again in one walk, not each in its own. */
const MANY_FOLDERS = 20;

/** What the engine needs of a watcher, in this thread or in another. */
export interface Watch {
  /** Resolves once everything under these anchors has been read, has settled and has been reported. */
  scan(anchors: readonly Anchor[]): Promise<void>;
  /** The same for a few files. */
  look(files: readonly string[]): Promise<void>;
  /** The engine has stored this many bytes of what was reported. */
  stored(bytes: number): void;
  stop(): Promise<void>;
}

export interface WatcherOptions {
  readonly machine: Pick<Machine, 'platform' | 'home' | 'now'>;
  /** Signatures of the files whose content is already stored. */
  readonly known: Iterable<readonly [string, string]>;
  readonly report: (report: Report) => void;
  /** Without one it only scans. */
  readonly folderEvents?: (listener: FolderListener) => FolderEvents;
  /** Without one it scans only when it is asked to. */
  readonly backingScan?: Rhythm | undefined;
}

export class Watcher implements Watch {
  readonly #platform: NodeJS.Platform;
  readonly #reader: Reader;
  readonly #reports: ReportQueue;
  readonly #monitor: FolderMonitor | undefined;
  readonly #backingScan: BackingScan | undefined;
  readonly #quickCheck: QuickCheck | undefined;
  readonly #coverage = new Coverage();
  readonly #clues = new Map<string, string>();
  /** Files that changed while the engine was too far behind to take more. */
  readonly #postponed = new Set<string>();
  /** Folders being walked, and whether they have changed again meanwhile. */
  readonly #walking = new Map<string, boolean>();
  #listings: Listings;
  #aboveAnchors = new Set<string>();
  #degraded: string | null = null;
  #isCheckingDormant = false;
  #stopped = false;

  constructor({ machine, known, report, folderEvents, backingScan }: WatcherOptions) {
    this.#platform = machine.platform;
    this.#listings = new Listings(new Layout([], machine.platform));
    this.#reports = new ReportQueue(report, () => ({ problems: this.#problems(), degraded: this.#degraded }));
    this.#reader = new Reader({
      known,
      now: machine.now,
      mayRead: (file, real) => this.#mayRead(file, real),
      skills: new SkillFilter((file) => this.#layout.placeOf(file)),
      settled: (capture) => this.#onSettled(capture),
    });
    if (!folderEvents) return;
    this.#monitor = new FolderMonitor(machine, folderEvents, {
      changed: (folder, name) => this.#onEvent(folder, name),
      fail: (cause) => this.#fail(cause),
      matters: (folder, name) => this.#matters(folder, name),
      interrupted: () => this.#backingScan?.suspectDeafness(),
    });
    if (!backingScan) return;
    const quickCheck = new QuickCheck({
      reader: this.#reader,
      coverage: this.#coverage,
      poller: this.#monitor.poller,
      read: (file) => this.#read(file, false),
    });
    this.#quickCheck = quickCheck;
    this.#backingScan = new BackingScan(backingScan, {
      check: async () => this.#degraded !== null || inSlices(quickCheck.run(this.#layout), SLICE_MS),
      walk: () => this.#walkAll(),
    });
  }

  async scan(anchors: readonly Anchor[]): Promise<void> {
    if (JSON.stringify(anchors) !== JSON.stringify(this.#layout.anchors)) {
      this.#listings = new Listings(new Layout(anchors, this.#platform));
      this.#aboveAnchors = new Set(anchors.flatMap((anchor) => ancestorsOf(anchor.path)));
    }
    await this.#walkAll();
    await this.#drain();
  }

  async look(files: readonly string[]): Promise<void> {
    for (const file of files) if (this.#layout.placeOf(file)) this.#read(file, false);
    await this.#drain();
  }

  stored(bytes: number): void {
    this.#reports.acknowledge(bytes);
    for (const file of this.#postponed) {
      if (this.#reports.isFull) break;
      this.#postponed.delete(file);
      this.#read(file, true);
    }
  }

  stop(): Promise<void> {
    this.#stopped = true;
    this.#monitor?.stop();
    this.#backingScan?.stop();
    this.#reader.settler.flush();
    this.#reports.flush();
    return Promise.resolve();
  }

  get #layout(): Layout {
    return this.#listings.layout;
  }

  async #drain(): Promise<void> {
    const wait = this.#reader.settler.longestWait;
    if (wait) await sleep(wait + 5);
    this.#reports.flush();
  }

  #problems(): Problem[] {
    return Array.from([...this.#coverage.problems, ...this.#reader.problems], ([file, message]) => ({
      path: file,
      message,
    }));
  }

  #fail(cause: string): void {
    this.#degraded = cause;
    this.#reports.soon();
  }

  #matters(realFolder: string, name: string): boolean {
    return [...this.#coverage.addressesOf(realFolder, name)].some((file) => {
      const { place, clue, leadsOn } = this.#layout.sight(file);
      return place !== null || clue !== null || leadsOn || this.#isOnTheWay(file);
    });
  }

  #isOnTheWay(folder: string): boolean {
    return this.#aboveAnchors.has(folder) || this.#coverage.leadsToLinkTarget(folder);
  }

  #onEvent(realFolder: string, name: string | null): void {
    this.#backingScan?.noteEvent();
    if (name?.endsWith('.jsonl')) {
      const transcript = realFolder + path.sep + name;
      this.#monitor?.poller.noteTranscript(transcript);
      // Nearly every event is one more line in a transcript that is about to be reported anyway.
      if (this.#reports.holdsClue(transcript)) return;
    }
    // A folder's own removal or move is reported under its own name.
    if (name === null || name === path.basename(realFolder)) {
      for (const folder of this.#coverage.addressesOfFolder(realFolder)) this.#walkSoon(folder);
    }
    if (name === null) return;
    for (const file of this.#coverage.addressesOf(realFolder, name)) {
      const { place, clue, leadsOn } = this.#layout.sight(file);
      const target = claudeWriteTarget(file);
      if (target) {
        if (this.#layout.placeOf(target)) this.#reader.expectClaudeWrite(target);
      } else if (place) {
        this.#read(file, true);
        // In a skill, any name may be a folder's.
        const isOrWasFolder = leadsOn && (isFolder(file) || this.#coverage.realOf(file) !== undefined);
        if (isOrWasFolder || this.#coverage.linkChanged(file) || this.#coverage.problems.has(file))
          this.#walkSoon(file);
        // An index or a SKILL.md decides which of the files beside it are kept, where they are outside their project.
        const isList = name === INDEX_NAME || (name === SKILL_FILE && realFolder !== path.dirname(file));
        if (isList && place.anchor.confinement) this.#walkSoon(path.dirname(file));
      } else if (!clue && (leadsOn || this.#isOnTheWay(file))) this.#walkSoon(file);
      if (clue) this.#reports.addClue(file, { urgent: !this.#clues.has(file), isTranscript: clue === 'transcript' });
      if (clue && !this.#clues.has(file)) this.#clues.set(file, '');
      if (clue) this.#listings.forget(path.dirname(file));
      if (clue === 'record') this.#wake(file);
    }
  }

  #wake(record: string): void {
    for (const session of sessionFoldersOf(record))
      if (this.#coverage.dormant.has(copyIn(session)) && !this.#coverage.realOf(session)) this.#walkSoon(session);
  }

  /** A verdict on the shared file rests on what the copies say, so the engine must not get it before them. */
  #onSettled(capture: Capture): void {
    this.#reports.addCapture(capture);
    const isShared = hasTaskCopies(this.#layout.placeOf(capture.path));
    if (isShared) this.#quickCheck?.noteShared(capture.path);
    this.#quickCheck?.noteChange(capture.path, capture.changedAt);
    this.#monitor?.poller.noteChange(capture.realPath, capture.changedAt);
    if (this.#isCheckingDormant || !isShared) return;
    if (this.#coverage.dormant.size > 0) void this.#reports.holdDuring(inSlices(this.#checkDormant(), SLICE_MS));
  }

  *#checkDormant(): Work<void> {
    this.#isCheckingDormant = true;
    for (const copy of this.#coverage.dormant) {
      yield;
      const stats = statOrNull(copy);
      if ((stats ? signatureOf(stats) : undefined) !== this.#reader.known.get(copy)) this.#read(copy, false);
    }
    this.#isCheckingDormant = false;
  }

  #mayRead(file: string, real: string): boolean {
    return whyLeftOut(this.#layout, { file, real, isFolder: false }) === null;
  }

  #read(file: string, live: boolean): void {
    if (this.#stopped) return;
    const hadProblem = this.#reader.problems.has(file);
    if (live && this.#reports.isFull) this.#postponed.add(file);
    else this.#reader.read(file, { live });
    if (hadProblem !== this.#reader.problems.has(file)) this.#reports.soon();
  }

  /** A tree is walked whole, since its limits count from its top, and so that many removed folders cost few walks. */
  #startOfWalk(changed: string): string {
    if (!isFolder(changed) && this.#coverage.realOf(changed) === undefined) return changed;
    return this.#layout.routesTo(changed).find((route) => route.tree)?.tree ?? changed;
  }

  #walkSoon(changed: string): void {
    const folder = this.#startOfWalk(changed);
    const busy = this.#walking.has(folder);
    this.#walking.set(folder, busy);
    if (busy) return;
    void this.#walk(this.#coverage.leadsToLinkTarget(folder) ? null : folder).then(() => {
      const again = this.#walking.get(folder);
      this.#walking.delete(folder);
      if (again) this.#walkSoon(folder);
    });
  }

  #walkAll(): Promise<void> {
    this.#backingScan?.noteWalk();
    this.#monitor?.follow(this.#layout.anchors);
    if (this.#degraded) this.#monitor?.dropWatches();
    this.#degraded = null;
    return this.#walk(null);
  }

  async #walk(under: string | null): Promise<void> {
    const mark = this.#coverage.mark();
    const found = await inSlices(this.#inspect(under), SLICE_MS);
    if (this.#stopped) return;
    this.#reports.soon();
    const hasChanged = this.#coverage.update(under, found, mark);
    this.#monitor?.afterWalk(found.folders.values());
    if (!hasChanged && under !== null) return;
    const fresh = await this.#monitor?.cover(this.#coverage.realFolders());
    // Whatever happened between the walk and the new watches sent no event.
    if (!fresh?.length) return;
    if (fresh.length > MANY_FOLDERS) return this.#walk(under);
    const addresses = fresh.flatMap((real) => this.#coverage.addressesOfFolder(real));
    const starts = new Set(addresses.map((each) => this.#startOfWalk(each)));
    await Promise.all(Array.from(starts, (start) => this.#walk(start)));
  }

  *#inspect(under: string | null): Work<Survey> {
    const layout = this.#layout;
    const found = yield* survey(
      this.#listings,
      under,
      (folder) => !this.#stopped && (this.#monitor?.beforeListing(folder) ?? false),
    );
    const { known, problems } = this.#reader;
    for (const file of found.shared) this.#quickCheck?.noteShared(file);
    for (const [file, signature] of found.clues) {
      if (this.#clues.get(file) === signature) continue;
      this.#reports.addClue(file, { urgent: true });
      this.#clues.set(file, signature);
      if (file.endsWith('.jsonl')) this.#monitor?.poller.noteTranscript(file, changedAtOf(signature));
    }
    for (const [file, signature] of found.files) {
      if (known.get(file) === signature && !problems.has(file)) continue;
      this.#read(file, false);
      yield;
    }
    for (const file of [...known.keys(), ...problems.keys()]) {
      if (found.files.has(file) || (under !== null && !isWithin(under, file))) continue;
      if (layout.placeOf(file)) this.#read(file, false);
      else problems.delete(file);
      yield;
    }
    return found;
  }
}
