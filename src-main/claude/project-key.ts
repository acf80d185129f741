/** How Claude Code names a project's folder under `projects`, and which folder's memory a session reads. */
import path from 'node:path';
import { ancestorsOf, isFolder, readText, realPathOf, statOrNull } from '../system/files.ts';
import { composed } from '../system/paths.ts';
import { toLinuxPath } from './wsl.ts';

const LONGEST_KEY = 200;

/** Keys lose information, so they are only ever compared, never decoded. */
export function projectKey(folder: string, platform = process.platform): string {
  const name = composed(folder, platform);
  const key = name.replace(/[^A-Za-z0-9]/g, '-');
  if (key.length <= LONGEST_KEY) return key;
  let hash = 0;
  for (let i = 0; i < name.length; i++) hash = (Math.imul(hash, 31) + name.charCodeAt(i)) | 0;
  return `${key.slice(0, LONGEST_KEY)}-${Math.abs(hash).toString(36)}`;
}

/** A folder has another key when Claude Code runs in WSL. A long key's hash also depends on the drive letter's case. */
export function projectKeys(folder: string, platform = process.platform): string[] {
  const withSmallDrive = folder.replace(/^[A-Z]:/, (drive) => drive.toLowerCase());
  const spellings = [folder, toLinuxPath(folder) ?? folder, folder.length > LONGEST_KEY ? withSmallDrive : folder];
  return [...new Set(spellings)].map((each) => projectKey(each, platform));
}

/** The nearest folder at or above `folder` that holds a `.git` of any kind. */
export function checkoutOf(folder: string): string | null {
  return [folder, ...ancestorsOf(folder)].find((each) => statOrNull(path.join(each, '.git'))) ?? null;
}

/** A checkout's own git folder, which for a worktree or a submodule is elsewhere. */
export function gitFolderOf(checkout: string): string | null {
  const marker = path.join(checkout, '.git');
  if (isFolder(marker)) return marker;
  const pointer = /^gitdir:(.+)/.exec(readText(marker) ?? '')?.[1]?.trim();
  return pointer ? path.resolve(checkout, pointer) : null;
}

/** The folder whose key holds the memory of a session started in `folder`: its repository's main checkout. */
export function memoryRootOf(folder: string): string {
  const real = realPathOf(folder);
  const checkout = checkoutOf(real);
  if (!checkout) return real;
  const gitFolder = gitFolderOf(checkout);
  const pointer = (name: string): string | null => {
    const target = gitFolder && readText(path.join(gitFolder, name))?.trim();
    return gitFolder && target ? realPathOf(path.resolve(gitFolder, target)) : null;
  };
  const common = pointer('commondir');
  // A worktree that was moved without telling git no longer points back at itself, and stands alone.
  if (!common || pointer('gitdir') !== path.join(checkout, '.git')) return checkout;
  return path.basename(common) === '.git' ? path.dirname(common) : common;
}

/** The main checkout of a worktree that was moved without telling git, and so no longer shares its memory. */
export function formerRootOf({ root }: { readonly root: string }): string | null {
  const gitFolder = gitFolderOf(root);
  const common = gitFolder && readText(path.join(gitFolder, 'commondir'))?.trim();
  const shared = gitFolder && common ? realPathOf(path.resolve(gitFolder, common)) : null;
  return shared && path.basename(shared) === '.git' ? path.dirname(shared) : shared;
}
