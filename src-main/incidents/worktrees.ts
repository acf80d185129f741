/** A worktree is made to be thrown away, so its removal loses only what was written in it alone. */
import path from 'node:path';
import { without } from '../../src-shared/lines.ts';
import type { Line } from '../../src-shared/lines.ts';
import { STORES } from '../../src-shared/stores.ts';
import type { Atlas, Worktree } from '../claude/atlas.ts';
import { docOf } from '../claude/memory-text.ts';
import { isFolder, readRegular, statOrNull } from '../files.ts';
import type { FileRecord } from '../history/files.ts';
import { GitFile } from './git-file.ts';

export interface RemovedWorktree {
  /** As the file's own path names it. */
  readonly folder: string;
  readonly lost: readonly Line[];
}

function isRemoved({ folder }: Worktree): boolean {
  return !statOrNull(path.join(folder, '.git'));
}

/** Null unless the file went with a worktree whose main checkout is still there. */
export function removedWorktreeOf(atlas: Atlas, file: FileRecord, taken: readonly Line[]): RemovedWorktree | null {
  const worktree = atlas.worktreeOf(file.realPath);
  if (!worktree || !isRemoved(worktree) || !isFolder(worktree.main)) return null;
  const name = path.relative(worktree.folder, file.realPath);
  const inMain = readRegular(path.join(worktree.main, name));
  const inGit = new GitFile(atlas.machine, worktree.main, name, file.store);
  let lost = without(taken, docOf(file.store, inMain.state === 'read' ? inMain.bytes : null));
  if (lost.length > 0) lost = without(lost, ...inGit.recentTexts());
  if (lost.length > 0) lost = without(lost, ...inGit.committedTexts());
  const suffix = path.sep + name;
  return { folder: file.path.endsWith(suffix) ? file.path.slice(0, -suffix.length) : worktree.folder, lost };
}

/** Two checkouts of a repository hold the same text without any having moved. */
export function inOtherCheckouts(atlas: Atlas, one: FileRecord, other: FileRecord): boolean {
  // The repository's memory is shared by all of its checkouts.
  if (STORES[one.store].isSharedByWorktrees || STORES[other.store].isSharedByWorktrees) return false;
  const from = atlas.worktreeOf(one.realPath);
  const to = atlas.worktreeOf(other.realPath);
  const wasBroughtHome = from !== undefined && to === undefined && isRemoved(from);
  return from?.folder !== to?.folder && !wasBroughtHome;
}
