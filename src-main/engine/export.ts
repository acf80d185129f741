/** Writes the history out as plain files with a manifest, one version at a time. docs/format.md has the format. */
import fs from 'node:fs';
import path from 'node:path';
import type { Exported } from '../../src-shared/domain/storage.ts';
import { fileTitle } from '../../src-shared/wording/phrases.ts';
import { placesOf } from '../claude/moving/places-of.ts';
import { iso } from '../history/database.ts';
import type { FileRecord } from '../history/files.ts';
import type { History } from '../history/history.ts';
import { COMPUTER } from '../history/snapshot.ts';
import { BEFORE_ALL } from '../history/versions.ts';
import type { VersionRecord } from '../history/versions.ts';
import { causeOf, isFolder, statOrNull } from '../system/files.ts';
import { asObject, asText } from '../system/json.ts';
import { resolvePath } from '../system/paths.ts';
import { Refusal } from '../system/refusal.ts';
import { inSlices } from '../system/slices.ts';
import type { Work } from '../system/slices.ts';
import { whyNoDestination } from './destination.ts';
import type { Engine } from './engine.ts';

export const EXPORT_FORMAT = 1;
export const EXPORT_MANIFEST = 'manifest.json';
export const UNFINISHED_MANIFEST = 'manifest.unfinished';

const SLICE_MS = 20;
const LONGEST_NAME = 48;
const PRIVATE_FOLDER = { recursive: true, mode: 0o700 };

export async function exportHistory(engine: Engine, given: string): Promise<Exported> {
  const folder = resolvePath(given);
  try {
    checkDestination(engine, folder);
    fs.mkdirSync(folder, PRIVATE_FOLDER);
    return await inSlices(writeAll(engine.history, folder, headingOf(engine)), SLICE_MS);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`The export to ${folder} is not complete, because ${causeOf(error)}. The history is unchanged.`);
  }
}

function checkDestination(engine: Engine, folder: string): void {
  const refuse = (cause: string): Refusal =>
    new Refusal(`Cannot export to ${folder}, because ${cause}. Choose a new or empty folder elsewhere.`);
  const objection = whyNoDestination(engine, folder);
  if (objection) throw refuse(objection);
  if (!statOrNull(folder, { follow: false })) return;
  if (!isFolder(folder)) throw refuse('it is not a folder');
  if (fs.readdirSync(folder).length > 0) throw refuse('it is not empty');
}

/** An export must work on a full disk, so it writes nothing to the history. */
function headingOf({ history, locations, machine }: Engine): object {
  const places = placesOf(locations, machine, <Value>(topic: string) => {
    const memo = history.memos.open<Value>(topic);
    return { ...memo, set: () => {} };
  });
  const id = asText(asObject(history.memos.read(...COMPUTER))?.id);
  return { format: EXPORT_FORMAT, exportedAt: iso(machine.now()), ...(id && { computer: { id } }), places };
}

/** The leading ids keep names apart where case is ignored, and clear of those that Windows reserves. */
function nameOf(file: FileRecord, { id, at }: VersionRecord): string {
  const words = Array.from(
    fileTitle(file)
      .replace(/\.(?:md|json)$/i, '')
      .replace(/[^\p{L}\p{N}]+/gu, '-'),
  );
  const time = iso(at).replace(/[-:]|\.\d+/g, '');
  const extension = file.path.endsWith('.json') ? 'json' : 'md';
  return `files/${file.id}-${words.slice(0, LONGEST_NAME).join('')}/${id}-${time}.${extension}`;
}

/** One at a time, since other work may thin or forget versions between two of them. */
function* oldestFirst({ versions }: History): Generator<VersionRecord> {
  let [version] = versions.following(BEFORE_ALL, 1);
  while (version) {
    yield version;
    [version] = versions.following(version, 1);
  }
}

function* writeAll(history: History, folder: string, heading: object): Work<Exported> {
  const { versions, files, blobs } = history;
  // The manifest gets its name last, so that an export which was cut short does not pass for a whole one.
  const unfinished = path.join(folder, UNFINISHED_MANIFEST);
  const manifest = fs.openSync(unfinished, 'wx', 0o600);
  const lastStored = versions.lastStored;
  const heads = new Set(files.all().map((file) => file.latest));
  const seen = new Set<number>();
  let written = 0;
  let damaged = 0;
  try {
    fs.appendFileSync(manifest, `${JSON.stringify(heading).slice(0, -1)},"versions":[`);
    for (const version of oldestFirst(history)) {
      // What is stored meanwhile is left out, so that an export beside a busy watcher ends.
      if (version.id > lastStored) continue;
      const { id, sha256, author, verdict, redacted, source, exact, loadedOnly, byClaude } = version;
      const file = files.get(version.fileId);
      const bytes = sha256 === null ? null : blobs.find(sha256);
      const name = bytes && nameOf(file, version);
      if (name) {
        fs.mkdirSync(path.join(folder, path.dirname(name)), PRIVATE_FOLDER);
        fs.writeFileSync(path.join(folder, name), bytes, { mode: 0o600, flag: 'wx' });
      }
      const isDamaged = sha256 !== null && !bytes;
      const entry = { id, path: file.path, store: file.store, at: iso(version.at), sha256, file: name };
      const marks = { redacted, damaged: isDamaged, source, exact, loadedOnly, byClaude, head: heads.has(id) };
      const line = JSON.stringify({ ...entry, verdict, author, ...marks, mode: file.mode });
      fs.appendFileSync(manifest, `${written > 0 ? ',' : ''}\n${line}`);
      written++;
      damaged += Number(isDamaged);
      seen.add(file.id);
      yield;
    }
    fs.appendFileSync(manifest, '\n]}\n');
  } finally {
    fs.closeSync(manifest);
  }
  fs.renameSync(unfinished, path.join(folder, EXPORT_MANIFEST));
  return { folder, files: seen.size, versions: written, damaged };
}
