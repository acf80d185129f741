/** The single files that the user asks to keep, beyond those that Stillkept finds by itself. */
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Keeping } from '../../src-shared/api/command-methods.ts';
import { dataFolder } from '../system/data-folder.ts';
import { isFolder, isWithin, readRegular, realPathOf, sha256, statOrNull } from '../system/files.ts';
import { resolvePath } from '../system/paths.ts';
import { Refusal } from '../system/refusal.ts';
import type { Engine } from './engine.ts';
import type { Mode } from './mode.ts';

const WATCHER_WAIT_MS = 5000;

/** Returns the hash of what the file holds, or null if it was kept already. */
export function choose(engine: Engine, file: string): string | null {
  const { settings, machine } = engine;
  const refuse = (cause: string): Refusal => new Refusal(`Cannot keep ${file}, because ${cause}.`);
  if (isFolder(file)) throw refuse('it is a folder. Name the files in it one by one');
  const data = dataFolder(machine);
  if (isWithin(data, file) || isWithin(realPathOf(data), realPathOf(file))) throw refuse('it is Stillkept’s own data');
  // Merely opening a device can have an effect.
  if (statOrNull(file)?.isFile() === false) throw refuse('it is not a regular file');
  const reading = readRegular(file);
  if (reading.state === 'missing') throw refuse('there is no such file');
  if (reading.state === 'unreadable') throw refuse(reading.cause);
  if (isKept(engine, file)) return null;
  settings.change({ chosenFiles: [...settings.current.chosenFiles, file] });
  return sha256(reading.bytes);
}

function isKept({ settings, locations, history }: Engine, file: string): boolean {
  if (settings.current.chosenFiles.includes(file)) return true;
  const isWatched = (each: string): boolean => locations.layout.placeOf(each) !== null;
  return history.files.leadingTo(realPathOf(file)).some((kept) => kept.sha256 !== null && isWatched(kept.path));
}

/** Answers once the first version is stored, so that the file may be lost the next moment. */
export async function keep(engine: Engine, mode: Mode, given: string): Promise<Keeping> {
  const file = resolvePath(given);
  const hash = await mode.exclusively(() => choose(engine, file));
  if (hash === null) return { path: file, changed: false };
  // A watcher follows the settings by itself.
  if (!mode.watching) engine.locations.choose(engine.settings.current);
  await mode.catchUp();
  const isStored = (): boolean => engine.history.files.at(file)?.sha256 === hash;
  const deadline = performance.now() + WATCHER_WAIT_MS;
  while (mode.watching && !isStored() && performance.now() < deadline) await sleep(20);
  return { path: file, changed: true };
}

/** Its history stays. Its open incidents are dismissed, since nothing would ever resolve them. */
export function stopKeeping({ settings, history, machine, locations }: Engine, given: string): Keeping {
  const named = resolvePath(given);
  const chosen = settings.current.chosenFiles;
  const file = chosen.find((each) => each === named) ?? chosen.find((each) => realPathOf(each) === realPathOf(named));
  if (!file) {
    const cause = locations.layout.placeOf(named) ? 'Stillkept keeps it by itself' : 'it is not being kept';
    throw new Refusal(`Cannot stop keeping ${named}, because ${cause}. “stillkept keep --list” shows those you chose.`);
  }
  settings.change({ chosenFiles: chosen.filter((each) => each !== file) });
  const kept = history.files.at(file);
  for (const { id } of kept?.store === 'chosen' ? history.incidents.openOnFile(kept.id) : []) {
    if (history.incidents.losses(id).every(({ fileId }) => fileId === kept?.id))
      history.incidents.close(id, 'dismissed', machine.now());
  }
  return { path: file, changed: true };
}

/** Claude Code's own settings, which are kept only on request because they can hold keys. */
export function unkeptSettings(engine: Engine): string[] {
  return engine.locations.configFolders
    .map((folder) => path.join(folder, 'settings.json'))
    .filter((file) => statOrNull(file)?.isFile() && !engine.settings.current.chosenFiles.includes(file));
}
