/** What the files of other computers last held, and whether their places here may be written. */
import fs from 'node:fs';
import path from 'node:path';
import { isTaskSkill } from '../../../src-shared/domain/skills.ts';
import { isTaskCopy, STORES } from '../../../src-shared/domain/stores.ts';
import type { Store } from '../../../src-shared/domain/stores.ts';
import { Layout } from '../../claude/layout.ts';
import type { ImportedFile } from '../../history/imports.ts';
import type { VersionRecord } from '../../history/versions.ts';
import { ancestorsOf, isFolder, statOrNull } from '../../system/files.ts';
import { isMarkdownName } from '../../system/paths.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { inspectTarget, leavesProject } from '../target.ts';
import type { Target, TargetContext } from '../target.ts';

export interface Source {
  readonly imported: ImportedFile;
  /** Its path and its store here. */
  readonly path: string;
  readonly store: Store;
  readonly version: VersionRecord;
  /** The file here holds these very bytes. */
  readonly isHere: boolean;
}

/** The latest first. A deletion there deletes nothing here, so it is no source. */
export function sourcesOf({ history, locations }: RepairContext, projects?: readonly string[]): Source[] {
  const all = history.imports.all();
  const byOldPath = Map.groupBy(all, ({ oldPath }) => oldPath);
  const sources = all.flatMap((imported): Source[] => {
    const { waits, last, project, path: file } = imported;
    if (waits || last === null || (projects && !projects.includes(project ?? ''))) return [];
    const version = history.versions.get(last);
    if (byOldPath.get(imported.oldPath)?.some((other) => hasDeletedSince(history, other, version))) return [];
    const known = history.files.get(imported.fileId);
    const store = locations.layout.placeOf(file)?.store ?? known.store;
    const source = { imported, path: file, store, version, isHere: known.sha256 === version.sha256 };
    const isWritten = STORES[store].mayRepair && !isTaskCopy(source) && !isTaskSkill(source);
    return version.sha256 !== null && isWritten ? [source] : [];
  });
  return sources.toSorted((a, b) => b.version.at - a.version.at);
}

/** A computer that has lost its history counts as two, and the second may have deleted what the first last held. */
function hasDeletedSince(
  { imports, versions }: RepairContext['history'],
  other: ImportedFile,
  version: VersionRecord,
): boolean {
  if (other.last === null || other.last === version.id) return false;
  const last = versions.get(other.last);
  if (last.sha256 !== null || last.at <= version.at) return false;
  return imports.versionsOf(other).some((id) => versions.get(id).sha256 === version.sha256);
}

export function canRunCode({ store }: { readonly store: Store }): boolean {
  const { holds } = STORES[store];
  return holds === 'definitions' || holds === 'files';
}

/** As `inspectTarget`, for text from another computer: only the layout here says where that may go. */
export function inspectImportedTarget(context: RepairContext, file: Pick<Source, 'path' | 'store'>): Target {
  const refuse = (cause: string): Refusal => new Refusal(`Cannot write ${file.path}, because ${cause}.`);
  const known = knowingImported(context, file);
  if (!known.locations.layout.placeOf(file.path)) throw refuse('Claude reads no memory there');
  const target = inspectTarget(known, file.path);
  const parent = ancestorsOf(target.realPath).find((folder) => statOrNull(folder));
  let cause: string | null = null;
  if (leavesProject(known, target)) cause = `it leads out of its project, to ${target.realPath}`;
  else if (parent && !isFolder(parent)) cause = `${parent} is a file, not a folder`;
  else if (parent && !takesFiles(parent)) cause = `the folder ${parent} cannot be written`;
  return { ...target, obstacle: target.obstacle ?? (cause ? refuse(cause) : null) };
}

/** A file that instructions import is not in the layout until those instructions have been written. */
function knowingImported(context: RepairContext, file: Pick<Source, 'path' | 'store'>): TargetContext {
  const { history, locations, machine } = context;
  if (file.store !== 'imported' || !isMarkdownName(file.path) || locations.layout.placeOf(file.path)) return context;
  const isRoot = (folder: string): boolean =>
    ['project', 'config'].includes(locations.layout.placeOf(path.join(folder, 'CLAUDE.md'))?.anchor.kind ?? '');
  const root = ancestorsOf(file.path).find(isRoot) ?? path.dirname(file.path);
  // Claude's own folder is made if it is missing, but no other is.
  const owner = locations.configFolders.includes(root) && !isFolder(root) ? path.dirname(root) : root;
  const layout = new Layout([{ kind: 'imported', path: file.path, owner }], machine.platform);
  return { history, locations: { layout } };
}

function takesFiles(folder: string): boolean {
  try {
    fs.accessSync(folder, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** A new file stays as private as it was, and a script stays one. Nothing is setuid, or open to everybody's writes. */
export function withModeOf(target: Target, source: Source): Target {
  const { mode } = source.imported;
  if (target.bytes || mode === null) return target;
  return { ...target, mode: (mode & (canRunCode(source) ? 0o775 : 0o664)) | 0o600 };
}
