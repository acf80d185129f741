/** Carries out the watch plan: gives each folder that the walks find its watch or its polling. */
import type { Anchor } from '../claude/layout.ts';
import { realPathOf } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';
import type { FolderEvents, FolderListener, WantedWatch } from './folder-events.ts';
import { Poller } from './poller.ts';
import type { Folder } from './survey.ts';
import { planWatches } from './watch-plan.ts';
import type { WatchPlan } from './watch-plan.ts';

interface MonitorListener extends FolderListener {
  /** Whether a change to this name would be of any interest. */
  matters(folder: string, name: string): boolean;
  /** Events may have been lost anywhere. */
  interrupted(): void;
}

export class FolderMonitor {
  readonly poller: Poller;
  readonly #machine: Pick<Machine, 'platform' | 'home'>;
  readonly #listener: MonitorListener;
  readonly #events: FolderEvents;
  /** What was heard in folders whose walk has not ended, so that their addresses are not known yet. */
  readonly #early = new Map<string, Set<string | null>>();
  /** The folders below a recursive watch, with their identities. */
  #inTrees = new Map<string, string>();
  #plan: WatchPlan = () => 'poll';
  #changesSeen = 0;

  constructor(
    machine: Pick<Machine, 'platform' | 'home'>,
    folderEvents: (listener: FolderListener) => FolderEvents,
    listener: MonitorListener,
  ) {
    this.#machine = machine;
    this.#listener = listener;
    this.poller = new Poller(listener);
    this.#events = folderEvents({
      changed: (folder, name) => {
        this.#early.get(folder)?.add(name);
        listener.changed(folder, name);
      },
      fail: (cause) => listener.fail(cause),
    });
  }

  follow(anchors: readonly Anchor[]): void {
    const { platform, home } = this.#machine;
    // Linux polls nothing, and need not pay for resolving every anchor.
    const real = platform === 'linux' ? [] : anchors.map((anchor) => ({ ...anchor, path: realPathOf(anchor.path) }));
    this.#plan = planWatches({ platform, home: realPathOf(home) }, real);
    this.poller.follow(real);
  }

  /** A folder that is watched before it is listed needs no second look. True if its watch is new. */
  beforeListing({ real, identity }: Folder): boolean {
    // On macOS a watch begins some time after it is asked for.
    if (this.#machine.platform === 'darwin') return false;
    if (this.#plan(real) !== 'watch' || !this.#events.add(real, identity)) return false;
    if (!this.#early.has(real)) this.#early.set(real, new Set());
    return true;
  }

  /** Tells again what was heard in these folders while they were being walked. */
  afterWalk(folders: Iterable<Folder>): void {
    for (const { real } of folders) {
      const names = this.#early.get(real) ?? [];
      this.#early.delete(real);
      for (const name of names) this.#listener.changed(real, name);
    }
  }

  /** Covers exactly these real folders, given with their identities. Resolves to those that were not covered before. */
  async cover(folders: ReadonlyMap<string, string>): Promise<string[]> {
    const watched = new Map<string, WantedWatch>();
    const polled = new Map<string, string>();
    const inTrees = new Map<string, string>();
    for (const [folder, identity] of folders) {
      const means = this.#plan(folder);
      if (means === 'poll') polled.set(folder, identity);
      else if (means === 'covered') inTrees.set(folder, identity);
      else watched.set(folder, { identity, isRecursive: means === 'recursive' });
    }
    // An event from a new folder in a tree was dropped if it came before the walk that found the folder had ended.
    const newInTrees = [...inTrees.keys()].filter((folder) => this.#inTrees.get(folder) !== inTrees.get(folder));
    this.#inTrees = inTrees;
    const fresh = [...newInTrees, ...this.poller.pollOnly(polled), ...(await this.#events.listenTo(watched))];
    // On macOS all watches share one stream, which starts again at each change and loses what was pending.
    if (this.#machine.platform === 'darwin' && this.#events.changes !== this.#changesSeen) this.#listener.interrupted();
    this.#changesSeen = this.#events.changes;
    return fresh;
  }

  dropWatches(): void {
    this.#events.dropAll();
  }

  stop(): void {
    this.dropWatches();
    this.poller.stop();
  }
}
