/** Forgetting, from the request to the answer that says where the text still is. */
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Id } from '../../src-shared/domain/model.ts';
import { FORGOTTEN, SHORTEST_FORGOTTEN } from '../../src-shared/domain/storage.ts';
import type { Forgotten } from '../../src-shared/domain/storage.ts';
import { Eraser } from '../history/eraser.ts';
import type { FileRecord } from '../history/files.ts';
import { keysOf, markOf } from '../incidents/keys.ts';
import { removeSecrets } from '../inspect/fixes.ts';
import { finishInterrupted } from '../repair/apply.ts';
import { dataFolder } from '../system/data-folder.ts';
import { causeOf, namesIn, readRegular, statOrNull } from '../system/files.ts';
import { Refusal } from '../system/refusal.ts';
import { atOnce, inSlices } from '../system/slices.ts';
import type { Work } from '../system/slices.ts';
import type { Engine } from './engine.ts';
import type { Mode } from './mode.ts';

const SLICE_MS = 20;
const VERDICT_WAIT_MS = 5000;
const SET_ASIDE = /^history\.damaged-.*\.db(?:-wal)?$/;

export function checkForgettable(text: string): void {
  if (text.trim() === '') throw new Refusal('No text was given, so nothing was forgotten.');
  if (Array.from(text.trim()).length < SHORTEST_FORGOTTEN || FORGOTTEN.includes(text.toLowerCase())) {
    throw new Refusal(
      `That text is too short or too common to forget safely. Give at least ${SHORTEST_FORGOTTEN} characters that only it has.`,
    );
  }
}

export function forgetText(engine: Engine, mode: Mode, text: string): Promise<Forgotten> {
  checkForgettable(text);
  return forgetTexts(engine, mode, [text]);
}

/** Every path that leads to one of these files goes with it. */
export async function forgetFiles(engine: Engine, mode: Mode, chosen: readonly FileRecord[]): Promise<Forgotten> {
  const { files, forgetting } = engine.history;
  const realPaths = [...new Set(chosen.map((file) => file.realPath))];
  return erase(engine, mode, () => {
    const all = realPaths.flatMap((realPath) => files.leadingTo(realPath));
    const { versions, twins } = forgetting.eraseFiles(all);
    const liveFiles = all.map((file) => file.path).filter((file) => statOrNull(file));
    return { what: 'file', versions, liveFiles, otherHistories: twins, setAside: setAsideOf(engine) };
  });
}

/** Takes the keys that a notice is about out of their file, if they are still there, and then out of the history. */
export async function removeAndForget(engine: Engine, mode: Mode, incident: Id): Promise<Forgotten> {
  const { incidents, versions, blobs, files } = engine.history;
  const {
    details: { keys: marks = [] },
    files: [noticed],
  } = incidents.get(incident);
  if (!noticed || marks.length === 0) throw new Refusal(`Incident ${incident} has no key to forget.`);
  const file = files.get(noticed.file.id);
  const isNoticed = (key: string): boolean => marks.includes(markOf(key));
  const reading = readRegular(file.path);
  const onDisk = keysOf(file.store, reading.state === 'read' ? reading.bytes : null).filter(isNoticed);
  const stored = keysOf(file.store, blobs.find(versions.get(noticed.after).sha256 ?? '')).filter(isNoticed);
  if (onDisk.length) await mode.operate(() => ({ ...removeSecrets(engine, file, isNoticed), kind: 'remove-secrets' }));
  return forgetTexts(engine, mode, [...onDisk, ...stored]);
}

async function forgetTexts(engine: Engine, mode: Mode, texts: readonly string[]): Promise<Forgotten> {
  const { files, forgetting, incidents } = engine.history;
  const eraser = new Eraser(texts);
  const marks = new Set(texts.map(markOf));
  const seen = await inSlices(forgetting.look(eraser), SLICE_MS);
  const versions = await erase(engine, mode, () => {
    // A key that comes back after this deserves a new notice.
    for (const { id, details } of incidents.closedOfKind('secret')) {
      if (details.keys?.some((mark) => marks.has(mark)))
        incidents.annotate(id, { keys: details.keys.filter((mark) => !marks.has(mark)) });
    }
    return forgetting.eraseText(eraser, atOnce(forgetting.look(eraser, seen)).hashes);
  });
  const paths = files.all().map((file) => file.path);
  return {
    what: 'text',
    versions,
    liveFiles: await inSlices(holding(eraser, [...paths, ...forgetting.paths]), SLICE_MS),
    otherHistories: paths.filter((file) => eraser.fromText(file) !== file),
    setAside: setAsideOf(engine),
  };
}

async function erase<Result>(engine: Engine, mode: Mode, work: () => Result): Promise<Result> {
  const { history } = engine;
  // A verdict that is on its way needs the text as it was, and would quote it.
  const deadline = performance.now() + VERDICT_WAIT_MS;
  while (history.versions.unjudged().length > 0 && performance.now() < deadline) await sleep(SLICE_MS);
  return mode.exclusively(() => {
    // An operation that was finished later would write the marker to a file.
    finishInterrupted(engine);
    const result = history.transaction(work);
    try {
      history.forgetting.purge();
    } catch (error) {
      throw new Refusal(
        `It is gone from the history, but traces may remain in the database file, because ${causeOf(error)}. ` +
          'Forgetting any text clears them, so try that once this is mended.',
      );
    }
    return result;
  });
}

function* holding(eraser: Eraser, paths: readonly string[]): Work<string[]> {
  const found: string[] = [];
  for (const file of new Set(paths)) {
    const reading = readRegular(file);
    if (reading.state === 'read' && eraser.fromBytes(reading.bytes)) found.push(file);
    yield;
  }
  return found;
}

function setAsideOf({ machine }: Engine): string[] {
  const folder = dataFolder(machine);
  return namesIn(folder)
    .filter((name) => SET_ASIDE.test(name))
    .map((name) => path.join(folder, name));
}
