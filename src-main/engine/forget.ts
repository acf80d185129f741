/** Forgetting, from the request to the answer that says where the text still is. */
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ForgetSubject } from '../../src-shared/api/forget-methods.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { FORGOTTEN, SHORTEST_FORGOTTEN } from '../../src-shared/domain/storage.ts';
import type { ForgetPreview, Forgotten } from '../../src-shared/domain/storage.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { importsOf } from '../claude/loading/imports.ts';
import { discardDraft } from '../history/drafts.ts';
import type { FileRecord } from '../history/files.ts';
import { Eraser } from '../history/forgetting/eraser.ts';
import { comparable } from '../history/forgetting/occurrences.ts';
import { WAITING } from '../history/imports.ts';
import { dropMigrationCopy } from '../history/migration.ts';
import { keysOf, markOf } from '../incidents/keys.ts';
import { removeSecrets } from '../inspect/fixes.ts';
import { finishInterrupted } from '../repair/writing/apply.ts';
import { dataFolder } from '../system/data-folder.ts';
import { causeOf, namesIn, readRegular, statOrNull } from '../system/files.ts';
import { Refusal } from '../system/refusal.ts';
import { atOnce, inSlices } from '../system/slices.ts';
import type { Work } from '../system/slices.ts';
import type { Engine } from './engine.ts';
import type { Mode } from './mode.ts';

const SLICE_MS = 20;
const VERDICT_WAIT_MS = 5000;
const LOG = /^stillkept(?:\.1)?\.log$/;
const SET_ASIDE = /^history\.damaged-.*\.db(?:-wal)?$/;

function checkForgettable(text: string): void {
  if (text.trim() === '') throw new Refusal('No text was given, so nothing was forgotten.');
  if (Array.from(text.trim()).length < SHORTEST_FORGOTTEN || FORGOTTEN.includes(comparable(text.trim()))) {
    throw new Refusal(
      `That text is too short or too common to forget safely. Give at least ${SHORTEST_FORGOTTEN} characters that only it has.`,
    );
  }
}

export async function forgetPreview(engine: Engine, subject: ForgetSubject): Promise<ForgetPreview> {
  const { forgetting } = engine.history;
  if (subject.what === 'file') return previewOfFiles(engine, [engine.history.files.get(subject.file)]);
  if (subject.what === 'text') checkForgettable(subject.text);
  const texts = subject.what === 'text' ? [subject.text] : noticedKeys(engine, subject.incident).all;
  const { hashes } = await inSlices(forgetting.look(new Eraser(texts)), SLICE_MS);
  const files = forgetting.filesOfVersionsWith(hashes);
  return { what: 'text', versions: files.length, files: new Set(files).size };
}

export function previewOfFiles(engine: Engine, chosen: readonly FileRecord[]): ForgetPreview {
  const all = withOtherPaths(engine, chosen);
  const versions = all.reduce((sum, { id }) => sum + engine.history.versions.allOfFile(id).length, 0);
  return { what: 'file', versions, files: all.length };
}

export function forgetText(engine: Engine, mode: Mode, text: string): Promise<Forgotten> {
  checkForgettable(text);
  return forgetTexts(engine, mode, [text.trim()]);
}

/** `named` is the path that the user gave. A folder also stands for files of which only transcripts know. */
export async function forgetFiles(
  engine: Engine,
  mode: Mode,
  chosen: readonly FileRecord[],
  named?: string,
): Promise<Forgotten> {
  const forgotten = await erase(engine, mode, () => {
    const all = withOtherPaths(engine, chosen);
    // Under this name, what another computer had of the file stays away wherever its project is matched.
    const imported = all.flatMap(({ id }) => engine.history.imports.ofFile(id)).map(({ oldPath }) => WAITING + oldPath);
    const { versions, twins } = engine.history.forgetting.eraseFiles(all);
    const paths = all.flatMap((file) => [file.path, file.realPath]).concat(named ?? [], imported);
    engine.history.horizons.noteForgetting(engine.machine.now(), paths);
    for (const file of all) {
      engine.locations.forgetFile(file.path);
      discardDraft(engine.history.memos, file.id);
    }
    const liveFiles = all.map((file) => file.path).filter((file) => statOrNull(file));
    return { versions, liveFiles, otherHistories: twins, setAside: inDataFolder(engine, SET_ASIDE) };
  });
  return { what: 'file', ...forgotten, ...(await engine.backups.afterForgetting()) };
}

/** Takes the keys that a notice is about out of their file, if they are still there, and then out of the history. */
export async function removeAndForget(engine: Engine, mode: Mode, incident: Id): Promise<Forgotten> {
  const { file, all, isOnDisk } = noticedKeys(engine, incident);
  const isNoticed = (key: string): boolean => all.includes(key);
  if (isOnDisk) await mode.operate(() => ({ ...removeSecrets(engine, file, isNoticed), kind: 'remove-secrets' }));
  return forgetTexts(engine, mode, all);
}

/** Every path that leads to one of these files goes with it. */
function withOtherPaths({ history: { files } }: Engine, chosen: readonly FileRecord[]): FileRecord[] {
  const realPaths = new Set(chosen.map((file) => file.realPath));
  return [...realPaths].flatMap((realPath) => files.withImported.leadingTo(realPath));
}

/** A notice holds only short hashes, so its keys are looked up in the file and in the version that brought them. */
function noticedKeys({ history }: Engine, incident: Id): { file: FileRecord; all: string[]; isOnDisk: boolean } {
  const { incidents, versions, blobs, files } = history;
  const notice = incidents.get(incident);
  const marks = notice.details.keys ?? [];
  const [noticed] = notice.files;
  if (!noticed || marks.length === 0) throw new Refusal(`Alert ${incident} has no key to forget.`);
  const file = files.get(noticed.file.id);
  const isNoticed = (key: string): boolean => marks.includes(markOf(key));
  const reading = readRegular(file.path);
  const onDisk = keysOf(file.store, reading.state === 'read' ? reading.bytes : null).filter(isNoticed);
  const stored = keysOf(file.store, blobs.find(versions.get(noticed.after).sha256 ?? '')).filter(isNoticed);
  return { file, all: [...onDisk, ...stored], isOnDisk: onDisk.length > 0 };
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
    const changed = forgetting.eraseText(eraser, atOnce(forgetting.look(eraser, seen)).hashes);
    dropErasedImports(engine);
    engine.history.horizons.noteForgetting(engine.machine.now());
    return changed;
  });
  eraseFromLogs(engine, eraser);
  const paths = files.all().map((file) => file.path);
  return {
    what: 'text',
    versions,
    liveFiles: await inSlices(holding(eraser, [...paths, ...forgetting.paths]), SLICE_MS),
    otherHistories: filesNamedBy(engine, eraser),
    setAside: inDataFolder(engine, SET_ASIDE),
    ...(await engine.backups.afterForgetting()),
  };
}

/** The files whose path holds the text, here or on the computer that they came from. */
function filesNamedBy({ history: { files, imports } }: Engine, eraser: Eraser): string[] {
  const holds = (file: string): boolean => eraser.fromText(file) !== file;
  const named = [
    ...files.withImported.all().filter((file) => holds(file.path)),
    ...imports.all().filter(({ oldPath }) => holds(oldPath)),
  ];
  return [...new Set(named.map((file) => file.path))];
}

/** An import is remembered by its path, which erasing leaves whole. One that is kept itself must stay watched. */
function dropErasedImports({ history, locations }: Engine): void {
  const { files, versions, blobs, memos } = history;
  for (const file of files.all()) {
    const importer = memos.read('importers', file.path) as Partial<Record<'imports' | 'found', string[]>> | undefined;
    const bytes = importer && versions.get(file.latest).redacted && blobs.get(file.sha256);
    if (!importer || !bytes) continue;
    const stillNamed = new Set(importsOf(decode(bytes).text, file.path, locations.machineOf(file.path).home));
    const stays = (each: string): boolean => stillNamed.has(each) || files.at(each) !== undefined;
    memos.write('importers', file.path, {
      ...importer,
      imports: importer.imports?.filter(stays),
      found: importer.found?.filter(stays),
    });
  }
}

/** The log quotes no memory, but the cause of a fault can name a file. */
function eraseFromLogs(engine: Engine, eraser: Eraser): void {
  for (const file of inDataFolder(engine, LOG)) {
    const reading = readRegular(file);
    const erased = reading.state === 'read' && eraser.fromBytes(reading.bytes);
    if (erased) fs.writeFileSync(file, erased);
  }
}

async function erase<Result>(engine: Engine, mode: Mode, work: () => Result): Promise<Result> {
  const { history } = engine;
  // A verdict that is on its way needs the text as it was, and would quote it.
  const deadline = performance.now() + VERDICT_WAIT_MS;
  while (history.versions.unjudged().length > 0 && performance.now() < deadline) await sleep(SLICE_MS);
  return mode.exclusively(() => {
    // An operation that was finished later would write the marker to a file.
    finishInterrupted(engine);
    const result = history.transaction(() => {
      engine.backups.record.noteErasure();
      return work();
    });
    try {
      dropMigrationCopy(dataFolder(engine.machine));
      history.forgetting.purge();
      engine.backups.record.noteErasure();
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

function inDataFolder({ machine }: Engine, names: RegExp): string[] {
  const folder = dataFolder(machine);
  return namesIn(folder)
    .filter((name) => names.test(name))
    .map((name) => path.join(folder, name));
}
