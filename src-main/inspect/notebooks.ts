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

const PROJECT_FILE = /^(?:README|CLAUDE|AGENTS|CHANGELOG|CONTRIBUTING)\.md$/;
const MADE_UP_NAME = /^(?:file|file[-_]?name|name|slug|topic|title)\.md$|[<>{}*…]|YYYY/;
const BEFORE_AN_EXAMPLE = /(?:\be\.g\.|\b(?:for example|example:|format:|like this:))[\s,:*"“-]{0,10}$/i;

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

/** For each line of the index, its links to notes that are not there. Examples and the project's files are no notes. */
export function deadLinks(
  context: RepairContext,
  { folder, index, notes }: Notebook,
  lines: readonly string[],
): Link[][] {
  const inside = folder.normalize('NFC');
  const known = new Set(notes.map((note) => note.path.normalize('NFC')));
  const projectFolder = (): string | null | undefined =>
    context.history.files.projects().find(({ id }) => id === index?.project?.id)?.folder;
  const isDead = (link: Link, line: string): boolean => {
    const { targets } = link;
    const [target = ''] = targets;
    if (!target.endsWith('.md') || !isWithin(inside, target) || targets.some((each) => known.has(each))) return false;
    const names = targets.map((each) => path.relative(inside, each));
    const has = (base: string | null | undefined, name: string): boolean =>
      !!base && !!statOrNull(path.join(base, name));
    if (names.some((name) => has(folder, name) || has(projectFolder(), name))) return false;
    if (lastVersionAt(context, link)) return true;
    const [top = '', ...below] = path.relative(inside, target).split(path.sep);
    const isProjects =
      below.length > 0 ? !has(folder, top) && (!projectFolder() || has(projectFolder(), top)) : PROJECT_FILE.test(top);
    return !isProjects && !isExample(link, line);
  };
  return linksIn(lines, folder).map((links, i) => links.filter((link) => isDead(link, lines[i] ?? '')));
}

function isExample(link: Link, line: string): boolean {
  const isIndentedCode = /^(?: {4}|\t)/.test(line) && !/^\s*(?:[-*+]|\d+[.)])\s/.test(line);
  const name = path.basename(link.targets[0] ?? '');
  return isIndentedCode || MADE_UP_NAME.test(name) || BEFORE_AN_EXAMPLE.test(line.slice(0, link.start));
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
