/** A worktree is made to be thrown away, so its removal loses only what was written in it alone. */
import path from 'node:path';
import { STORES } from '../../src-shared/domain/stores.ts';
import { without } from '../../src-shared/text/lines.ts';
import type { Line } from '../../src-shared/text/lines.ts';
import { docOf } from '../claude/memory-text.ts';
import type { Worktree } from '../claude/project-folders.ts';
import type { FileRecord } from '../history/files.ts';
import { isFolder, readRegular, statOrNull } from '../system/files.ts';
import { GitFile } from './git-file.ts';
import type { Sources } from './sources.ts';

export interface RemovedWorktree {
  /** As the file's own path names it. */
  readonly folder: string;
  readonly lost: readonly Line[];
}

function isRemoved({ folder }: Worktree): boolean {
  return !statOrNull(path.join(folder, '.git'));
}

/** Null unless the file went with a worktree whose main checkout is still there. */
export function removedWorktreeOf(
  { machine, locations }: Sources,
  file: FileRecord,
  taken: readonly Line[],
): RemovedWorktree | null {
  const worktree = locations.worktreeOf(file.realPath);
  if (!worktree || !isRemoved(worktree) || !isFolder(worktree.main)) return null;
  const name = path.relative(worktree.folder, file.realPath);
  const inMain = readRegular(path.join(worktree.main, name));
  const inGit = new GitFile(machine, worktree.main, name, file.store);
  let lost = without(taken, docOf(file.store, inMain.state === 'read' ? inMain.bytes : null));
  if (lost.length > 0) lost = without(lost, ...inGit.recentTexts());
  if (lost.length > 0) lost = without(lost, ...inGit.committedTexts());
  const suffix = path.sep + name;
  return { folder: file.path.endsWith(suffix) ? file.path.slice(0, -suffix.length) : worktree.folder, lost };
}

/** Two checkouts of a repository hold the same text without any having moved. */
export function inOtherCheckouts({ locations }: Sources, one: FileRecord, other: FileRecord): boolean {
  // The repository's memory is shared by all of its checkouts.
  if (STORES[one.store].isSharedByWorktrees || STORES[other.store].isSharedByWorktrees) return false;
  const from = locations.worktreeOf(one.realPath);
  const to = locations.worktreeOf(other.realPath);
  const wasBroughtHome = from !== undefined && to === undefined && isRemoved(from);
  return from?.folder !== to?.folder && !wasBroughtHome;
}
