/** How a watcher hears that another process has changed its history or its settings. */
import fs from 'node:fs';
import path from 'node:path';
import { USE_MARK } from '../claude/plugin-records.ts';
import { HISTORY_FILE } from '../history/schema.ts';
import { SETTINGS_FILE } from '../system/data-folder.ts';

export const WATCH_LOCK = 'watch.lock';

/**
 * A command sets the time of the watcher's lock file. The database's log is no sign: the watcher writes it too, it is
 * written before the commit shows, and macOS does not report it: https://github.com/emcrisostomo/fswatch/issues/150
 */
export function wakeWatcher(folder: string): void {
  const now = new Date();
  try {
    fs.utimesSync(path.join(folder, WATCH_LOCK), now, now);
  } catch {
    // The watcher also looks by itself, now and then.
  }
}

interface Listener {
  changed(): void;
  /** A session has used the plugin, and may have left a record. */
  pluginUsed(): void;
  /** The system gives no events, or no more. */
  failed(): void;
}

/** Returns the function that stops listening. On Windows this holds no folder that the open history does not hold. */
export function listenToDataFolder(folder: string, listener: Listener): () => void {
  // The folder's own removal or move is reported under its own name.
  const alwaysNews = new Set([WATCH_LOCK, SETTINGS_FILE, `${HISTORY_FILE}.damaged`, path.basename(folder)]);
  try {
    const watcher = fs.watch(folder, (event, name) => {
      if (name === USE_MARK) listener.pluginUsed();
      if (name === null || alwaysNews.has(name) || (name === HISTORY_FILE && event === 'rename')) listener.changed();
    });
    watcher.on('error', () => listener.failed());
    return () => watcher.close();
  } catch {
    listener.failed();
    return () => undefined;
  }
}
