/** Shapes notes for reading: what each is about, and how they link to each other. */
import path from 'node:path';
import type { IndexCut } from '../../../src-shared/domain/loading.ts';
import type { Note, NoteSummary } from '../../../src-shared/domain/memory.ts';
import type { Id, MemoryFile } from '../../../src-shared/domain/model.ts';
import { isTaskSkill } from '../../../src-shared/domain/skills.ts';
import { formatOf, isTaskCopy, shelfOf, STORE_IDS, STORES } from '../../../src-shared/domain/stores.ts';
import { cutIndex } from '../../claude/loading/index-cut.ts';
import { isIndex } from '../../claude/memory-index.ts';
import { readableText } from '../../claude/memory-text.ts';
import { referencesIn, parseNote } from '../../claude/note.ts';
import type { ParsedNote } from '../../claude/note.ts';
import { currentOrStoredBytes } from '../../history/current-bytes.ts';
import { iso } from '../../history/database.ts';
import { publicFile } from '../../history/files.ts';
import type { FileRecord } from '../../history/files.ts';
import type { History } from '../../history/history.ts';
import { folderOfSkill, lastBytes, skillIn } from '../../repair/kept-skill.ts';
import type { KeptSkill } from '../../repair/kept-skill.ts';
import { captionOf, entriesIn } from './note-titles.ts';
import type { Caption } from './note-titles.ts';

const LONGEST_BODY = 100_000;

export interface ReadNote extends ParsedNote {
  readonly file: MemoryFile;
}

type Entries = ReadonlyMap<string, Caption>;

export function noteFrom(file: MemoryFile, bytes: Uint8Array | null): ReadNote {
  if (formatOf(file) === 'markdown') return { ...parseNote(bytes), file: publicFile(file) };
  const body = readableText(file.store, bytes);
  return { name: null, type: null, description: null, frontmatterLines: 0, body, file: publicFile(file) };
}

export function readCurrent(history: History, file: MemoryFile): ReadNote {
  const isKeptAfterItWent = file.sha256 === null && isTaskSkill(file);
  return noteFrom(file, isKeptAfterItWent ? lastBytes(history, file) : currentOrStoredBytes(history, file.id));
}

export function filesOfProject(history: History, project: Id | undefined): FileRecord[] {
  return history.files.matching({ project }).filter((file) => file.project?.id === project && !isTaskCopy(file));
}

export function presentNotes(history: History, project: Id | undefined): ReadNote[] {
  return filesOfProject(history, project)
    .filter((file) => file.sha256 !== null && !folderOfSkill(file))
    .map((file) => readCurrent(history, file));
}

export function entriesAmong(notes: readonly ReadNote[]): Entries {
  const indexes = notes.filter(({ file }) => isIndex(file));
  return new Map(indexes.flatMap(({ file, body }) => [...entriesIn(file.path, body.slice(0, LONGEST_BODY))]));
}

export function summaryOf(note: ReadNote, entries: Entries): NoteSummary {
  const { file, type } = note;
  const kind = shelfOf(file)?.name ?? STORES[file.store].label;
  return { file, kind, type, ...captionOf(note, file, entries), skill: null };
}

function asSkill<Summary extends NoteSummary>(summary: Summary, kept: KeptSkill): Summary {
  const skill = {
    name: kept.name,
    isOfTask: isTaskSkill(summary.file),
    isGone: kept.isGone,
    files: kept.files.map((each) => ({ id: each.file.id, name: each.name })),
  };
  return { ...summary, title: kept.name, skill };
}

/** Each skill once, by its first file. One that went with its task stays, since nothing else would offer it. */
function skillsAmong(history: History, files: readonly MemoryFile[]): NoteSummary[] {
  const listed = files.filter((file) => file.sha256 !== null || isTaskSkill(file));
  const folders = new Set(listed.flatMap((file) => folderOfSkill(file) ?? []));
  return Array.from(folders, (folder) => skillIn(history, folder))
    .toSorted((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }))
    .flatMap((skill) =>
      skill.files.slice(0, 1).map(({ file }) => asSkill(summaryOf(readCurrent(history, file), new Map()), skill)),
    );
}

/** Indexes first, then memory by title, then all else. */
export function inListOrder<Summary extends NoteSummary>(notes: readonly Summary[]): Summary[] {
  const rank = ({ file }: NoteSummary): number => {
    if (STORES[file.store].isBeyondMemory) return STORE_IDS.indexOf(file.store);
    return isIndex(file) ? -1 : 0;
  };
  const collator = new Intl.Collator(undefined, { numeric: true });
  return notes.toSorted((a, b) => rank(a) - rank(b) || collator.compare(a.title, b.title));
}

/** Without a project, the notes that belong to none. */
export function notesOf(history: History, project: Id | undefined): NoteSummary[] {
  const notes = presentNotes(history, project);
  const entries = entriesAmong(notes);
  const skills = skillsAmong(history, filesOfProject(history, project));
  return inListOrder([...notes.map((note) => summaryOf(note, entries)), ...skills]);
}

/** Whether Cowork cuts its own index is not known. */
function cutOf(history: History, file: MemoryFile): IndexCut | null {
  const { indexCut } = STORES[file.store];
  const bytes = isIndex(file) && indexCut && currentOrStoredBytes(history, file.id);
  return bytes ? cutIndex(bytes, indexCut) : null;
}

export function noteWithLinks(history: History, id: Id): Note {
  const read = readCurrent(history, history.files.get(id));
  const cut = cutOf(history, read.file);
  const folder = folderOfSkill(read.file);
  const skill = folder ? skillIn(history, folder) : null;
  const neighbours =
    skill?.files.map(({ file }) => readCurrent(history, file)) ?? presentNotes(history, read.file.project?.id);
  const note = {
    ...linkedNote(history, read, neighbours, entriesAmong(neighbours)),
    cut,
    loadedBodyLines: cut?.firstCutLine ? Math.max(0, cut.firstCutLine - 1 - read.frontmatterLines) : null,
  };
  return skill ? asSkill(note, skill) : note;
}

export function linkedNote(history: History, note: ReadNote, neighbours: readonly ReadNote[], entries: Entries): Note {
  const { id, latest } = note.file;
  const linksOf = linkerAmong(neighbours);
  const linksHere = (other: ReadNote): boolean =>
    other.file.id !== id && linksOf(other).some(({ file }) => file === id);
  return {
    ...summaryOf(note, entries),
    // Above the text itself, a description that was taken from it would only repeat it.
    description: note.description,
    at: iso(history.versions.get(latest).at),
    body: note.body.length > LONGEST_BODY ? note.body.slice(0, LONGEST_BODY).replace(/(?<=\n)[^\n]*$/, '') : note.body,
    truncated: note.body.length > LONGEST_BODY,
    cut: null,
    loadedBodyLines: null,
    links: linksOf(note),
    linkedFrom: neighbours
      .filter(linksHere)
      .map((other) => ({ ...other.file, title: summaryOf(other, entries).title })),
  };
}

/** Claude Code makes a slug of a note's name, and leaves the links to it as they were written. */
function slug(name: string): string {
  return name
    .toLowerCase()
    .replace(/\.md$/, '')
    .replace(/[\s_-]+/g, '-');
}

export function linkerAmong(notes: readonly ReadNote[]): (from: ReadNote) => Note['links'] {
  const byPath = new Map(notes.map(({ file }) => [file.path, file]));
  const names = notes.flatMap(({ file, name }) =>
    [name ?? [], path.basename(file.path)].flat().map((each) => ({ file, slug: slug(each) })),
  );
  const byName = Map.groupBy(names, (each) => each.slug);
  return ({ file: from, body }) => {
    const folder = path.dirname(from.path);
    const named = (name: string): MemoryFile | undefined => {
      const files = byName.get(slug(name.trim()))?.map(({ file }) => file) ?? [];
      return (
        files.find((file) => path.dirname(file.path) === folder) ?? files.find(({ store }) => store === from.store)
      );
    };
    const meant = (written: string): MemoryFile | undefined => {
      const name = written.replace(/#.*/, '');
      return named(written) ?? named(name) ?? byPath.get(path.resolve(folder, name.replace(/(?:\.md)?$/, '.md')));
    };
    const found = referencesIn(body.slice(0, LONGEST_BODY));
    return [
      ...found.names.map((name) => ({ target: `[[${name}]]`, to: meant(name) })),
      ...found.addresses.map((target) => ({ target, to: byPath.get(path.resolve(folder, target)) })),
    ].flatMap(({ target, to }) => (to ? { target, file: to.id } : []));
  };
}
