/** Stores what a watcher reports, and sends it back out when a clue has shown new places. */

import type { Layout } from '../claude/layout.ts';
import { namerFor } from '../claude/naming.ts';
import type { Namer } from '../claude/naming.ts';
import { configFolder, desktopRoots } from '../claude/roots.ts';
import { noteEarlierLinks } from '../history/links.ts';
import { OUT_OF_SIGHT, record } from '../history/record.ts';
import { followMovedFolders } from '../history/redirects.ts';
import type { VersionRecord } from '../history/versions.ts';
import { Attribution } from '../incidents/attribution.ts';
import { followKeys } from '../incidents/keys.ts';
import { followOverflow } from '../incidents/overflow.ts';
import { sizeOf } from '../watch/outbox.ts';
import type { Report } from '../watch/outbox.ts';
import type { Capture } from '../watch/settler.ts';
import type { Watch, WatcherOptions } from '../watch/watcher.ts';
import type { Engine } from './engine.ts';

/** A file that is new to Stillkept and older than this is not worth a search among subagents. */
const JUST_WRITTEN_MS = 3_600_000;

export type StartWatch = (options: Pick<WatcherOptions, 'known' | 'report'>) => Watch;

export class Intake {
  readonly watch: Watch;
  readonly #engine: Engine;
  readonly #onStored: (versions: readonly VersionRecord[]) => void;
  readonly #attribution: Attribution;
  readonly #backlog: Report[] = [];
  /** What was written before this was found, not seen to happen. */
  #watchingSince = Infinity;
  #unsearchedSince = Infinity;
  #naming: { revision: number; namer: Namer } | null = null;
  #renamedAt = -1;
  #stopped = false;
  #scanned: Layout | null = null;
  #scanning: Promise<void> | null = null;

  constructor(engine: Engine, start: StartWatch, onStored: (versions: readonly VersionRecord[]) => void) {
    this.#engine = engine;
    this.#onStored = onStored;
    this.#attribution = new Attribution(engine.history, engine.machine.now);
    this.watch = start({ known: engine.history.files.signatures(), report: (report) => this.#receive(report) });
  }

  /** Stores what a full disk has held up, in order. The watcher bounds how much that can be. False if some is left. */
  storeBacklog(): boolean {
    for (let [report] = this.#backlog; report; [report] = this.#backlog) {
      const oldest = report;
      if (!this.#engine.tryStoring(() => this.#take(oldest))) return false;
    }
    return true;
  }

  #receive(report: Report): void {
    if (this.#stopped) return;
    const isHeldUp = this.#backlog.length > 0;
    const last = this.#backlog.at(-1);
    if (last && report.captures.length === 0 && !report.health) {
      this.#backlog.splice(-1, 1, { ...last, clues: [...new Set([...last.clues, ...report.clues])] });
    } else this.#backlog.push(report);
    if (!isHeldUp && !this.storeBacklog()) this.#onStored([]);
  }

  /** Resolves once all that was read is stored, if the disk takes it. */
  async stop(): Promise<void> {
    await this.watch.stop();
    this.#stopped = true;
    this.storeBacklog();
  }

  /** Scans until no new place turns up. */
  scan(): Promise<void> {
    this.#scanned = null;
    this.#engine.tryStoring(() => this.#engine.locations.reconsider());
    this.#engine.tryStoring(() =>
      followMovedFolders(this.#engine.history, (file) => !this.#engine.locations.held.covers(file)),
    );
    return this.follow();
  }

  /** Scans only if the places have changed. */
  follow(): Promise<void> {
    return (this.#scanning ??= this.#catchUp().finally(() => (this.#scanning = null)));
  }

  async #catchUp(): Promise<void> {
    const { locations, machine } = this.#engine;
    while (this.#scanned !== locations.layout) {
      this.#scanned = locations.layout;
      await this.watch.scan(locations.layout.anchors);
      if (this.#stopped) return;
    }
    this.#engine.tryStoring(() => this.#rename());
    this.#watchingSince = Math.min(this.#watchingSince, machine.now());
  }

  /** A subagent's record rings no bell, and may come after the version. True if an author was found. */
  attributeAgain(): boolean {
    const since = this.#unsearchedSince;
    this.#unsearchedSince = Infinity;
    return since < Infinity && this.#engine.history.transaction(() => this.#searchSubagents(since));
  }

  /** Lets go of what is held in memory once any process has forgotten something. */
  dropForgotten(): void {
    if (!this.#engine.history.forgetting.notice()) return;
    this.#attribution.clear();
    this.#naming = null;
  }

  get #namer(): Namer {
    const { machine, locations, sessions } = this.#engine;
    if (this.#naming?.revision !== locations.revision)
      this.#naming = { revision: locations.revision, namer: namerFor(machine, locations, sessions) };
    return this.#naming.namer;
  }

  #rename(): void {
    const { locations, history, machine } = this.#engine;
    if (this.#renamedAt === locations.revision) return;
    history.transaction(() => {
      const dropped = history.files.renameAll((path) => {
        const place = locations.layout.placeOf(path);
        return place && { store: place.store, ...this.#namer(path, place) };
      });
      const roots = JSON.stringify([configFolder(machine), ...desktopRoots(machine)]);
      const hasOtherRoots = history.memos.read(OUT_OF_SIGHT, 'roots') !== roots;
      for (const file of dropped) history.memos.write(OUT_OF_SIGHT, String(file), hasOtherRoots);
      if (hasOtherRoots) history.memos.write(OUT_OF_SIGHT, 'roots', roots);
      noteEarlierLinks(history);
    });
    this.#renamedAt = locations.revision;
  }

  #take({ captures, clues, health }: Report): void {
    const { history, locations, scheduler } = this.#engine;
    const { layout } = locations;
    const { versions, attributed } = history.transaction(() => {
      for (const file of clues) this.#learn(file, layout);
      if (health) this.#engine.setCondition('health', health);
      const stored = captures.flatMap((capture) => this.#store(capture, layout));
      const result = { versions: stored, attributed: this.#attribute(stored) };
      scheduler.reconsider(stored);
      for (const { path, realPath } of captures) if (realPath !== path) scheduler.reconsiderLink(path);
      for (const { id, verdict, changedAt } of stored) {
        const wasSeen = verdict !== 'own' && (verdict !== 'first' || changedAt > this.#watchingSince);
        followOverflow(history, layout, id, { mayAlert: wasSeen, isMuted: this.#engine.isMuted });
        followKeys(history, id, { mayAlert: wasSeen });
      }
      return result;
    });
    this.#backlog.shift();
    if (captures.length) this.watch.stored(sizeOf(captures));
    if (versions.length || attributed || health || locations.revision !== this.#renamedAt) this.#onStored(versions);
  }

  #learn(file: string, layout: Layout): void {
    const { locations } = this.#engine;
    const { clue } = layout.sight(file);
    const activity = clue === 'transcript' ? locations.learnTranscript(file) : clue && locations.learn(file, clue);
    if (activity) this.#attribution.hear(activity);
  }

  #attribute(versions: readonly VersionRecord[]): boolean {
    const written = versions.filter(
      ({ verdict, at, changedAt }) => verdict === null || (verdict === 'first' && at - changedAt < JUST_WRITTEN_MS),
    );
    const earliest = written.reduce((time, { changedAt }) => Math.min(time, changedAt), Infinity);
    this.#unsearchedSince = Math.min(this.#unsearchedSince, earliest);
    const found = this.#attribution.match({ newVersions: versions.length > 0 });
    return (earliest < Infinity && this.#searchSubagents(earliest)) || found;
  }

  #searchSubagents(since: number): boolean {
    for (const activity of this.#engine.sessions.transcripts.followSubagents(since)) this.#attribution.hear(activity);
    return this.#attribution.match({ newVersions: false });
  }

  #store(capture: Capture, layout: Layout): VersionRecord[] {
    const { history, locations } = this.#engine;
    const place = layout.placeOf(capture.path);
    if (!place) return [];
    if (capture.bytes) locations.learnFrom(capture.path, place, capture.bytes);
    return record(history, capture, place.store, () => this.#namer(capture.path, place));
  }
}
