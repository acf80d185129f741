/** Stores what a watcher reports, and sends it back out when a clue has shown new places. */
import { decode } from '../../src-shared/encoding.ts';
import type { Layout } from '../claude/layout.ts';
import { namerFor } from '../claude/naming.ts';
import type { Namer } from '../claude/naming.ts';
import { record } from '../history/record.ts';
import type { VersionRecord } from '../history/versions.ts';
import { sizeOf } from '../watch/outbox.ts';
import type { Report } from '../watch/outbox.ts';
import type { Capture } from '../watch/settler.ts';
import type { Watch, WatcherOptions } from '../watch/watcher.ts';
import type { Engine } from './engine.ts';

export type StartWatch = (options: Pick<WatcherOptions, 'known' | 'report'>) => Watch;

export class Intake {
  readonly watch: Watch;
  readonly #engine: Engine;
  readonly #onStored: (versions: readonly VersionRecord[]) => void;
  #naming: { revision: number; namer: Namer } | null = null;
  #renamedAt = -1;
  #scanned: Layout | null = null;
  #scanning: Promise<void> | null = null;

  constructor(engine: Engine, start: StartWatch, onStored: (versions: readonly VersionRecord[]) => void) {
    this.#engine = engine;
    this.#onStored = onStored;
    this.watch = start({ known: engine.history.files.signatures(), report: (report) => this.#take(report) });
  }

  /** Scans until no new place turns up. */
  scan(): Promise<void> {
    this.#scanned = null;
    this.#engine.atlas.reconsider();
    return this.follow();
  }

  /** Scans only if the places have changed. */
  follow(): Promise<void> {
    return (this.#scanning ??= this.#catchUp().finally(() => (this.#scanning = null)));
  }

  async #catchUp(): Promise<void> {
    const { atlas } = this.#engine;
    while (this.#scanned !== atlas.layout) {
      this.#scanned = atlas.layout;
      await this.watch.scan(atlas.layout.anchors);
    }
    this.#rename();
  }

  get #namer(): Namer {
    const { atlas } = this.#engine;
    if (this.#naming?.revision !== atlas.revision) this.#naming = { revision: atlas.revision, namer: namerFor(atlas) };
    return this.#naming.namer;
  }

  #rename(): void {
    const { atlas, history } = this.#engine;
    if (this.#renamedAt === atlas.revision) return;
    this.#renamedAt = atlas.revision;
    history.transaction(() => {
      for (const { id, path } of history.files.all()) {
        const place = atlas.layout.placeOf(path);
        if (place) history.files.rename(id, place.store, this.#namer(path, place));
      }
    });
  }

  #take({ captures, clues, health }: Report): void {
    const { history, atlas, desk } = this.#engine;
    const { layout } = atlas;
    const stored = history.transaction(() => {
      for (const file of clues) {
        const { clue } = layout.sight(file);
        if (clue) atlas.learn(file, clue);
      }
      if (health) this.#engine.setCondition('health', health);
      const versions = captures.flatMap((capture) => this.#store(capture, layout));
      for (const file of new Set(versions.map((version) => version.fileId))) desk.reconsider(file);
      return versions;
    });
    if (captures.length) this.watch.stored(sizeOf(captures));
    if (stored.length || health || atlas.revision !== this.#renamedAt) this.#onStored(stored);
  }

  #store(capture: Capture, layout: Layout): VersionRecord[] {
    const { history, atlas } = this.#engine;
    const place = layout.placeOf(capture.path);
    if (!place) return [];
    if (place.store === 'cowork-projects' && capture.bytes) atlas.learnSpaces(capture.path, decode(capture.bytes).text);
    return record(history, capture, place.store, () => this.#namer(capture.path, place));
  }
}
