/**
 * chokidar, used only to learn that something happened to a name in a folder. Its own events are throttled and miss
 * short-lived versions, and tracking each file would cost most of the memory.
 */
import path from 'node:path';
import { FSWatcher } from 'chokidar';
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { codeOf } from '../system/files.ts';

const DONE = Promise.resolve();

export interface FolderListener {
  /** `name` is null when the system does not say. */
  changed(folder: string, name: string | null): void;
  fail(cause: string): void;
}

export interface WantedWatch {
  readonly identity: string;
  readonly isRecursive: boolean;
}

/**
 * Passes raw events on, and does nothing else: chokidar would `lstat` every entry of a folder, and again for each event.
 * All that this overrides or calls is internal to chokidar, so its version is pinned and `folder-events.test.ts` checks it.
 */
class RawWatcher extends FSWatcher {
  constructor(listener: FolderListener, tree?: string) {
    super({
      ignored: (file) => path.normalize(file) !== tree,
      ignoreInitial: true,
      atomic: false,
      backend: tree ? 'native-recursive' : 'native',
    });
    this.handler.reconcileBackendTrigger = (folder, _mapRelative, trigger) => {
      // This is also how chokidar says that a handle has died, for which there is no raw event.
      if (trigger.kind !== 'native' || !trigger.relativePath) listener.changed(path.normalize(folder), null);
      return DONE;
    };
    this.emitRaw = (_event, name, details) => {
      if (!name) return;
      const folder = (details as { watchedPath: string }).watchedPath;
      if (!tree) return listener.changed(folder, name);
      const file = path.resolve(folder, name);
      listener.changed(path.dirname(file), path.basename(file));
    };
    this.on('unlinkDir', (folder) => listener.changed(path.normalize(folder), null));
    this.on('error', (error) => {
      // The walk reports a folder that may not be read, and the other watches are none the worse for it.
      if (tree || !isForbidden(error)) listener.fail(watchFailure(error));
    });
  }

  override createScanStream(): undefined {
    return undefined;
  }
}

interface Armed extends WantedWatch {
  readonly close: () => unknown;
}

export class FolderEvents {
  readonly #listener: FolderListener;
  readonly #singleFolders: RawWatcher;
  readonly #armed = new Map<string, Armed>();
  /** How often a watch has been added or removed. */
  changes = 0;

  constructor(listener: FolderListener) {
    this.#listener = listener;
    this.#singleFolders = new RawWatcher(listener);
  }

  /** Listens to one more folder, from this moment on. False if it was heard already, or cannot be. */
  add(folder: string, identity: string): boolean {
    if (this.#armed.get(folder)?.identity === identity) return false;
    // The old watch goes first: a new one on the same path would share its dead handle.
    this.#drop(folder);
    const close = this.#singleFolders.handler.subscribePath(folder, () => undefined);
    if (close) this.#keep(folder, { identity, isRecursive: false, close });
    return close !== undefined;
  }

  /** Listens to exactly these folders. Resolves to those that were not heard before. */
  async listenTo(wanted: ReadonlyMap<string, WantedWatch>): Promise<string[]> {
    for (const [folder, { identity, isRecursive }] of this.#armed) {
      const watch = wanted.get(folder);
      if (watch?.identity !== identity || watch.isRecursive !== isRecursive) this.#drop(folder);
    }
    const fresh = [...wanted].filter(([folder]) => !this.#armed.has(folder));
    const trees: Promise<void>[] = [];
    for (const [folder, { identity, isRecursive }] of fresh) {
      if (isRecursive) trees.push(this.#addTree(folder, identity));
      else this.add(folder, identity);
    }
    await Promise.all(trees);
    return fresh.map(([folder]) => folder).filter((folder) => this.#armed.has(folder));
  }

  dropAll(): void {
    for (const folder of this.#armed.keys()) this.#drop(folder);
  }

  #keep(folder: string, armed: Armed): void {
    this.#armed.set(folder, armed);
    this.changes++;
  }

  #drop(folder: string): void {
    this.#armed.get(folder)?.close();
    if (this.#armed.delete(folder)) this.changes++;
  }

  #addTree(folder: string, identity: string): Promise<void> {
    const watcher = new RawWatcher(this.#listener, folder).add(folder);
    const close = (): void => {
      // Whoever waits for it to be ready must not wait for ever.
      watcher.emit('ready');
      watcher.close().catch(() => undefined);
    };
    this.#keep(folder, { identity, isRecursive: true, close });
    return new Promise((resolve) => watcher.once('ready', resolve));
  }
}

function isForbidden(error: unknown): boolean {
  return codeOf(error) === 'EACCES' || codeOf(error) === 'EPERM';
}

function watchFailure(error: unknown): string {
  if (codeOf(error) === 'ENOSPC')
    return 'the system’s limit on watched folders is reached (raise fs.inotify.max_user_watches)';
  if (codeOf(error) === 'EMFILE') return 'the system’s limit on open files or watchers is reached';
  return messageOf(error);
}
