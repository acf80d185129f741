/** Shapes notes for reading: what each is about, and how they link to each other. */
import path from 'node:path';
import type { IndexCut } from '../../../src-shared/domain/loading.ts';
import type { Note, NoteSummary } from '../../../src-shared/domain/memory.ts';
import type { Id, MemoryFile } from '../../../src-shared/domain/model.ts';
import { isMarkdown, isTaskCopy, shelfOf, STORES } from '../../../src-shared/domain/stores.ts';
import { cutIndex } from '../../claude/loading/index-cut.ts';
import { isIndex } from '../../claude/memory-index.ts';
import { readableText } from '../../claude/memory-text.ts';
import { referencesIn, parseNote } from '../../claude/note.ts';
import type { ParsedNote } from '../../claude/note.ts';
import { currentOrStoredBytes } from '../../history/current-bytes.ts';
import { iso } from '../../history/database.ts';
import { publicFile } from '../../history/files.ts';
import type { History } from '../../history/history.ts';

const LONGEST_BODY = 100_000;

interface ReadNote extends ParsedNote {
  readonly file: MemoryFile;
}

function read(history: History, file: MemoryFile): ReadNote {
  const bytes = currentOrStoredBytes(history, file.id);
  const readable = !isMarkdown(file) ? Buffer.from(readableText(file.store, bytes)) : bytes;
  return { ...parseNote(readable), file: publicFile(file) };
}

function readProject(history: History, project: Id | undefined): ReadNote[] {
  return history.files
    .matching({ project })
    .filter((file) => file.project?.id === project && file.sha256 !== null && !isTaskCopy(file))
    .map((file) => read(history, file));
}

function summaryOf({ file, type, description }: ReadNote): NoteSummary {
  return { file, kind: shelfOf(file)?.name ?? STORES[file.store].label, type, description };
}

/** Indexes first. Without a project, the notes that belong to none. */
export function notesOf(history: History, project: Id | undefined): NoteSummary[] {
  return readProject(history, project)
    .map(summaryOf)
    .toSorted((a, b) => Number(isIndex(b.file)) - Number(isIndex(a.file)));
}

/** Whether Cowork cuts its own index is not known. */
function cutOf(history: History, file: MemoryFile): IndexCut | null {
  const { indexCut } = STORES[file.store];
  const bytes = isIndex(file) && indexCut && currentOrStoredBytes(history, file.id);
  return bytes ? cutIndex(bytes, indexCut) : null;
}

export function noteWithLinks(history: History, id: Id): Note {
  const note = read(history, history.files.get(id));
  const cut = cutOf(history, note.file);
  const neighbours = readProject(history, note.file.project?.id);
  const linksOf = linkerAmong(neighbours);
  const linksHere = (other: ReadNote): boolean =>
    other.file.id !== id && linksOf(other).some(({ file }) => file === id);
  return {
    ...summaryOf(note),
    at: iso(history.versions.get(note.file.latest).at),
    body: note.body.length > LONGEST_BODY ? note.body.slice(0, LONGEST_BODY).replace(/(?<=\n)[^\n]*$/, '') : note.body,
    truncated: note.body.length > LONGEST_BODY,
    cut,
    loadedBodyLines: cut?.firstCutLine ? Math.max(0, cut.firstCutLine - 1 - note.frontmatterLines) : null,
    links: linksOf(note),
    linkedFrom: neighbours.filter(linksHere).map(({ file }) => file),
  };
}

/** Claude Code makes a slug of a note's name, and leaves the links to it as they were written. */
function slug(name: string): string {
  return name
    .toLowerCase()
    .replace(/\.md$/, '')
    .replace(/[\s_-]+/g, '-');
}

function linkerAmong(notes: readonly ReadNote[]): (from: ReadNote) => Note['links'] {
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
    const found = referencesIn(body.slice(0, LONGEST_BODY));
    return [
      ...found.names.map((name) => ({ target: `[[${name}]]`, to: named(name) })),
      ...found.addresses.map((target) => ({ target, to: byPath.get(path.resolve(folder, target)) })),
    ].flatMap(({ target, to }) => (to ? { target, file: to.id } : []));
  };
}
