/** How the watcher follows what commands, the plugin and editors do in the data folder. */
import { Damage } from '../../history/faults.ts';
import { LockTimeout } from '../../history/lock.ts';
import { finishInterrupted } from '../../repair/writing/apply.ts';
import { dataFolder } from '../../system/data-folder.ts';
import { listenToDataFolder } from '../data-folder-events.ts';
import type { Engine, Locks } from '../engine.ts';
import type { Timers } from '../timers.ts';

/** An editor may empty the settings before it writes them. */
const LOOK_PAUSE_MS = 30;
/** Only while the data folder gives no events. */
const POLL_MS = 500;

interface Hooks {
  readonly isWatching: () => boolean;
  readonly onPluginUsed: () => void;
  readonly onHistoryChanged: () => void;
  /** A repair that a command left unfinished. */
  readonly onRepairFinished: () => void;
  readonly afterLook: () => void;
}

export class OutsideChanges {
  readonly #engine: Engine;
  readonly #work: Locks['work'];
  readonly #timers: Timers;
  readonly #hooks: Hooks;
  #revision = 0;
  #stopListening: (() => void) | undefined;

  constructor(engine: Engine, work: Locks['work'], timers: Timers, hooks: Hooks) {
    this.#engine = engine;
    this.#work = work;
    this.#timers = timers;
    this.#hooks = hooks;
  }

  listen(): void {
    this.#stopListening = listenToDataFolder(dataFolder(this.#engine.machine), {
      changed: () => {
        this.lookSoon();
        this.finishForCommand();
      },
      pluginUsed: () => this.#timers.after('plugin', LOOK_PAUSE_MS, () => this.#hooks.onPluginUsed()),
      failed: () => this.#timers.every('poll', POLL_MS, () => this.look()),
    });
    this.lookSoon();
  }

  stop(): void {
    this.#stopListening?.();
  }

  lookSoon(): void {
    this.#timers.after('look', LOOK_PAUSE_MS, () => this.look());
  }

  /** At what others may have done to the history and the settings. */
  look(): void {
    if (!this.#hooks.isWatching()) return;
    const { history } = this.#engine;
    if (history.isDamaged) throw new Damage('The history is damaged, and is being set aside.');
    if (history.isGone) throw new Damage('The history’s file was removed or replaced.');
    if (history.outsideRevision !== this.#revision) {
      this.#revision = history.outsideRevision;
      if (history.operations.unfinished().length > 0) this.finishForCommand();
      this.#hooks.onHistoryChanged();
    }
    this.#hooks.afterLook();
  }

  /** The lock comes free when the command has finished, or has died. */
  finishForCommand(): void {
    const finish = (): void => {
      if (!this.#hooks.isWatching()) return;
      const { history } = this.#engine;
      if (!history.isGone && history.operations.unfinished().length > 0) {
        finishInterrupted(this.#engine);
        this.#hooks.onRepairFinished();
      }
      this.lookSoon();
    };
    this.#timers.after('finish', LOOK_PAUSE_MS, () =>
      this.#work.during(finish).catch((error: unknown) => {
        // A command may keep the lock for longer than anyone waits. It wakes the watcher again as it ends.
        if (!(error instanceof LockTimeout)) throw error;
      }),
    );
  }
}
