/** Which versions `stillkept log` lists. */
import path from 'node:path';
import type { Input } from '../../../src-shared/api/methods.ts';
import { loadsFor } from '../../claude/loading/loads.ts';
import type { FileRecord } from '../../history/files.ts';
import type { VersionRecord } from '../../history/versions.ts';
import { isFolder, realPathOf } from '../../system/files.ts';
import { resolvePath } from '../../system/paths.ts';
import { Refusal } from '../../system/refusal.ts';
import type { Engine } from '../engine.ts';
import { filesAt } from '../files-at.ts';

/** The folder may be gone, or be a subfolder or a worktree that shares its repository's auto memory. */
export function filesOfProject({ history, machine }: Engine, given: string): FileRecord[] {
  const files = history.files.withImported;
  const folder = resolvePath(given);
  const spellings = [folder, realPathOf(folder)];
  const exists = isFolder(folder);
  const memoryDir = exists ? loadsFor(machine, folder, { subfolders: false }).memoryDir : null;
  const projects = files.projects().filter((project) => project.folder && spellings.includes(project.folder));
  const found = [
    ...[...spellings, memoryDir].flatMap((each) => (each ? files.under(path.join(each, path.sep)) : [])),
    ...projects.flatMap(({ id }) => files.matching({ project: id })),
  ];
  if (!exists && found.length === 0) throw new Refusal(`There is no folder ${folder}. Name a project by its folder.`);
  return [...new Map(found.map((file) => [file.id, file])).values()];
}

/** A memory file that has no versions, or whose versions were forgotten, has an empty log. */
function filesOfPath({ history, locations }: Engine, given: string): FileRecord[] {
  const file = resolvePath(given);
  const isUnseen = locations.layout.placeOf(file) && !history.files.withImported.at(file);
  return isUnseen ? history.files.leadingTo(realPathOf(file)) : filesAt(history, given);
}

export function logOf(engine: Engine, { path: given, folder, ...query }: Input<'log'>): VersionRecord[] {
  const atPath = given === undefined ? undefined : filesOfPath(engine, given).map(({ id }) => id);
  const inProject = folder === undefined ? undefined : filesOfProject(engine, folder).map(({ id }) => id);
  const files = atPath && inProject ? [...new Set(atPath).intersection(new Set(inProject))] : (atPath ?? inProject);
  return engine.history.versions.matching({ ...query, files });
}
