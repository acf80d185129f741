/**
 * chokidar, used only to learn that something happened to a name in a folder. It is told to ignore everything inside:
 * its own events are throttled and miss short-lived versions, and tracking each file would cost most of the memory.
 */
import path from 'node:path';
import { FSWatcher } from 'chokidar';
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { ancestorsOf, codeOf } from '../system/files.ts';

export interface FolderListener {
  /** `name` is null when the system does not say. */
  changed(folder: string, name: string | null): void;
  fail(cause: string): void;
}

/** chokidar would `lstat` every entry of a folder before ignoring it. This method is internal to it: one more reason for the pin. */
class UnlistingWatcher extends FSWatcher {
  override createScanStream(): undefined {
    return undefined;
  }
}

interface Armed {
  readonly identity: string;
  readonly batch: Batch;
}

/** chokidar says `ready` once, so folders that are added together share a watcher of their own. */
interface Batch {
  readonly watcher: FSWatcher;
  folders: number;
}

/**
 * On macOS and Windows one recursive watch on each of Claude's own trees stands for all the folders in it.
 * That is cheaper there, and on Windows a watch inside a folder would stop it from being renamed.
 */
export function outermost(
  folders: ReadonlyMap<string, string>,
  trees: ReadonlySet<string>,
): ReadonlyMap<string, string> {
  if (trees.size === 0) return folders;
  const isCovered = (folder: string): boolean => ancestorsOf(folder).some((up) => trees.has(up) && folders.has(up));
  return new Map([...folders].filter(([folder]) => !isCovered(folder)));
}

export class FolderEvents {
  readonly #listener: FolderListener;
  readonly #armed = new Map<string, Armed>();

  constructor(listener: FolderListener) {
    this.#listener = listener;
  }

  /** Listens to exactly these folders, given with their identities. Resolves to those that were not heard before. */
  async listenTo(folders: ReadonlyMap<string, string>, trees: ReadonlySet<string>): Promise<string[]> {
    const wanted = outermost(folders, trees);
    // The old watch goes first: a new one on the same path would share its dead handle.
    for (const [folder, { identity }] of this.#armed) if (wanted.get(folder) !== identity) this.drop(folder);
    const fresh = [...wanted].filter(([folder]) => !this.#armed.has(folder));
    const groups = Map.groupBy(fresh, ([folder]) => trees.has(folder));
    await Promise.all(Array.from(groups, ([recursive, group]) => this.#arm(new Map(group), recursive)));
    return fresh.map(([folder]) => folder);
  }

  drop(folder: string): void {
    const batch = this.#armed.get(folder)?.batch;
    if (!batch) return;
    this.#armed.delete(folder);
    batch.watcher.unwatch(folder);
    if (--batch.folders === 0) this.#close(batch);
  }

  dropAll(): void {
    for (const batch of new Set(Array.from(this.#armed.values(), (armed) => armed.batch))) this.#close(batch);
    this.#armed.clear();
  }

  #close({ watcher }: Batch): void {
    // Whoever waits for it to be ready must not wait for ever.
    watcher.emit('ready');
    watcher.close().catch(() => undefined);
  }

  #arm(folders: ReadonlyMap<string, string>, recursive: boolean): Promise<void> {
    const watcher = new UnlistingWatcher({
      ignored: (file) => !folders.has(path.normalize(file)),
      ignoreInitial: true,
      atomic: false,
      ...(recursive ? { backend: 'native-recursive' } : { backend: 'native', depth: 0 }),
    });
    watcher.add([...folders.keys()]);
    const batch = { watcher, folders: folders.size };
    for (const [folder, identity] of folders) this.#armed.set(folder, { identity, batch });
    watcher.on('raw', (_event, name, details) => {
      const folder = path.normalize((details as { watchedPath: string }).watchedPath);
      if (!name) return this.#listener.changed(folder, null);
      const file = path.resolve(folder, name);
      this.#listener.changed(path.dirname(file), path.basename(file));
    });
    watcher.on('all', (_event, folder) => this.#listener.changed(path.normalize(folder), null));
    watcher.on('error', (error) => this.#listener.fail(watchFailure(error)));
    return new Promise((resolve) => watcher.once('ready', resolve));
  }
}

function watchFailure(error: unknown): string {
  if (codeOf(error) === 'ENOSPC')
    return 'the system’s limit on watched folders is reached (raise fs.inotify.max_user_watches)';
  if (codeOf(error) === 'EMFILE') return 'the system’s limit on open files or watchers is reached';
  return messageOf(error);
}
