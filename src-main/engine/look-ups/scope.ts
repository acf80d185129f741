/** Which files a model may look up. */
import path from 'node:path';
import type { MemoryFile } from '../../../src-shared/domain/model.ts';
import { isTaskCopy, shelfOf, STORES } from '../../../src-shared/domain/stores.ts';
import { loadsFor } from '../../claude/loading/loads.ts';
import { checkoutOf, memoryRootOf } from '../../claude/project-key.ts';
import type { FileRecord } from '../../history/files.ts';
import type { History } from '../../history/history.ts';
import { isFolder, isWithin, realPathOf } from '../../system/files.ts';
import type { Machine } from '../../system/machine.ts';

/** `.claude` or `.claude/rules/…`, whose files apply to the folder that holds it. */
const INSTRUCTIONS_FOLDER = /[\\/]\.claude(?:[\\/]rules(?:[\\/].*)?)?$/;

export interface Scope {
  /** The folder in which the client works. */
  readonly folder: string;
  readonly allProjects: boolean;
}

export function filesInScope(history: History, machine: Machine, { folder, allProjects }: Scope): FileRecord[] {
  // A chosen file may be a settings file, full of keys that no rule knows.
  const memory = history.files.all().filter((file) => STORES[file.store].holds !== 'files' && !isTaskCopy(file));
  if (allProjects) return memory;
  if (!isFolder(folder)) return memory.filter(isUsersOwn);
  const belongsHere = projectTest(history, machine, realPathOf(folder));
  return memory.filter((file) => isUsersOwn(file) || belongsHere(file));
}

/** Other agents' files are left out: Gemini CLI keeps its notes of every project among them. */
function isUsersOwn(file: MemoryFile): boolean {
  return file.project === null && file.store !== 'other-agents' && shelfOf(file)?.scope === 'user';
}

function projectTest(history: History, machine: Machine, folder: string): (file: FileRecord) => boolean {
  const root = memoryRootOf(folder);
  const projects = history.files.projects().filter((each) => each.folder && memoryRootOf(each.folder) === root);
  const projectIds = new Set(projects.map(({ id }) => id));
  const loading = loadsFor(machine, folder, { subfolders: false });
  const loaded = new Set(loading.files.map((file) => file.path));

  /** Also those that are deleted, and so not loaded. A repository below the folder is a project of its own. */
  function isAboveOrBelow(instructions: string): boolean {
    const holder = path.dirname(instructions).replace(INSTRUCTIONS_FOLDER, '');
    if (isWithin(holder, folder)) return true;
    return isWithin(folder, holder) && !isWithin(folder, machine.home) && checkoutOf(holder) === checkoutOf(folder);
  }

  return (file) => {
    if (loaded.has(file.path) || (file.project && projectIds.has(file.project.id))) return true;
    if (file.store === 'project-instructions') return isAboveOrBelow(file.path);
    return file.store === 'auto-memory' && loading.memoryDir !== null && isWithin(loading.memoryDir, file.path);
  };
}
