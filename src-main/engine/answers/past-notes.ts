/** Notes that are no longer as they were: those of an earlier day, and those that were deleted. */
import path from 'node:path';
import type { MemoryOnDay, PastNote, PastNoteSummary } from '../../../src-shared/domain/memory.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import { isTaskSkill } from '../../../src-shared/domain/skills.ts';
import { INDEX_NAME } from '../../claude/memory-index.ts';
import { parseNote } from '../../claude/note.ts';
import { iso } from '../../history/database.ts';
import { publicFile } from '../../history/files.ts';
import type { FileRecord } from '../../history/files.ts';
import type { History } from '../../history/history.ts';
import type { VersionRecord } from '../../history/versions.ts';
import { Refusal } from '../../system/refusal.ts';
import type { Engine } from '../engine.ts';
import { entriesIn } from './note-titles.ts';
import type { Caption } from './note-titles.ts';
import { entriesAmong, filesOfProject, inListOrder, linkedNote, noteFrom, presentNotes, summaryOf } from './notes.ts';
import type { ReadNote } from './notes.ts';
import { spacesByProject } from './store-map.ts';

/** In local time, which is how a date and time without a zone is read. */
function endOf(day: string): number {
  return new Date(`${day}T23:59:59.999`).getTime();
}

function withVersion(file: FileRecord, version: VersionRecord | undefined): FileRecord | undefined {
  return version?.sha256 ? { ...file, latest: version.id, sha256: version.sha256 } : undefined;
}

/** The files that existed at the end of that day, each with that day's version as its latest. */
export function filesOnDay(history: History, project: Id | undefined, day: string): FileRecord[] {
  const time = endOf(day);
  return filesOfProject(history, project).flatMap(
    (file) => withVersion(file, history.versions.asOfAnywhere(file.id, time)) ?? [],
  );
}

/** Never from the disk, so what was forgotten stays forgotten. */
export function readStored(history: History, file: FileRecord): ReadNote {
  return noteFrom(file, history.blobs.get(file.sha256));
}

function pastFactsOf(history: History, then: ReadNote['file']): PastNoteSummary['past'] {
  const now = history.files.get(then.id);
  const isDeleted = now.sha256 === null;
  return {
    version: then.latest,
    isRebuilt: history.versions.get(then.latest).source === 'transcript',
    hasChanged: now.sha256 !== then.sha256,
    deletedAt: isDeleted ? iso(history.versions.get(now.latest).at) : null,
  };
}

export function memoryOnDay(engine: Engine, project: Id | undefined, day: string): MemoryOnDay {
  const { history } = engine;
  const time = endOf(day);
  const notes = filesOnDay(history, project, day).map((file) => readStored(history, file));
  const entries = entriesAmong(notes);
  const instructions = project === undefined ? '' : (spacesByProject(engine, time).get(project)?.instructions ?? '');
  const beginning = notes.length > 0 || instructions ? time : beginningOf(history, project);
  return {
    notes: inListOrder(notes.map((note) => ({ ...summaryOf(note, entries), past: pastFactsOf(history, note.file) }))),
    instructions,
    beginsAt: beginning > time && Number.isFinite(beginning) ? iso(beginning) : null,
    isBeforeWatching: time < history.runs.firstStartedAt,
  };
}

function beginningOf(history: History, project: Id | undefined): number {
  return filesOfProject(history, project)
    .flatMap((file) => history.versions.around(file.id, 0).later ?? [])
    .reduce((earliest, { at, changedAt }) => Math.min(earliest, at, changedAt), Infinity);
}

function beforeDeletion(history: History, file: FileRecord): FileRecord | undefined {
  let version: VersionRecord | undefined = history.versions.get(file.latest);
  while (version?.sha256 === null) version = history.versions.previous(version);
  return withVersion(file, version);
}

/** A note's entry goes just before or after the note does, so the index is read on both sides of its last change. */
function entriesAtDeletion({ files, versions, blobs }: History, file: FileRecord): Map<string, Caption> {
  const index = files.at(path.join(path.dirname(file.path), INDEX_NAME));
  const then = index && versions.asOf(index.id, versions.get(file.latest).at);
  if (!then) return new Map();
  const name = path.basename(file.path);
  const lines = [versions.previous(then), then]
    .flatMap((version) => parseNote(blobs.get(version?.sha256 ?? null)).body.split('\n'))
    .filter((line) => line.includes(name) || line.includes(encodeURI(name)));
  return entriesIn(then.path, lines.join('\n'));
}

/** The last to go comes first. A skill that went with its task is still among today's notes. */
export function deletedNotes(history: History, project: Id | undefined): PastNoteSummary[] {
  return filesOfProject(history, project)
    .filter((file) => file.sha256 === null && !isTaskSkill(file))
    .flatMap((file) => {
      const last = beforeDeletion(history, file);
      if (!last) return [];
      const summary = summaryOf(readStored(history, last), entriesAtDeletion(history, file));
      return { ...summary, past: pastFactsOf(history, last) };
    })
    .toSorted((a, b) => (b.past.deletedAt ?? '').localeCompare(a.past.deletedAt ?? ''));
}

/** Among the notes of that day. Without a day, a deleted note's last text among today's notes. */
export function pastNote(history: History, id: Id, day: string | undefined): PastNote | null {
  const file = history.files.get(id);
  const project = file.project?.id;
  const then = day ? withVersion(file, history.versions.asOfAnywhere(id, endOf(day))) : beforeDeletion(history, file);
  if (!then && day) return null;
  if (!then) throw new Refusal(`The history no longer holds any text of ${file.path}.`);
  const neighbours = day
    ? filesOnDay(history, project, day).map((each) => readStored(history, each))
    : presentNotes(history, project);
  const entries = day
    ? entriesAmong(neighbours)
    : new Map([...entriesAmong(neighbours), ...entriesAtDeletion(history, file)]);
  const note = linkedNote(history, readStored(history, then), neighbours, entries);
  return { ...note, file: publicFile(file), past: pastFactsOf(history, then) };
}
