/** Memory folders: an index and the notes that it should lead to. */
import path from 'node:path';
import { isTaskCopy, STORES } from '../../src-shared/domain/stores.ts';
import { holdsNotes, INDEX_NAME } from '../claude/memory-index.ts';
import type { FileRecord } from '../history/files.ts';
import type { RepairContext } from '../repair/context.ts';
import { linksIn } from '../repair/formats/links.ts';
import type { Link } from '../repair/formats/links.ts';
import { isWithin, statOrNull } from '../system/files.ts';
import { Refusal } from '../system/refusal.ts';
import { contentsOf } from './contents.ts';
import { unlistedAmong } from './listing.ts';
import type { Mentioning } from './listing.ts';

export interface Notebook {
  readonly folder: string;
  readonly index: FileRecord | undefined;
  readonly notes: readonly FileRecord[];
}

/** Kept files that are on disk now, which those of an unplugged drive are not. */
export function present(files: readonly FileRecord[]): FileRecord[] {
  return files.filter((file) => file.sha256 !== null && !isTaskCopy(file) && statOrNull(file.path));
}

function notebookFolderOf({ locations }: RepairContext, file: FileRecord): string | null {
  const place = holdsNotes(file.store) ? locations.layout.placeOf(file.path) : null;
  if (!place || STORES[place.store].indexCut !== 'agent') return place?.folder ?? null;
  const [agent = '', ...below] = path.relative(place.folder, file.path).split(path.sep);
  return below.length > 0 ? path.join(place.folder, agent) : null;
}

export function notebooksOf(context: RepairContext, files: readonly FileRecord[]): Notebook[] {
  return [...Map.groupBy(files, (file) => notebookFolderOf(context, file))].flatMap(([folder, group]) => {
    if (folder === null) return [];
    const index = group.find((file) => file.path === path.join(folder, INDEX_NAME));
    return { folder, index, notes: group.filter((file) => file !== index) };
  });
}

export function notebookOf(context: RepairContext, file: FileRecord): Notebook {
  const folder = notebookFolderOf(context, file);
  const files = folder ? present(context.history.files.under(folder + path.sep)) : [];
  const notebook = notebooksOf(context, files).find((each) => each.folder === folder);
  if (!notebook) throw new Refusal('That memory folder is gone, so nothing was written.');
  return notebook;
}

/** Without an index, Claude builds one that lists all. */
export function unlistedNotes({ history }: RepairContext, { index, notes }: Notebook): FileRecord[] {
  if (!index) return [];
  const withMentions = (file: FileRecord): Mentioning & { file: FileRecord } => ({
    file,
    path: file.path,
    mentions: contentsOf(history, file).mentions,
  });
  return unlistedAmong(withMentions(index), notes.map(withMentions))
    .map(({ file }) => file)
    .filter((note) => !contentsOf(history, note).isEmpty);
}

/** For each line of the index, its links to notes that are not there. A link may mean a file of the project. */
export function deadLinks(
  { history }: RepairContext,
  { folder, index, notes }: Notebook,
  lines: readonly string[],
): Link[][] {
  const inside = folder.normalize('NFC');
  const known = new Set(notes.map((note) => note.path.normalize('NFC')));
  const projectFolder = (): string | null | undefined =>
    history.files.projects().find(({ id }) => id === index?.project?.id)?.folder;
  const isDead = ({ targets }: Link): boolean => {
    const [target = ''] = targets;
    if (!target.endsWith('.md') || !isWithin(inside, target) || targets.some((each) => known.has(each))) return false;
    const names = targets.map((each) => path.relative(inside, each));
    const isIn = (base?: string | null): boolean => !!base && names.some((name) => statOrNull(path.join(base, name)));
    return !isIn(folder) && !isIn(projectFolder());
  };
  return linksIn(lines, folder).map((links) => links.filter(isDead));
}

/** The last text of a note that is gone, if the history has it. */
export function lastVersionAt({ history }: RepairContext, { targets }: Link): { path: string; sha256: string } | null {
  const file = targets
    .flatMap((each) => [each, each.normalize('NFD')])
    .map((each) => history.files.at(each))
    .find(Boolean);
  const sha256 = file && history.versions.ofFile(file.id).find((version) => version.sha256 !== null)?.sha256;
  return file && sha256 ? { path: file.path, sha256 } : null;
}
